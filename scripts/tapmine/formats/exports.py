"""Sets and pairs in other programs' formats."""

import re
from pathlib import Path
from typing import IO
from xml.etree import ElementTree

lazy import pandas as pd

from tapmine.data.itemsets import Itemsets
from tapmine.data.pairs import ScoredPairs
from tapmine.runtime.outputs import whole

NETWORK_PROBABILITY = 0.1  # the many pairs below it would only make a hairball
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def write_gmt(sets: Itemsets, file: IO[bytes]) -> None:
    """For enrichment tools: a set's label, a description, then its members."""
    for rank, members in enumerate(sets, 1):
        file.write("\t".join((f"complex_{rank}", f"{len(members)} proteins", *members)).encode() + b"\n")


def write_graphml(sets: Itemsets, file: IO[bytes]) -> None:
    """For Cytoscape: a node for each set and each protein, and an edge for each membership."""
    values = sets.to_frame().drop(columns=["members", "name", *sets.member_columns], errors="ignore")
    kinds = {"name": "string", "kind": "string"} | _kinds(values)
    graph = _Graph("complexes", kinds, dict.fromkeys(sets.member_columns, "double"))
    for code in sorted(set(sets.members.tolist())):
        graph.add("node", {"id": f"p{code}"}, {"name": sets.proteins[code], "kind": "protein"})
    for index, row in enumerate(values.to_dict("records")):
        graph.add("node", {"id": f"c{index}"}, {"name": f"complex_{index + 1}", "kind": "complex", **row})
        for cell in range(sets.offsets[index], sets.offsets[index + 1]):
            ends = {"source": f"c{index}", "target": f"p{sets.members[cell]}"}
            graph.add("edge", ends, {name: column[cell] for name, column in sets.member_columns.items()})
    graph.write(file)


def write_network(pairs: ScoredPairs, path: Path) -> None:
    """For Cytoscape: a node for each protein, and an edge for each pair that has NETWORK_PROBABILITY."""
    kept = pairs.columns["probability"] >= NETWORK_PROBABILITY
    values = pd.DataFrame({name: column[kept] for name, column in pairs.columns.items()})
    graph, ends = _Graph("pairs", {"name": "string"}, _kinds(values)), (pairs.first[kept], pairs.second[kept])
    for code in sorted({*ends[0].tolist(), *ends[1].tolist()}):
        graph.add("node", {"id": f"p{code}"}, {"name": pairs.proteins[code]})
    for first, second, row in zip(*ends, values.to_dict("records"), strict=True):
        graph.add("edge", {"source": f"p{first}", "target": f"p{second}"}, row)
    with whole(path) as partial, partial.open("wb") as file:
        graph.write(file)


def _kinds(values: pd.DataFrame) -> dict[str, str]:
    return {name: {"i": "int", "f": "double"}.get(values[name].dtype.kind, "string") for name in values}


class _Graph:
    def __init__(self, name: str, node_kinds: dict[str, str], edge_kinds: dict[str, str]) -> None:
        self.root = ElementTree.Element("graphml", xmlns="http://graphml.graphdrawing.org/xmlns")
        for owner, kinds in (("node", node_kinds), ("edge", edge_kinds)):
            for key, kind in kinds.items():
                attributes = {"id": key, "for": owner, "attr.name": key, "attr.type": kind}
                ElementTree.SubElement(self.root, "key", attributes)
        self.graph = ElementTree.SubElement(self.root, "graph", id=name, edgedefault="undirected")

    def add(self, tag: str, attributes: dict[str, str], data: dict[str, object]) -> None:
        element = ElementTree.SubElement(self.graph, tag, attributes)
        for key, value in data.items():
            if not pd.isna(value):
                ElementTree.SubElement(element, "data", key=key).text = _NOT_IN_XML.sub("\ufffd", str(value))

    def write(self, file: IO[bytes]) -> None:
        ElementTree.indent(self.root)
        ElementTree.ElementTree(self.root).write(file, "utf-8", xml_declaration=True)


def graphml_as_table(content: bytes) -> bytes:
    """The sets that `write_graphml` wrote, as a table. Any other content stays as it is."""
    try:
        graph = ElementTree.fromstring(content).find("{*}graph[@id='complexes']")
    except ElementTree.ParseError:
        return content
    if graph is None:
        return content
    names = {node.get("id"): node.findtext("{*}data[@key='name']", "") for node in graph.iterfind("{*}node")}
    sets: dict[str | None, list[str]] = {}
    for edge in graph.iterfind("{*}edge"):
        sets.setdefault(edge.get("source"), []).append(names.get(edge.get("target"), ""))
    return Itemsets.from_lists(sets.values()).to_frame().to_csv(sep="\t", index=False).encode()


EXPORTS = {".gmt": write_gmt, ".graphml": write_graphml}
