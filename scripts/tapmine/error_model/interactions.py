"""D̂ as a table: what each bait binds, and the evidence."""

import numpy as np
lazy import pandas as pd

from tapmine.data.pairs import ScoredPairs
from tapmine.data.purifications import QUANTITIES, Data, Purifications
from tapmine.error_model.fitted import NOTHING_TO_COMPARE, ErrorModel, fit_error_model
from tapmine.errors import InputError
from tapmine.runtime.arrays import Array, owners_of, significant
from tapmine.runtime.rates import false_discovery_rates

NO_BAITS = "These runs name no baits, so they have no interactions. Give a sample sheet."


def score_interactions(data: Data | ErrorModel) -> ScoredPairs:
    """Score every observed bait and prey, in each condition. It needs no settings.

    Parameters
    ----------
    data : Purifications, DataFrame, lists of names, or a result of `fit_error_model`

    Returns
    -------
    ScoredPairs
        Best first. `to_frame()` gives `bait`, `protein`, `score`, `probability`, `fdr`, with quantities
        `log2_enrichment`, and then the evidence.
    """
    model = data if isinstance(data, ErrorModel) else fit_error_model(data)
    if not len(model.data.bait_names):
        raise InputError(NO_BAITS)
    if model.is_blind and np.isnan(model.cells.probability).all():
        raise InputError(NOTHING_TO_COMPARE)
    return interactions_of(model)


def interactions_of(model: ErrorModel) -> ScoredPairs:
    """A prey that could not be judged comes last, with its evidence and no score."""
    data, cells = model.data, model.cells
    first_runs = np.unique(data.groups, return_index=True)[1][cells.groups]
    baits = data.baits[first_runs]
    order = np.flatnonzero(baits >= 0)
    order = order[np.argsort(-cells.score[order], kind="stable")]
    columns = {"condition": data.label("condition")[first_runs]} if "condition" in data.labels else {}
    columns |= {"score": cells.score, "probability": cells.probability, "fdr": cells.score}
    if data.measures.keys() & QUANTITIES:
        columns["log2_enrichment"] = cells.enrichment.round(3)
    columns = {name: values[order] for name, values in (columns | _evidence(model)).items()}
    columns["fdr"] = false_discovery_rates(columns["score"], columns["probability"])
    return ScoredPairs(data.proteins, baits[order], cells.proteins[order], columns, ("bait", "protein"))


def _evidence(model: ErrorModel) -> dict[str, Array]:
    data, cells, preys = model.data, model.cells, ~model.data.is_bait
    places = model.cell_of_observation[preys]
    evidence = {
        "runs_seen": np.bincount(places, minlength=len(cells.groups)),
        "runs": np.bincount(data.groups)[cells.groups],
    }
    if data.controls:
        evidence["controls_seen"] = data.control_frequencies[cells.proteins]
        evidence["controls"] = np.full(len(cells.groups), len(data.controls))
    if "confidence" in data.measures:
        evidence["confidence"] = np.full(len(cells.groups), np.nan)
        np.fmax.at(evidence["confidence"], places, data.measures["confidence"][preys])
    return evidence | {"by_run": _by_run(data, places, evidence["runs"])}


def shown_amounts(data: Purifications) -> Array:
    """Beside the `members`: the count, or else the intensity to four digits."""
    amounts = data.measure("count").copy()
    unknown = np.isnan(amounts)
    amounts[unknown] = significant(data.measure("intensity")[unknown], 4)
    return amounts


def _by_run(data: Purifications, places: Array, run_counts: Array) -> Array:
    """Each prey's value in the bait's runs, in their order in the input, joined by `|`."""
    preys, order = ~data.is_bait, np.argsort(data.groups, kind="stable")
    replicates = np.empty(len(data), np.int64)
    replicates[order] = np.arange(len(data)) - np.searchsorted(data.groups[order], data.groups[order])
    codes, distinct = pd.factorize(np.nan_to_num(shown_amounts(data)[preys], nan=1.0))
    texts = np.array([*(f"{value:g}" for value in distinct.tolist()), "0"], object)

    starts = np.cumsum(run_counts) - run_counts
    slots = np.full(run_counts.sum(), -1)
    slots[starts[places] + replicates[owners_of(data.offsets)[preys]]] = codes
    joined = np.empty(len(starts), object)
    for count in np.unique(run_counts).tolist():
        rows = np.flatnonzero(run_counts == count)
        by_run, patterns = slots[starts[rows] + np.arange(count)[:, None]], np.zeros(len(rows), np.int64)
        for column in by_run:  # counts repeat, so each pattern is joined once
            patterns = pd.factorize(patterns * len(texts) + column % len(texts))[0]
        examples = np.empty(patterns.max() + 1, np.int64)
        examples[patterns] = np.arange(len(rows))
        shown = list(map("|".join, zip(*texts[by_run[:, examples]], strict=True)))
        joined[rows] = np.array(shown, object)[patterns]
    return joined
