"""How every result behaves in a notebook: it shows as a table, is indexed and searched, and plots itself."""

import html
from abc import ABC, abstractmethod
from collections.abc import Sequence
from numbers import Integral
from pkgutil import resolve_name
from typing import Any, Self, overload

import numpy as np
lazy import pandas as pd
lazy from matplotlib.figure import Figure

from tapmine.data.names import codes_by_key, name_key
from tapmine.errors import InputError
from tapmine.runtime.arrays import Array

ROWS_SHOWN = 10
_LONGEST_CELL = 160


class Browsable(ABC):
    """A list of rows, each of which names some of `proteins`."""

    proteins: Array

    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def take(self, chosen: Array) -> Self: ...

    @abstractmethod
    def to_frame(self) -> pd.DataFrame: ...

    @abstractmethod
    def _codes_at(self, row: int) -> Array: ...

    @abstractmethod
    def _rows_with(self, code: int) -> Array: ...

    def containing(self, *proteins: str) -> Self:
        """The rows that hold all of these proteins.

        Parameters
        ----------
        *proteins : str
            Whole names, in any letter case. One that is unknown matches no row.
        """
        return self.take(self._rows_with_all(proteins))

    def _rows_with_all(self, proteins: Sequence[str]) -> Array:
        if not all(isinstance(name, str) for name in proteins):
            raise InputError("Give each protein as a name of its own, as in containing('A', 'B').")
        codes = codes_by_key(self.proteins)
        rows = np.arange(len(self))
        for name in proteins:
            rows = np.intersect1d(rows, self._rows_with(codes.get(name_key(name), -1)))
        return rows

    def __contains__(self, wanted: object) -> bool:
        """For a name, whether any row holds it. For several names, whether they are a row, in any order."""
        if not isinstance(wanted, str | tuple | list | set | frozenset):
            return False
        if isinstance(wanted, str):
            return bool(len(self._rows_with_all([wanted])))
        names = list(map(str, wanted))
        size = len(set(map(name_key, names)))
        return any(len(self._codes_at(row)) == size for row in self._rows_with_all(names))

    @overload
    def __getitem__(self, key: int) -> tuple[str, ...]: ...
    @overload
    def __getitem__(self, key: str | slice | Array | list[int] | list[bool]) -> Self: ...
    def __getitem__(self, key: Any) -> Any:
        """A position gives that row's names. A protein, a slice, positions or a mask give those rows."""
        if isinstance(key, str):
            return self.containing(key)
        if isinstance(key, Integral):
            if not -len(self) <= int(key) < len(self):
                raise IndexError(f"Position {key} is not among the {len(self):,} of {self!r}.")
            return tuple(self.proteins[self._codes_at(int(key) % len(self))])
        if isinstance(key, slice):
            return self.take(np.arange(*key.indices(len(self))))
        chosen = np.asarray(key)
        if chosen.ndim != 1 or (len(chosen) and chosen.dtype.kind not in "biu"):
            raise InputError(
                "Index by a position, a slice, a mask or one protein. For several, use containing."
            )
        return self.take(np.arange(len(self))[chosen if len(chosen) else []])

    def _preview(self) -> pd.DataFrame:
        return self.to_frame()

    def _repr_html_(self) -> str:
        table = self[:ROWS_SHOWN]._preview().map(_shortened).to_html(border=0, float_format="{:.3g}".format)
        more = [f"The first {ROWS_SHOWN} of {len(self):,}. to_frame() has all."] * (len(self) > ROWS_SHOWN)
        lines = [repr(self).strip("<>"), *getattr(self, "notes", ()), *more]
        text = "<br>".join(html.escape(_shortened(line, 3 * _LONGEST_CELL)) for line in lines)
        return f'<div class="tex2jax_ignore mathjax_ignore"><p>{text}</p>{table}</div>'  # $ starts no formula

    def _draw(self, function: str, *arguments: Any, **settings: Any) -> Figure:
        """By name, so that no job is run again for a change to a figure that it does not draw."""
        return resolve_name(f"tapmine.figures.results:{function}")(self, *arguments, **settings)


def _shortened(cell: Any, longest: int = _LONGEST_CELL) -> Any:
    return f"{cell[: longest - 1]}…" if isinstance(cell, str) and len(cell) > longest else cell
