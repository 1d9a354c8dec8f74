"""A screen: which proteins each purification holds, and which of them was its bait."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self, TypeAlias

import numpy as np
import pandas as pd

from tapmine.data.names import clean_name, looks_like_date, name_key, plain_text
from tapmine.errors import InputError, examples
from tapmine.runtime.arrays import Array, gather, incidence, kept_offsets, offsets_of, owners_of

# What a screen may keep, each declared once. Tables and archives use these names.
MEASURES = (  # a number for each observation; NaN where it is unknown
    "confidence",  # the probability that another program gave it
    "count",  # of spectra or peptides
    "intensity",
)
LABELS = (  # a text for each run; empty where it is unknown
    "condition",  # runs of one bait are replicates only within a condition
    "screen",  # which of several pooled screens the run is from
)


@dataclass(frozen=True, eq=False, repr=False)
class Purifications:
    """Purification `i` holds the proteins `members[offsets[i]:offsets[i + 1]]`, sorted, its bait included."""

    proteins: Array  # names, sorted
    runs: Array  # the purifications' names
    baits: Array  # the protein code of each purification's bait, or -1
    offsets: Array
    members: Array
    measures: Mapping[str, Array] = field(default_factory=dict)  # those of MEASURES, beside `members`
    labels: Mapping[str, Array] = field(default_factory=dict)  # those of LABELS, beside `runs`
    controls: "Purifications | None" = None  # runs that show the background; they have their own names
    notes: tuple[str, ...] = ()  # what was dropped or changed on reading, and why

    @classmethod
    def from_lists(cls, rows: Iterable[Iterable[object]], baits: bool = True) -> Self:
        """One list of names a purification. The first name is the bait, unless `baits` is false."""
        rows = list(rows)
        if any(isinstance(row, str) for row in rows):
            raise InputError("A purification must be a list of names, not one string.")
        lists = [list(row) for row in rows]
        offsets = offsets_of(np.fromiter(map(len, lists), np.int64))
        proteins, (members,), notes = _code_names(np.array([name for row in lists for name in row], object))
        bait_codes = np.full(len(lists), -1, np.int32)
        if baits:
            filled = np.diff(offsets) > 0
            bait_codes[filled] = members[offsets[:-1][filled]]
        runs = np.array([f"run{number + 1}" for number in range(len(lists))], object)
        return cls._from_cells(proteins, runs, bait_codes, owners_of(offsets), members, {}).noting(*notes)

    @classmethod
    def from_frame(cls, frame: pd.DataFrame) -> Self:
        """One row an observation: `protein`, with `purification`, `bait` or both, and maybe `confidence`.

        Without `purification`, each bait is one purification.
        """
        frame = frame if "protein" in frame else frame.rename(columns={"prey": "protein"})
        if "protein" not in frame or not {"purification", "bait"} & set(frame):
            found = ", ".join(map(str, frame.columns))
            raise InputError(
                f"The table needs the columns protein, and purification or bait. It has: {found}."
            )
        no_baits = pd.Categorical.from_codes(np.full(len(frame), -1), [])
        proteins, (members, baits), notes = _code_names(frame["protein"], frame.get("bait", no_baits))
        if "purification" in frame:
            run_codes, run_names = pd.factorize(frame["purification"])
            merged, run_names = pd.factorize(np.array([plain_text(str(run)) for run in run_names] + [""]))
            run_codes = merged[run_codes]
        else:
            run_codes, run_names = baits, np.append(proteins, "")
        if (unnamed := np.flatnonzero((run_names == "")[run_codes] & (baits < 0))).size:
            raise InputError(f"Row {frame.index[unnamed[0]]} names neither a purification nor a bait.")

        # A label such as "rep1" may recur under several baits. Those are different purifications.
        owners, keys = pd.factorize(run_codes.astype(np.int64) * (len(proteins) + 1) + baits + 1)
        runs, bait_codes = (
            run_names[keys // (len(proteins) + 1)].astype(object),
            keys % (len(proteins) + 1) - 1,
        )
        shared = (pd.Series(runs).duplicated(keep=False).to_numpy() | (runs == "")) & (bait_codes >= 0)
        runs[shared] = proteins[bait_codes[shared]] + ":" + runs[shared]
        confidence = frame["confidence"].to_numpy(float) if "confidence" in frame else None
        if confidence is not None and ((confidence < 0) | (confidence > 1)).any():
            raise InputError("A confidence must be a probability, from 0 to 1.")
        measures = {} if confidence is None else {"confidence": confidence}
        return cls._from_cells(proteins, runs, bait_codes, owners, members, measures).noting(*notes)

    @classmethod
    def _from_cells(
        cls,
        proteins: Array,
        runs: Array,
        baits: Array,
        owners: Array,
        members: Array,
        measures: Mapping[str, Array],
    ) -> Self:
        """Add each bait to its purification, and count a repeated cell once, at its highest values."""
        baited, width = np.flatnonzero(baits >= 0), max(len(proteins), 1)
        named = members >= 0
        cells = np.append((owners.astype(np.int64) * width + members)[named], baited * width + baits[baited])
        known = {name: values[named] for name, values in measures.items() if not np.isnan(values).all()}
        if known:
            cells, positions = np.unique(cells, return_inverse=True)
            for name, values in known.items():
                known[name] = np.full(len(cells), np.nan)
                np.fmax.at(known[name], positions[: len(values)], values)
            if "confidence" in known:
                known["confidence"][positions[np.count_nonzero(named) :]] = 1  # of the baits
        else:
            cells = np.sort(cells)
            cells = cells[np.diff(cells, prepend=-1) > 0]
        offsets = np.searchsorted(cells, np.arange(len(runs) + 1) * width)
        return cls(proteins, runs, baits.astype(np.int32), offsets, (cells % width).astype(np.int32), known)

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
        return self.proteins[np.unique(self.baits[self.baits >= 0])]

    def label(self, name: str) -> Array:
        """One of LABELS for each run."""
        return self.labels.get(name, np.full(len(self), "", object))

    @cached_property
    def groups(self) -> Array:
        """For each run, the number of its replicates' group: one bait in one condition, or one run with no bait."""
        owners = np.where(self.baits >= 0, self.baits, len(self.proteins) + np.arange(len(self)))
        names, conditions = np.unique(self.label("condition"), return_inverse=True)
        return np.unique(owners.astype(np.int64) * len(names) + conditions, return_inverse=True)[1]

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
        labels = {name: values[chosen] for name, values in self.labels.items()}
        runs = replace(self, runs=self.runs[chosen], baits=self.baits[chosen], labels=labels)
        return runs._with_cells(*gather(self.offsets, chosen))

    def renamed(self, names: list[str]) -> Self:
        """With a new name for each protein. Proteins that get the same name become one."""
        proteins, (codes,), _ = _code_names(np.array(names, object))
        baits, members = np.append(codes, -1)[self.baits], codes[self.members]
        cells = self._from_cells(proteins, self.runs, baits, owners_of(self.offsets), members, self.measures)
        return replace(cells, labels=self.labels, controls=self.controls, notes=self.notes)

    def _with_cells(self, offsets: Array, cells: Array) -> Self:
        measures = {name: values[cells] for name, values in self.measures.items()}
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
        replicates = np.count_nonzero(self.baits >= 0) - len(self.bait_names)
        controls = f", {len(self.controls):,} control runs" if self.controls else ""
        return (
            f"{len(self):,} purifications, {len(self.bait_names):,} baits ({replicates:,} runs are replicates), "
            f"{len(self.proteins):,} proteins, {len(self.members):,} observations{controls}"
        )

    def to_frame(self) -> pd.DataFrame:
        """One row an observation. The bait has a row too."""
        owners = owners_of(self.offsets)
        columns = {
            "purification": self.runs[owners],
            "bait": np.append(self.proteins, "")[self.baits[owners]],
            "protein": self.proteins[self.members],
        }
        return pd.DataFrame(columns | dict(self.measures))


