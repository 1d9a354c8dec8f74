"""Adds the section Parameters to a docstring, in NumPy's style."""

import inspect
import re
import textwrap
from collections.abc import Iterable

_HEADING = re.compile(r"^(\w+)\n-+$", re.MULTILINE)


def sections_of(docstring: str | None) -> dict[str, str]:
    """Each section's text by its heading. What comes before the first has an empty heading."""
    parts = ["", *_HEADING.split(inspect.cleandoc(docstring or ""))]
    return {heading: text.strip("\n") for heading, text in zip(parts[::2], parts[1::2], strict=True)}


def with_parameters(docstring: str | None, entries: Iterable[tuple[str, str]]) -> str:
    """These come after the parameters that it describes itself. An entry is `name : type` and a meaning."""
    sections = sections_of(docstring)
    added = [f"{head}\n{textwrap.indent(meaning, '    ')}" for head, meaning in entries]
    parameters = "\n".join(filter(None, [sections.pop("Parameters", ""), *added]))
    summary, sections = sections.pop(""), {"Parameters": parameters} | sections
    return "\n\n".join([summary, *(f"{name}\n{'-' * len(name)}\n{text}" for name, text in sections.items())])


def described_in(docstring: str | None) -> set[str]:
    """The names of the parameters that it describes."""
    heads = re.findall(r"^(\S.*?)(?: : .*)?$", sections_of(docstring).get("Parameters", ""), re.MULTILINE)
    return {name.strip("* ") for head in heads for name in head.split(",")}
