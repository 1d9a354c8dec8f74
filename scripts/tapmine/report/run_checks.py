"""Looks at each run for signs that it went wrong. docs/report.md states the rules."""

from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from tapmine.error_model.amounts import detection_limit, linear_amounts
from tapmine.error_model.fitted import ErrorModel
from tapmine.error_model.trials import Trials
from tapmine.runtime.arrays import Array, owners_of

DEPTH_FOLD = 4  # between the number of proteins in a run and in its replicates
LEAST_AGREEMENT = 0.4  # the cosine of a run with its closest replicate
_LONE_DEPTH_FOLD = 10  # against the whole screen, for a run with no replicate
_LEAST_PROTEINS = 10  # smaller runs differ by chance
_SWAP_LIKENESS, _SWAP_MARGIN = 0.5, 0.4  # correlations, after the screen's mean run is taken away
_RUNS_AT_ONCE = 500


def check_runs(model: ErrorModel) -> pd.DataFrame:
    """A row for each purification, then for each control.

    `proteins` counts all but the bait. `agreement` is the cosine with the closest replicate, and `resembles`
    the row of an unrelated run that is far closer, or -1. `lacks_bait`, `failed`, `crowded` and `disagrees` are flags.
    """
    data, controls = model.data, model.data.controls
    checks = pd.DataFrame(
        {
            "run": np.append(data.runs, controls.runs if controls else data.runs[:0]),
            "proteins": np.append(
                data.sizes - (data.baits >= 0), controls.sizes if controls else data.sizes[:0]
            ),
            "agreement": np.nan,
            "resembles": -1,
            **dict.fromkeys(("lacks_bait", "failed", "crowded", "disagrees"), False),
        }
    )
    for trials, _ in model.screens:
        rows = trials.runs
        groups = np.minimum(trials.trial_of_run, len(trials.groups))  # the controls are one group
        sizes = checks["proteins"].to_numpy()[rows]
        failed, crowded = _depth_faults(sizes, groups, bool(trials.quantity))
        agreement, resembles = _likeness(trials, groups, ~failed)
        is_telling = (sizes >= _LEAST_PROTEINS) & (groups < len(trials.groups))
        columns = {
            "agreement": agreement.round(2),
            "resembles": np.where(resembles >= 0, rows[resembles], -1),
            "lacks_bait": _lacks_bait(trials),
            "failed": failed,
            "crowded": crowded,
            "disagrees": (agreement < LEAST_AGREEMENT) & is_telling,
        }
        for name, values in columns.items():
            checks.loc[rows, name] = values
    return checks


def _lacks_bait(trials: Trials) -> Array:
    """Only quantities can tell. A table of many baits that lists hardly any has left them out."""
    owners, baits = owners_of(trials.values.indptr), trials.baits[trials.trial_of_run]
    lacking = np.zeros(len(baits), bool)
    lacking[owners[(trials.values.indices == baits[owners]) & np.isnan(trials.values.data)]] = True
    are_left_out = len(trials.groups) >= 5 and lacking.sum() > 0.8 * (baits >= 0).sum()
    return lacking & (not are_left_out)


def _depth_faults(sizes: Array, groups: Array, has_quantities: bool) -> tuple[Array, Array]:
    """The runs with far fewer proteins than their replicates, and those with far more."""
    by_group = pd.Series(sizes).groupby(groups)
    counts = by_group.transform("size").to_numpy()
    usual = np.where(counts > 2, by_group.transform("median"), by_group.transform("max"))
    failed = (sizes == 0) | ((usual >= _LEAST_PROTEINS) & (DEPTH_FOLD * sizes < usual))
    if has_quantities:
        failed |= (counts == 1) & (_LONE_DEPTH_FOLD * sizes < np.median(sizes))
    return failed, sizes > DEPTH_FOLD * np.maximum(usual, _LEAST_PROTEINS)


def _profiles(trials: Trials) -> Any:
    """Runs × proteins, sparse: logarithms of the amounts, with rows of length 1."""
    values, owners = trials.values, owners_of(trials.values.indptr)
    amounts = linear_amounts(trials)
    levels = np.log1p(amounts / detection_limit(trials, amounts))
    lengths = np.sqrt(np.bincount(owners, levels**2, values.shape[0]))
    return csr_array(
        (levels / np.maximum(lengths, 1e-9)[owners], values.indices, values.indptr), values.shape
    )


def _likeness(trials: Trials, groups: Array, usable: Array) -> tuple[Array, Array]:
    """Each run's cosine with its closest replicate, and the run of another bait that it may be swapped with."""
    agreement, resembles = np.full(len(groups), np.nan), np.full(len(groups), -1)
    repeated = np.flatnonzero(usable & (np.bincount(groups, usable)[groups] > 1))
    if not len(repeated):
        return agreement, resembles
    profiles, baits = _profiles(trials), trials.baits[trials.trial_of_run]
    mean = profiles.mean(axis=0)
    shared = profiles @ mean - mean @ mean / 2
    spread = np.sqrt(np.maximum(1 - 2 * shared, 1e-9))
    for runs in np.array_split(repeated, -(-len(repeated) // _RUNS_AT_ONCE)):
        cosines = (profiles[runs] @ profiles.T).toarray()
        are_replicates = (groups[runs, None] == groups) & (runs[:, None] != np.arange(len(groups))) & usable
        agreement[runs] = np.where(are_replicates, cosines, 0).max(axis=1)
        if trials.quantity:
            correlations = (cosines - shared[runs, None] - shared) / np.outer(spread[runs], spread)
            own = np.where(are_replicates, correlations, -1).max(axis=1)
            others = np.where((baits[runs, None] != baits) & usable, correlations, -1)
            is_swapped = others.max(axis=1) > np.maximum(own + _SWAP_MARGIN, _SWAP_LIKENESS)
            resembles[runs] = np.where(is_swapped, others.argmax(axis=1), -1)
    return agreement, resembles
