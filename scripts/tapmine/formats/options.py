"""How to read a file of purifications."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, Literal


@dataclass(frozen=True)
class ReadOptions:
    """Each field is described in `tapmine.settings`. Those of any type are a path or a DataFrame."""

    format: str | None = None
    delimiter: Literal["tab", "comma", "semicolon", "pipe", "space"] | None = None
    bait_column: str | None = None
    prey_column: str | None = None
    run_column: str | None = None
    count_column: str | None = None
    confidence_column: str | None = None
    sheet: str | None = None
    samples: Any = None
    controls: str | None = None
    min_count: float = 0.0
    min_confidence: float = 0.0
    max_bfdr: float | None = None
    replicates: Literal["keep", "union", "majority"] = "keep"
    identifiers: Any = None
    contaminants: Any = None
    contaminant_share: float = 0.5
    max_frequency: float = 1.0
    transactions: Literal["rows", "columns"] | None = None
    over: float = 0.2
    under: float = -0.2


def files_read(paths: Iterable[str | PathLike[str]], settings: Mapping[str, Any]) -> list[Path]:
    """Every file that reading these inputs under these reading settings may open, each once."""
    inputs = [Path(path) for path in paths]
    found = [companion for path in inputs for companion in saint_companions(path)]
    named = [settings.get(name) for name in ("samples", "identifiers", "contaminants")]
    return list(
        dict.fromkeys([*inputs, *found, *(Path(each) for each in named if isinstance(each, str | PathLike))])
    )


def companion_names(path: Path) -> set[str]:
    """What the bait and prey files of `inter.dat` may be called, in lower case."""
    return {
        f"{path.name[: match.start()]}{word}{path.name[match.end() :]}".casefold()
        for match in re.finditer("(?i)inter(actions?)?", path.name)
        for word in ("bait", "baits", "prey", "preys")
    }


def saint_companions(path: Path) -> list[Path]:
    """The bait and prey files that lie beside `inter.dat` under matching names, in any letter case."""
    names = companion_names(path)
    beside = path.parent.glob("*") if names else ()
    return sorted(each for each in beside if each.name.casefold() in names and each.is_file())
