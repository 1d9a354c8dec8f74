"""Lines cut into cells, with no Python object for each cell."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self, overload

import numpy as np

from tapmine.data.names import CodedNames, code_names
from tapmine.formats.source import Source
from tapmine.runtime.arrays import Array, kept_offsets, offsets_of, spans
lazy from tapmine.formats.kernels.cutting import cut


@dataclass(frozen=True, eq=False)
class CellRows(Sequence[list[str]]):
    """Row `i` is `texts[codes[starts[i]:ends[i]]]`. It becomes a list only when it is read."""

    texts: Array
    codes: Array
    starts: Array
    ends: Array

    def __len__(self) -> int:
        return len(self.starts)

    @overload
    def __getitem__(self, chosen: int) -> list[str]: ...
    @overload
    def __getitem__(self, chosen: slice | Array) -> Self: ...
    def __getitem__(self, chosen: Any) -> Any:
        if isinstance(chosen, slice | np.ndarray):
            return replace(self, starts=self.starts[chosen], ends=self.ends[chosen])
        return self.texts[self.codes[self.starts[chosen] : self.ends[chosen]]].tolist()

    def __iter__(self) -> Iterator[list[str]]:
        for start, end in zip(self.starts.data, self.ends.data, strict=True):
            yield self.texts.take(self.codes[start:end]).tolist()

    @property
    def sizes(self) -> Array:
        return self.ends - self.starts

    def columns(self, first: int, stop: int = 2**31) -> Self:
        """Each row as `row[first:stop]`."""
        starts, ends = (np.minimum(self.starts + place, self.ends) for place in (first, stop))
        return replace(self, starts=starts, ends=ends)

    def flat_codes(self) -> Array:
        if len(self) and np.array_equal(self.starts[1:], self.ends[:-1]):
            return self.codes[self.starts[0] : self.ends[-1]]
        return self.codes[spans(self.starts, self.sizes)[1]]

    def distinct(self) -> set[str]:
        return set(self.texts[np.flatnonzero(np.bincount(self.flat_codes()))].tolist())

    def first_with(self, texts: set[str]) -> int:
        """The first row that has one of these texts, or else the number of rows."""
        found = np.array([text in texts for text in self.texts], bool)[self.flat_codes()]
        return int(np.searchsorted(offsets_of(self.sizes)[1:], np.append(found, True).argmax(), "right"))

    def as_names(self) -> CodedNames:
        """The cells of all rows end to end, as proteins."""
        codes = self.flat_codes()
        uses = np.bincount(codes, minlength=len(self.texts))
        coded = code_names(np.where(uses > 0, self.texts, "").tolist(), uses.tolist())
        return coded._replace(codes=coded.codes[codes])


def cut_into_cells(source: Source, lines: list[str], numbers: Array, delimiter: str) -> CellRows:
    """What `Source.split` makes of each line, without a blank margin. A blank cell stays only where it comes first."""
    offsets, codes, pieces = cut(lines, delimiter)
    together = "\n".join(pieces)
    if '"' in together or (delimiter == " " and together.split() != pieces):
        # With quotes or other spaces, the delimiter alone does not tell. No line holds a carriage return.
        cells = map(source.split, lines, [delimiter] * len(lines), numbers.tolist(), strict=True)
        offsets, codes, pieces = cut(list(map("\r".join, cells)), "\r")
    texts = np.array(list(map(str.strip, pieces)), object)
    if (is_blank := texts == "").any():
        keep = _filled_or_first(offsets, ~is_blank[codes])
        offsets, codes = kept_offsets(offsets, keep), codes[keep]
    return CellRows(texts, codes, offsets[:-1], offsets[1:])


def _filled_or_first(offsets: Array, is_filled: Array) -> Array:
    """The cells to keep. A row's first is the one after the columns that are blank in all rows."""
    starts, lasts, margin = offsets[:-1], offsets[1:] - 1, 0
    while starts[0] + margin <= lasts[0] and not is_filled[np.minimum(starts + margin, lasts)].any():
        margin += 1
    is_filled[np.minimum(starts + margin, lasts)] = True
    return is_filled
