"""The recommended predictor. docs/model.md explains it."""

from dataclasses import replace

import numpy as np

from tapmine.data.complexes import Complexes
from tapmine.data.pairs import ScoredPairs
from tapmine.data.purifications import Data
from tapmine.error_model.fitted import NOTHING_TO_COMPARE, ErrorModel, fit_error_model
from tapmine.errors import LimitError, counted
from tapmine.prediction.appearances import Appearances
from tapmine.prediction.constants import Sharpening
from tapmine.prediction.cores import cores_of, ties_of
from tapmine.prediction.posterior import sample_both
from tapmine.prediction.probabilities import Findings, weigh
from tapmine.prediction.ranking import ranked_complexes, ranked_pairs
from tapmine.prediction.sightings import Sightings, sightings_by_condition
from tapmine.prediction.support import with_support
from tapmine.runtime.threads import thread_count
from tapmine.settings import checked

MAX_PAIRS = 10_000_000_000  # of proteins within a trial, summed over the trials
MAX_PROTEINS = 200_000
MAX_FDR = 0.1


@checked
def predict_complexes(
    data: Data | ErrorModel, *, max_fdr: float = MAX_FDR, threads: int | None = None
) -> Complexes:
    """Predict complexes, which may overlap. It needs no settings, and keeps conditions apart.

    Parameters
    ----------
    data : Purifications, DataFrame, lists of names, or a result of `fit_error_model`
    max_fdr : float
        List complexes down to this estimated false-discovery rate.
    threads : int, optional
        All cores by default. The result does not depend on it.

    Returns
    -------
    Complexes
        Best first. `to_frame()` has a row for each complex and `members_frame()` for each member.
        If there are none, `notes` says why.
    """
    return find_complexes(
        data if isinstance(data, ErrorModel) else fit_error_model(data), Sharpening(), max_fdr, threads
    )


@checked
def score_pairs(data: Data | ErrorModel, *, threads: int | None = None) -> ScoredPairs:
    """Score every pair of proteins with some evidence of sharing a complex, two preys included.

    Parameters
    ----------
    data : Purifications, DataFrame, lists of names, or a result of `fit_error_model`
    threads : int, optional
        All cores by default. The result does not depend on it.

    Returns
    -------
    ScoredPairs
        Best first. `to_frame()` gives `protein_a`, `protein_b`, `score` and `probability`.
    """
    pairs = predict_complexes(data, threads=threads).pairs
    assert pairs is not None
    return pairs


def find_complexes(
    model: ErrorModel, sharpening: Sharpening, max_fdr: float, threads: int | None, seed: int = 0
) -> Complexes:
    proteins = model.data.proteins
    if len(proteins) > MAX_PROTEINS:
        raise LimitError(
            f"predict is limited to {MAX_PROTEINS:,} proteins. Are these peptides, not proteins?"
        )
    found = {
        condition: _search(sightings, sharpening, thread_count(threads), seed)
        for condition, sightings in sightings_by_condition(model, sharpening)
        if not sightings.is_bait.all()
    }
    candidates = ranked_complexes(proteins, found)
    listed = with_support(candidates.take(candidates.columns["fdr"] <= max_fdr), model.data)
    return replace(listed, pairs=ranked_pairs(proteins, found), notes=_notes(model, candidates, len(listed)))


def _search(sightings: Sightings, sharpening: Sharpening, threads: int, seed: int) -> Findings:
    if (np.bincount(sightings.trials) ** 2).sum() // 2 > MAX_PAIRS:
        raise LimitError(
            f"predict is limited to {MAX_PAIRS:,} pairs of preys. Set min_count or max_frequency."
        )
    fitted, sharpened = sample_both(sightings, sharpening, threads, seed)
    cores = cores_of(ties_of(sharpened), sharpening.least_merit)
    return weigh(Appearances(cores, sightings), fitted, sharpened)


def _notes(model: ErrorModel, candidates: Complexes, listed: int) -> tuple[str, ...]:
    if model.is_blind:
        return (NOTHING_TO_COMPARE,)
    if listed:
        return ()
    if len(candidates):
        rate = np.ceil(candidates.columns["fdr"][0] * 100) / 100
        return (
            f"No complex is sure enough. A max_fdr of {rate:g} lists the best of {counted(len(candidates), 'candidate')}. "
            "More baits from the same complexes would help, as would replicates, controls, and counts or intensities.",
        )
    if not (model.cells.probability > 0.5).any():
        return (
            "No prey stands out from the background. More replicates and controls would help, as would counts or intensities.",
        )
    return (
        "Some preys stand out, but none is tied to a partner. Their interactions are the best guide to further baits.",
    )
