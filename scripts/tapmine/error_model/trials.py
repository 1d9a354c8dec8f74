"""One screen as trials: the replicates of a bait in one condition are one trial, and so is each control."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array, vstack

from tapmine.data.names import codes_by_key, name_key
from tapmine.data.purifications import QUANTITIES, Purifications
from tapmine.runtime.arrays import Array, incidence, offsets_of, owners_of, values_at


class Verdicts(NamedTuple):
    """What a model says of each cell of the trials."""

    probability: Array
    score: Array  # above 0: how far the prey stands out, with the support of other baits
    enrichment: Array  # log2 of the fold change over the background; NaN without quantities
    miss_rate: float  # the share of the runs that miss a true prey; NaN if the screen cannot tell
    chance: Array | None = None  # with presence alone: of seeing the protein by accident
    recurrence: Array | float = 1.0  # likewise: how much likelier its replicates are if it is true


@dataclass(frozen=True, eq=False)
class Trials:
    """The controls come last. Proteins that only they hold have codes beyond those of the purifications."""

    quantity: str | None  # one of QUANTITIES, or None for presence alone
    values: Any  # runs × proteins, sparse
    given: Any  # the same with another program's confidence, or None
    trial_of_run: Array
    baits: Array  # of each trial, or -1
    conditions: Array  # of each trial, as numbers
    groups: Array  # of each trial that is no control: its number among the `groups` of the purifications
    runs: Array  # of each row of `values`: its place among the purifications and then the controls

    def __len__(self) -> int:
        return len(self.baits)

    @property
    def width(self) -> int:
        return self.values.shape[1]

    @cached_property
    def is_control(self) -> Array:
        return np.arange(len(self)) >= len(self.groups)

    @cached_property
    def run_counts(self) -> Array:
        return np.bincount(self.trial_of_run)

    @cached_property
    def _cells(self) -> tuple[Array, Array]:
        """The trials' cells as sorted keys, and the one that each of `values` belongs to."""
        keys = self.trial_of_run[owners_of(self.values.indptr)] * self.width + self.values.indices
        return np.unique(keys, return_inverse=True)

    @cached_property
    def owners(self) -> Array:
        return self._cells[0] // self.width

    @cached_property
    def proteins(self) -> Array:
        return (self._cells[0] % self.width).astype(np.int32)

    @cached_property
    def offsets(self) -> Array:
        return np.searchsorted(self.owners, np.arange(len(self) + 1))

    @cached_property
    def is_bait(self) -> Array:
        return self.proteins == self.baits[self.owners]

    @cached_property
    def is_prey(self) -> Array:
        """Whether the cell is neither a bait nor in a control."""
        return ~self.is_bait & ~self.is_control[self.owners]

    def totals(self, values: Array | None = None) -> Array:
        """For each cell, the sum over its runs of something beside `values`, or else their number."""
        return np.bincount(self._cells[1], values, len(self.owners))

    def matrix(self, values: Array) -> Any:
        """Trials × proteins, sparse, from a value for each cell."""
        matrix = incidence(self.offsets, self.proteins, self.width, values)
        matrix.eliminate_zeros()
        return matrix

    def bait_matrix(self) -> Any:
        return incidence(offsets_of(self.baits >= 0), self.baits[self.baits >= 0], self.width)

    def within_conditions(self, links: Any) -> Any:
        """A sparse matrix of trials × trials, without its links from one condition to another."""
        links = links.tocsr()
        links.data *= self.conditions[owners_of(links.indptr)] == self.conditions[links.indices]
        links.eliminate_zeros()
        return links

    @cached_property
    def trials_of_preys(self) -> Array:
        """For each cell, the trial of the same condition that has its protein as bait, or -1."""
        baited = np.flatnonzero(self.baits >= 0)
        table = csr_array(
            (baited + 1, (self.conditions[baited], self.baits[baited])), (len(self), self.width)
        )
        return values_at(table, self.conditions[self.owners], self.proteins) - 1

    @cached_property
    def confidence(self) -> Array:
        """For each cell, the mean of those that were given, or NaN."""
        if self.given is None:
            return np.full(len(self.owners), np.nan)
        known = self.totals(~np.isnan(self.given.data))
        return self.totals(np.nan_to_num(self.given.data)) / np.where(known > 0, known, np.nan)

    def highest(self, values: Array) -> Array:
        """For each trial, the highest of its cells' values, which is never quite 0."""
        highest = np.full(len(self), 1e-9)
        np.maximum.at(highest, self.owners, values)
        return highest

    def can_be_judged(self) -> bool:
        """Whether there is anything to compare a bait with."""
        return bool((self.baits < 0).sum() + len(set(self.baits[self.baits >= 0])) > 1 and self.is_prey.any())


def screens_of(data: Purifications) -> Iterator[Trials]:
    """A screen has its own controls, and shares those that come with no purifications."""
    controls = data.controls or Purifications.from_lists([])
    screens, control_screens = data.label("screen"), controls.label("screen")
    codes = codes_by_key(data.proteins)
    recoded = np.array([codes.setdefault(name_key(name), len(codes)) for name in controls.proteins], np.int32)
    shared = ~np.isin(control_screens, screens)

    def stacked(measure: str | None) -> Any:
        """The runs, then the controls."""
        parts = [
            incidence(part.offsets, members, len(codes), part.measure(measure) if measure else None)
            for part, members in ((data, data.members), (controls, recoded[controls.members]))
        ]
        return vstack(parts, "csr")

    for screen in dict.fromkeys(screens):
        runs, control_runs = screens == screen, shared | (control_screens == screen)
        quantity = next((name for name in QUANTITIES if _has(data, name)[runs].any()), None)
        if quantity:
            control_runs &= _has(controls, quantity)
        rows = np.flatnonzero(np.append(runs, control_runs))
        groups, first, trial_of_run = np.unique(data.groups[runs], return_index=True, return_inverse=True)
        conditions = np.append(data.conditions[runs][first], controls.label("condition")[control_runs])
        yield Trials(
            quantity,
            stacked(quantity)[rows],
            stacked("confidence")[rows] if "confidence" in data.measures else None,
            np.append(trial_of_run, len(groups) + np.arange(control_runs.sum())),
            np.append(data.baits[runs][first], np.full(control_runs.sum(), -1)).astype(np.int32),
            np.unique(conditions, return_inverse=True)[1],
            groups,
            rows,
        )


def _has(data: Purifications, quantity: str) -> Array:
    """For each run, whether any of its observations has this quantity."""
    return np.bincount(owners_of(data.offsets), ~np.isnan(data.measure(quantity)), len(data)) > 0
