"""Sets in other programs' formats."""

import re
from typing import IO
from xml.etree import ElementTree

from tapmine.data.itemsets import Itemsets
from tapmine.runtime.lazy import pd

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def write_gmt(sets: Itemsets, file: IO[bytes]) -> None:
    """For enrichment tools: a set's label, a description, then its members."""
    for rank, members in enumerate(sets, 1):
        file.write("\t".join((f"complex_{rank}", f"{len(members)} proteins", *members)).encode() + b"\n")


def write_graphml(sets: Itemsets, file: IO[bytes]) -> None:
    """For Cytoscape: a node for each set and each protein, and an edge for each membership."""
    values = sets.to_frame().select_dtypes("number")
    root = ElementTree.Element("graphml", xmlns="http://graphml.graphdrawing.org/xmlns")
    kinds = {"name": "string", "kind": "string"}
    kinds |= {name: "int" if pd.api.types.is_integer_dtype(values[name]) else "double" for name in values}
    for name, kind in (kinds | dict.fromkeys(sets.member_columns, "double")).items():
        owner = "node" if name in kinds else "edge"
        ElementTree.SubElement(root, "key", {"id": name, "for": owner, "attr.name": name, "attr.type": kind})
    graph = ElementTree.SubElement(root, "graph", id="complexes", edgedefault="undirected")

    def add(tag: str, attributes: dict[str, str], data: dict[str, object]) -> None:
        element = ElementTree.SubElement(graph, tag, attributes)
        for key, value in data.items():
            ElementTree.SubElement(element, "data", key=key).text = _NOT_IN_XML.sub("\ufffd", str(value))

    for code in sorted(set(sets.members.tolist())):
        add("node", {"id": f"p{code}"}, {"name": sets.proteins[code], "kind": "protein"})
    for index, row in enumerate(values.to_dict("records")):
        add("node", {"id": f"c{index}"}, {"name": f"complex_{index + 1}", "kind": "complex", **row})
        for cell in range(sets.offsets[index], sets.offsets[index + 1]):
            ends = {"source": f"c{index}", "target": f"p{sets.members[cell]}"}
            add("edge", ends, {name: column[cell] for name, column in sets.member_columns.items()})
    ElementTree.indent(root)
    ElementTree.ElementTree(root).write(file, "utf-8", xml_declaration=True)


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
