"""How to read a file of purifications."""

import re
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Literal


@dataclass(frozen=True)
class ReadOptions:
    """Each field is described in `tapmine.settings`."""

    format: str | None = None
    delimiter: Literal["tab", "comma", "semicolon", "pipe", "space"] | None = None
    bait_column: str | None = None
    prey_column: str | None = None
    run_column: str | None = None
    count_column: str | None = None
    confidence_column: str | None = None
    sheet: str | None = None
    samples: str | PathLike[str] | None = None
    controls: str | None = None
    min_count: float = 0.0
    min_confidence: float = 0.0
    max_bfdr: float | None = None
    replicates: Literal["keep", "union", "majority"] = "keep"
    identifiers: str | PathLike[str] | None = None
    contaminants: str | PathLike[str] | None = None
    contaminant_share: float = 0.5
    max_frequency: float = 1.0
    transactions: Literal["rows", "columns"] | None = None
    over: float = 0.2
    under: float = -0.2


def saint_companions(path: Path) -> list[Path]:
    """The bait and prey files that lie beside `inter.dat` under matching names."""
    names = [re.sub("(?i)inter(actions?)?", word, path.name) for word in ("bait", "baits", "prey", "preys")]
    return [path.with_name(name) for name in names if name != path.name and path.with_name(name).is_file()]
