"""What a format is given, and what it has to provide."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from tapmine.data.purifications import Purifications
from tapmine.formats.options import ReadOptions
from tapmine.formats.screens.samples import SampleSheet
from tapmine.formats.source import DELIMITERS, Source
from tapmine.formats.table import Table, candidate_tables

MAX_OBSERVATIONS = 20_000_000


@dataclass(frozen=True, eq=False)
class Input:
    source: Source
    options: ReadOptions
    sheet: SampleSheet | None = None
    companions: tuple[Source, ...] = ()  # other files that belong to it; see `Format.gather`

    @property
    def delimiter(self) -> str | None:
        return DELIMITERS.get(self.options.delimiter or "")

    @cached_property
    def tables(self) -> list[Table]:
        """One for each line that might be the header."""
        return list(candidate_tables(self.source, self.delimiter))

    def table(self, is_header: Callable[[Table], object]) -> Table | None:
        return next(filter(is_header, self.tables), None)


class Format(NamedTuple):
    find: Callable[[Input], Any]  # looks at the head only; None unless the input is of this format
    read: Callable[[Any, Input], Purifications]  # given what `find` found
    takes: tuple[str, ...] = ()  # the settings that it uses, of those that not every format does
    gather: Callable[[list[Input]], list[Input]] = (
        list  # makes one input of several files that belong together
    )


def with_columns(*names: str) -> Callable[[Input], Table | None]:
    """A `Format.find` for a format that is known by these columns."""
    return lambda file: file.table(lambda table: table.has(*names))
