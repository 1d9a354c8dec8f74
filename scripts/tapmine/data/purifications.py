"""A screen: which proteins each purification holds, and which of them was its bait."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
lazy import pandas as pd
lazy from matplotlib.figure import Figure

from tapmine.data.browsing import Browsable
from tapmine.data.names import CodedNames, code_lists, code_names, name_key
from tapmine.errors import InputError, counted
from tapmine.runtime.arrays import Array, gather, incidence, kept_offsets, offsets_of, owners_of
from tapmine.runtime.frames import is_frame

# What a screen may keep, each declared once. Tables and archives use these names.
QUANTITIES = (  # never zero. A screen that has both decides presence by the first.
    "count",  # of spectra or peptides
    "intensity",  # as it was given, which may be a logarithm
)
MEASURES = (  # a number for each observation; NaN where it is unknown, or the bait was not recovered
    "confidence",  # the probability that another program gave it
    *QUANTITIES,
)
LABELS = (  # a text for each run; empty where it is unknown
    "condition",  # runs of one bait are replicates only within a condition
    "screen",  # which of several pooled screens the run is from
)


@dataclass(frozen=True, eq=False, repr=False)
class Purifications(Browsable):
    """A screen: which proteins each run found, and how much of them.

    `data[0]` gives the names in a run, `data[:10]` or `data[mask]` some of the runs, and `data["Chd4"]` those
    that hold a protein. `"Chd4" in data` says whether there are any. The controls are not searched.

    Attributes
    ----------
    proteins, offsets, members : array
        Run `i` holds `proteins[members[offsets[i]:offsets[i + 1]]]`, sorted, its bait included.
    runs, run_baits : array
        The name of each run, and of its bait.
    controls : Purifications or None
        The runs that show the background.
    notes : tuple of str
        What was dropped or changed on reading, and why.
    """

    proteins: Array  # names, sorted
    runs: Array  # the purifications' names
    baits: Array  # the protein code of each purification's bait, or -1
    offsets: Array
    members: Array
    measures: Mapping[str, Array] = field(default_factory=dict)  # those of MEASURES, beside `members`
    labels: Mapping[str, Array] = field(default_factory=dict)  # those of LABELS, beside `runs`
    controls: Purifications | None = None  # runs that show the background, with no baits and their own codes
    notes: tuple[str, ...] = ()  # what was dropped or changed on reading, and why

    @classmethod
    def from_lists(cls, rows: Iterable[Iterable[object]], baits: bool = True) -> Self:
        """One list of names a purification.

        Parameters
        ----------
        rows : lists of names
        baits : bool, default True
            Whether the first name of each list is its bait.
        """
        return cls.from_names(*code_lists(_lists_of_names(rows)), baits)

    @classmethod
    def from_names(cls, offsets: Array, names: CodedNames, baits: bool = True) -> Self:
        """As `from_lists`, from where each list starts and the names of all lists end to end."""
        proteins, members, notes = names
        bait_codes = np.full(len(offsets) - 1, -1, np.int32)
        if baits:
            filled = np.diff(offsets) > 0
            bait_codes[filled] = members[offsets[:-1][filled]]
        runs = np.array([f"run{number}" for number in range(1, len(offsets))], object)
        return cls.from_cells(proteins, runs, bait_codes, owners_of(offsets), members).noting(*notes)

    @staticmethod
    def from_frame(frame: pd.DataFrame) -> Purifications:
        """Read a DataFrame exactly as its file would be. `read_purifications` does the same, and takes settings."""
        from tapmine.formats.reading import read_purifications  # noqa: PLC0415 (the readers import this module)

        return read_purifications(frame)

    @classmethod
    def from_cells(
        cls,
        proteins: Array,
        runs: Array,
        baits: Array,
        owners: Array,
        members: Array,
        measures: Mapping[str, Array] | None = None,
        labels: Mapping[str, Array] | None = None,
    ) -> Self:
        """From each cell's run (`owners`) and protein (`members`, or -1 for none), in any order.

        Each bait is added to its purification. A repeated cell counts once, at its highest values.
        """
        baited, width = np.flatnonzero(baits >= 0), max(len(proteins), 1)
        named = members >= 0
        is_narrow = (len(runs) + 1) * width < 2**31  # such cells sort faster
        cells: Array = owners.astype(np.int32 if is_narrow else np.int64)
        cells *= width
        cells += members
        cells = np.concatenate([cells[named], baited * width + baits[baited]], dtype=cells.dtype)
        known = _known({name: values[named] for name, values in (measures or {}).items()})
        if known:
            cells, positions = np.unique(cells, return_inverse=True)
            for name, values in known.items():
                known[name] = np.full(len(cells), np.nan)
                np.fmax.at(known[name], positions[: len(values)], values)
            if "confidence" in known:
                known["confidence"][positions[np.count_nonzero(named) :]] = 1  # of the baits
        else:
            cells.sort()
            cells = np.delete(cells, np.flatnonzero(cells[1:] == cells[:-1]))
        offsets = np.searchsorted(cells, np.arange(len(runs) + 1, dtype=cells.dtype) * width)
        members = np.remainder(cells, width, out=cells).astype(np.int32, copy=False)
        return cls(proteins, runs, baits.astype(np.int32), offsets, members, known, _filled(labels or {}))

    def __len__(self) -> int:
        return len(self.runs)

    def __repr__(self) -> str:
        return f"<Purifications: {self.summary()}>"

    @cached_property
    def sizes(self) -> Array:
        return np.diff(self.offsets)

    @cached_property
    def frequencies(self) -> Array:
        """For each protein, the purifications that hold it."""
        return np.bincount(self.members, minlength=len(self.proteins))

    @cached_property
    def control_frequencies(self) -> Array:
        """For each protein, the controls that hold it."""
        controls = self.controls
        seen = (
            dict(zip(map(name_key, controls.proteins), controls.frequencies, strict=True)) if controls else {}
        )
        return np.array([seen.get(name_key(name), 0) for name in self.proteins], int)

    @cached_property
    def is_bait(self) -> Array:
        """Beside `members`: whether the cell is its purification's bait."""
        return self.members == np.repeat(self.baits, self.sizes)

    @cached_property
    def bait_names(self) -> Array:
        return self.proteins[np.flatnonzero(np.bincount(self.baits[self.baits >= 0]))]

    @cached_property
    def run_baits(self) -> Array:
        """For each run the name of its bait, or an empty text."""
        return np.append(self.proteins, "")[self.baits]

    def measure(self, name: str) -> Array:
        """One of MEASURES for each observation."""
        return self.measures[name] if name in self.measures else np.full(len(self.members), np.nan)

    def label(self, name: str) -> Array:
        """One of LABELS for each run."""
        return self.labels.get(name, np.full(len(self), "", object))

    @cached_property
    def groups(self) -> Array:
        """For each run, the number of its replicates' group: one bait in one condition, or one run with no bait."""
        owners = np.where(self.baits >= 0, self.baits, len(self.proteins) + np.arange(len(self)))
        if "condition" in self.labels:
            names, conditions = np.unique(self.labels["condition"], return_inverse=True)
            owners = owners.astype(np.int64) * len(names) + conditions
        return np.unique(owners, return_inverse=True)[1]

    @cached_property
    def conditions(self) -> Array:
        """For each run the condition that keeps it apart from others.

        Unless a bait was run in two conditions, the labels only describe the baits, and all these are empty.
        """
        baited = self.groups[self.baits >= 0]
        differ = len(np.unique(baited)) > len(self.bait_names)
        return self.label("condition") if differ else np.full(len(self), "", object)

    def matrix(self, values: Array | None = None) -> Any:
        """Purifications × proteins, as a SciPy CSR array of ones or of these values."""
        return incidence(self.offsets, self.members, len(self.proteins), values)

    def bait_matrix(self) -> Any:
        """The same, with only the baits."""
        has_bait = self.baits >= 0
        return incidence(offsets_of(has_bait), self.baits[has_bait], len(self.proteins))

    def noting(self, *notes: str) -> Self:
        return replace(self, notes=(*self.notes, *notes))

    def keep_cells(self, keep: Array) -> Self:
        """Without the observations where `keep` is false. Baits stay."""
        keep = keep | self.is_bait
        return self._with_cells(kept_offsets(self.offsets, keep), keep)

    def take(self, chosen: Array) -> Self:
        """The purifications at these positions."""
        labels = _filled({name: values[chosen] for name, values in self.labels.items()})
        runs = replace(self, runs=self.runs[chosen], baits=self.baits[chosen], labels=labels)
        return runs._with_cells(*gather(self.offsets, chosen))

    def _codes_at(self, row: int) -> Array:
        return self.members[self.offsets[row] : self.offsets[row + 1]]

    def _rows_with(self, code: int) -> Array:
        return owners_of(self.offsets)[self.members == code]

    def _preview(self) -> pd.DataFrame:
        return pd.DataFrame({"run": self.runs, "bait": self.run_baits, **self.labels, "proteins": self.sizes})

    def plot(self) -> Figure:
        """A Matplotlib figure of how many proteins each run and each control found."""
        return self._draw("plot_runs")

    def renamed(self, names: Mapping[str, str] | Sequence[str]) -> Self:
        """With new names, also in the controls: by old name, or one for each of `proteins`.

        Proteins that get the same name become one.
        """
        if not isinstance(names, Mapping):
            if len(names) != len(self.proteins):
                raise InputError(f"Expected {counted(len(self.proteins), 'name')}, one for each protein.")
            names = dict(zip(self.proteins, names, strict=True))
        new_names = {name_key(old): new for old, new in names.items()}
        proteins, codes, _ = code_names(new_names.get(name_key(name), name) for name in self.proteins)
        baits, owners = np.append(codes, -1)[self.baits], owners_of(self.offsets)
        data = self.from_cells(
            proteins, self.runs, baits, owners, codes[self.members], self.measures, self.labels
        )
        return replace(data, controls=self.controls and self.controls.renamed(names), notes=self.notes)

    def _with_cells(self, offsets: Array, cells: Array) -> Self:
        measures = _known({name: values[cells] for name, values in self.measures.items()})
        return replace(self, offsets=offsets, members=self.members[cells], measures=measures)._compact()

    def _compact(self) -> Self:
        """Without the proteins that no purification holds."""
        used = self.frequencies > 0
        codes = np.append(np.cumsum(used) - 1, -1).astype(np.int32)
        return replace(
            self,
            proteins=self.proteins[used],
            baits=codes[self.baits],
            members=codes[self.members],
        )

    def summary(self) -> str:
        replicates = counted(
            len(self) - 1 - self.groups.max(initial=-1), "run is a replicate", "runs are replicates"
        )
        controls = f", {counted(len(self.controls), 'control run')}" if self.controls else ""
        return (
            f"{counted(len(self), 'purification')}, {counted(len(self.bait_names), 'bait')} ({replicates}), "
            f"{counted(len(self.proteins), 'protein')}, {counted(len(self.members), 'observation')}{controls}"
        )

    def to_frame(self) -> pd.DataFrame:
        """One row an observation, those of the controls last. Read back, it gives the same screen.

        The bait has a row too, and a run that holds nothing has one with no protein.
        """
        parts = [self, self.controls] if self.controls else [self]
        rows = [part._rows(is_control=part is not self) for part in parts]
        known = {name for part in parts for name in (*part.measures, *part.labels)}
        known |= {"control"} if self.controls else set()
        columns = ["purification", "bait", "protein"]
        columns += [name for name in (*MEASURES, "control", *LABELS) if name in known]
        return pd.DataFrame({name: np.concatenate([part[name] for part in rows]) for name in columns})

    def _rows(self, is_control: bool) -> dict[str, Array]:
        owners = np.repeat(np.arange(len(self)), np.maximum(self.sizes, 1))
        blanks = self.offsets[:-1][self.sizes == 0]
        return {
            "purification": self.runs[owners],
            "bait": self.run_baits[owners],
            "protein": np.insert(self.proteins[self.members], blanks, ""),
            "control": np.full(len(owners), is_control),
            **{name: np.insert(self.measure(name), blanks, np.nan) for name in MEASURES},
            **{name: self.label(name)[owners] for name in LABELS},
        }


