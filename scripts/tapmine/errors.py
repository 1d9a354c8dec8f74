"""The errors that a user can cause and mend. The command prints them without a traceback."""

from collections.abc import Iterable
from typing import SupportsInt


class InputError(ValueError):
    """A file or a setting is wrong. The message names the cause."""


class LimitError(InputError):
    """The job is past a stated limit. The message names the limit and what to change."""


def examples(names: Iterable[object], most: int = 5) -> str:
    """A few names for a message."""
    listed = [str(name)[:60] for name in names]
    return ", ".join(listed[:most]) + (f" and {len(listed) - most:,} more" if len(listed) > most else "")


def counted(number: SupportsInt, one: str, several: str | None = None) -> str:
    """`1 name is` or `2 names are`. Without `several`, the plural is `one` with an s."""
    return f"{int(number):,} {one if int(number) == 1 else several or one + 's'}"
