"""A screen with planted complexes: Gavin-style, or with counts or intensities."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

import numpy as np

from tapmine.data.itemsets import Itemsets
from tapmine.data.purifications import Purifications
from tapmine.runtime.arrays import Array
from tapmine.settings import checked
from tapmine.simulation.measuring import Instrument, Run

_LARGEST_COMPLEX = 30


class SimulatedScreen(NamedTuple):
    purifications: Purifications
    complexes: Itemsets
    false_negative: float  # the share of the baits' true partners that were missed
    false_positive: float  # the share of the observed preys that are no partners of their bait


@checked
def simulate_screen(
    *,
    protein_count: int = 2800,
    purification_count: int = 2200,
    depth: float = 7.0,
    miss_rate: float = 0.35,
    in_complexes: float = 0.6,
    shared: float = 0.05,
    repeats: float = 0.08,
    quantity: Literal["presence", "count", "intensity"] = "presence",
    runs_per_bait: int = 1,
    control_count: int = 0,
    seed: int = 0,
) -> SimulatedScreen:
    """Each bait pulls down its complexes, less the missed preys, plus background from sticky proteins.

    The defaults give a screen of the size and depth of Gavin et al. 2006, with a little less noise.

    Parameters
    ----------
    protein_count, purification_count : int
    depth : float
        The mean number of background draws in a run, or with quantities of background spectra.
    miss_rate : float
        The chance that a partner is missed. With quantities, it is lost from all replicates of a purification.
    in_complexes : float
        The share of the proteins that are subunits.
    shared : float
        The share of the subunits that are in two complexes.
    repeats : float
        The share of the purifications that repeat a bait.
    quantity : "presence", "count" or "intensity"
    runs_per_bait, control_count : int
        The replicates of each purification, and the control runs.
    seed : int

    Returns
    -------
    SimulatedScreen
        The `purifications`, the planted `complexes`, and the true rates `false_negative` and `false_positive`.
    """
    random = np.random.default_rng(seed)
    complexes = _plant_complexes(random, protein_count, in_complexes, shared)
    partners: list[set[int]] = [set() for _ in range(protein_count)]
    for members in complexes:
        for member in members:
            partners[member].update(members)

    distinct = min(protein_count, max(1, round(purification_count * (1 - repeats))))
    baits = random.choice(protein_count, distinct, replace=False)
    baits = np.append(baits, random.choice(baits, purification_count - distinct))
    # Stickiness falls with its rank as in real screens: a few proteins are in a large share of the runs.
    stickiness = random.permutation(1 / (np.arange(protein_count) + 2.0))
    true = [np.array(sorted(partners[bait] - {bait}), int) for bait in baits.tolist()]
    run_baits, run_partners = (
        np.repeat(baits, runs_per_bait),
        [each for each in true for _ in range(runs_per_bait)],
    )
    if quantity == "presence":
        runs = _sighted(
            random, [*run_partners, *[np.empty(0, int)] * control_count], stickiness, depth, miss_rate
        )
    else:
        background = depth * stickiness / stickiness.sum()
        instrument = Instrument(random, quantity, background, random.lognormal(0, 0.4, protein_count))
        kept = [each[random.random(len(each)) >= miss_rate] for each in true]
        runs = [
            run
            for pulled in zip(baits.tolist(), kept, strict=True)
            for run in instrument.runs(runs_per_bait, *pulled)
        ]
        runs += [run for _ in range(control_count) for run in instrument.runs(1)]

    names = np.array(
        [f"SIM{number:0{len(str(protein_count))}}" for number in range(1, protein_count + 1)], object
    )
    data = _as_screen(names, "run", run_baits, runs[: len(run_baits)], quantity)
    if control_count:
        data = replace(
            data,
            controls=_as_screen(
                names, "control", np.full(control_count, -1), runs[len(run_baits) :], quantity
            ),
        )
    caught = sum(
        int(np.isin(each, run.proteins).sum()) for each, run in zip(run_partners, runs, strict=False)
    )
    preys = int(np.count_nonzero(~data.is_bait))
    return SimulatedScreen(
        data.noting("These data are simulated."),
        Itemsets.from_lists(names[members] for members in complexes).sorted(),
        float(1 - caught / max(sum(map(len, run_partners)), 1)),
        float((preys - caught) / max(preys, 1)),
    )


def _sighted(
    random: np.random.Generator, partners: list[Array], stickiness: Array, depth: float, miss_rate: float
) -> list[Run]:
    """A run for each list of partners, with presence alone."""
    ladder, runs = np.cumsum(stickiness), []
    for true, draws in zip(
        partners, random.poisson(depth * random.gamma(1.5, 1 / 1.5, len(partners))), strict=True
    ):
        stuck = np.searchsorted(ladder, random.random(draws) * ladder[-1])
        seen = np.union1d(true[random.random(len(true)) >= miss_rate], stuck)
        runs.append(Run(seen, np.ones(len(seen))))
    return runs


def _as_screen(names: Array, stem: str, baits: Array, runs: Sequence[Run], quantity: str) -> Purifications:
    labels = np.array([f"{stem}{number + 1}" for number in range(len(runs))], object)
    owners = np.repeat(np.arange(len(runs)), [len(run.proteins) for run in runs])
    members, values = (np.concatenate(each) for each in zip(*runs, strict=True))
    data = Purifications.from_cells(
        names, labels, baits, owners, members, {} if quantity == "presence" else {quantity: values}
    )
    return data.take(np.arange(len(data)))  # without the proteins that were never seen


def _plant_complexes(
    random: np.random.Generator, protein_count: int, in_complexes: float, shared: float
) -> list[list[int]]:
    """Disjoint complexes, mostly small; then some subunits join a second one."""
    subunits: Array = random.permutation(protein_count)[: max(2, round(protein_count * in_complexes))]
    sizes = np.arange(2, _LARGEST_COMPLEX + 1)
    ends = np.cumsum(random.choice(sizes, len(subunits), p=sizes**-2.0 / (sizes**-2.0).sum()))
    complexes = [part.tolist() for part in np.split(subunits, ends[ends < len(subunits) - 1])]
    for subunit in random.choice(subunits, round(shared * len(subunits)), replace=False).tolist():
        if others := [members for members in complexes if subunit not in members]:
            others[random.integers(len(others))].append(subunit)
    return complexes
