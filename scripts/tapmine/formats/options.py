"""How to read a file of purifications."""

from dataclasses import dataclass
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
    transactions: Literal["rows", "columns"] | None = None
    over: float = 0.2
    under: float = -0.2