type Data = Purifications | pd.DataFrame | Iterable[Iterable[object]]


def as_purifications(data: Data) -> Purifications:
    if isinstance(data, Purifications):
        return data
    if is_frame(data):
        return Purifications.from_frame(data)
    if isinstance(data, str) or not isinstance(data, Iterable):
        raise InputError("Expected purifications, a DataFrame or lists. Read a file with read_purifications.")
    return Purifications.from_lists(data)


def _lists_of_names(rows: Any) -> list[list[object]]:
    """Refuses a matrix of values, whose 0 and 1 would pass for names."""
    if not (getattr(rows, "ndim", 0) == 2 and rows.dtype.kind in "biuf"):
        rows = list(rows)
        if any(isinstance(row, str) or not isinstance(row, Iterable) for row in rows):
            raise InputError("A purification must be a list of names, not one name.")
        lists = [list(row) for row in rows]
        if not (all(name in (0, 1) for row in lists for name in row) and any(len(row) > 2 for row in lists)):
            return lists
    raise InputError(
        "This is a matrix of values, not lists of names. Make it a DataFrame with names down and across, "
        "and read that with read_purifications(frame, transactions='rows')."
    )


def _known(measures: Mapping[str, Array]) -> dict[str, Array]:
    return {name: values for name, values in measures.items() if not np.isnan(values).all()}


def _filled(labels: Mapping[str, Array]) -> dict[str, Array]:
    return {name: values for name, values in labels.items() if any(values)}