Data: TypeAlias = Purifications | pd.DataFrame | Iterable[Iterable[object]]


def as_purifications(data: Data) -> Purifications:
    if isinstance(data, Purifications):
        return data
    if isinstance(data, pd.DataFrame):
        return Purifications.from_frame(data)
    if isinstance(data, str) or not isinstance(data, Iterable):
        raise InputError("Expected purifications, a DataFrame or lists. Read a file with read_purifications.")
    return Purifications.from_lists(data)


def _code_names(*columns: Any) -> tuple[Array, list[Array], list[str]]:
    """The sorted proteins, each column as codes into them (-1 for a blank), and notes on odd names."""
    factorized = [pd.factorize(column) for column in columns]
    cleaned = [[clean_name(str(name)) for name in names] for _, names in factorized]
    uses: dict[str, int] = {}
    for (codes, _), names in zip(factorized, cleaned, strict=True):
        for name, count in zip(names, np.bincount(codes + 1)[1:].tolist(), strict=True):
            uses[name] = uses.get(name, 0) + count
    uses.pop("", None)
    # Of spellings that differ only in case, the commonest is shown.
    shown = {name.casefold(): name for name in sorted(sorted(uses, reverse=True), key=uses.__getitem__)}
    proteins = sorted(shown.values())
    code_of = {name.casefold(): code for code, name in enumerate(proteins)} | {"": -1}
    coded = [
        np.array([code_of[name.casefold()] for name in names] + [-1], np.int32)[codes]
        for (codes, _), names in zip(factorized, cleaned, strict=True)
    ]
    notes = []
    if variants := sorted(uses.keys() - set(proteins)):
        notes.append(f"Spellings that differ only in case were merged: {examples(variants)}.")
    if dates := [name for name in proteins if looks_like_date(name)]:
        notes.append(
            f"These names look like dates that a spreadsheet made, and were kept: {examples(dates)}."
        )
    return np.array(proteins, object), coded, notes
