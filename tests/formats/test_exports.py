from dataclasses import replace
from xml.etree import ElementTree

import numpy as np

import tapmine

SETS = replace(
    tapmine.Itemsets.from_lists([["<b>x", "=1+1"], ["$x$", "<b>x", "A"]]),
    columns={"score": np.array([2.5, 1.0])},
    ranked_by="score",
    member_columns={"confidence": np.array([0.9, 0.8, 0.7, 0.6, 0.5])},
)


def test_gmt_reads_back(tmp_path):
    tapmine.write_sets(SETS, tmp_path / "sets.gmt")
    assert (tmp_path / "sets.gmt").read_text().startswith("complex_1\t2 proteins\t<b>x\t=1+1\n")
    assert set(tapmine.read_sets(tmp_path / "sets.gmt")) == set(SETS)


def test_graphml_joins_complexes_to_their_members(tmp_path):
    tapmine.write_sets(SETS, tmp_path / "sets.graphml")
    graph = ElementTree.parse(tmp_path / "sets.graphml").find("{*}graph")
    names = {node.get("id"): node.findtext("{*}data[@key='name']") for node in graph.findall("{*}node")}
    edges = [
        (names[edge.get("source")], names[edge.get("target")], edge[0].text)
        for edge in graph.findall("{*}edge")
    ]
    assert edges[1:3] == [("complex_1", "=1+1", "0.8"), ("complex_2", "$x$", "0.7")]
    assert (len(names), len(edges)) == (6, 5)
