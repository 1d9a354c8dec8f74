"""What a screen shows and what is wrong with it, in plain words."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from tapmine.data.complexes import Complexes
from tapmine.data.pairs import ScoredPairs
from tapmine.data.purifications import QUANTITIES, Purifications
from tapmine.error_model.fitted import NOTHING_TO_COMPARE, ErrorModel
from tapmine.error_model.interactions import NO_BAITS, interactions_of
from tapmine.errors import counted, examples
from tapmine.report.run_checks import DEPTH_FOLD, check_runs
from tapmine.runtime.arrays import Array
from tapmine.runtime.rates import HIT_FDR, rate_text

_ENOUGH_CONTROLS = 3
_ENOUGH_BAITS = 10  # to stand in for controls


class Findings(NamedTuple):
    problems: list[str]
    results: list[str]
    unchecked: list[str]  # the problems that this input cannot show

    def lines(self) -> list[str]:
        """Problems first, each marked as a warning."""
        texts = [*(f"Warning: {problem}" for problem in self.problems), *self.results]
        return [" ".join(text.split()) for text in texts]


def findings_of(
    model: ErrorModel,
    complexes: Complexes,
    skipped: Sequence[str] = (),
    genes: Mapping[str, str] | None = None,
    *,
    interactions: ScoredPairs | None = None,
    checks: pd.DataFrame | None = None,
) -> Findings:
    """`skipped` are points of sweeps, and `genes` everyday names. The keywords spare work that is done already."""
    data, genes = model.data, genes or {}
    names = np.array([genes.get(name, name) for name in data.proteins], object)
    interactions = interactions_of(model) if interactions is None else interactions
    checks = check_runs(model) if checks is None else checks
    problems = [
        *_design_problems(model),
        *_run_problems(data, checks, names),
        *(note for note in complexes.notes if note != NOTHING_TO_COMPARE),
        *skipped,
    ]
    results = [*_on_complexes(complexes, genes), *_on_baits(data, interactions, names), *_on_errors(model)]
    return Findings(problems, results, list(_unchecked(data, checks)))


def _unchecked(data: Purifications, checks: pd.DataFrame) -> Iterator[str]:
    measured = [data.measures[name][data.is_bait] for name in QUANTITIES if name in data.measures]
    if not (checks["lacks_bait"].any() or (measured and np.isfinite(measured).any(axis=0).all())):
        yield "The input lacks the baits' own amounts, so their recovery could not be checked."
    if checks["agreement"].iloc[: len(data)].isna().all():
        yield "There are no replicates to compare."


def _design_problems(model: ErrorModel) -> Iterator[str]:
    controls, baits = len(model.data.controls or ()), len(model.data.bait_names)
    if not baits:
        yield NO_BAITS
    elif model.is_blind:
        yield NOTHING_TO_COMPARE
    elif 0 < controls < _ENOUGH_CONTROLS:
        yield (
            f"Too few controls: with {counted(controls, 'control run')} the background is poorly known. "
            f"Use {_ENOUGH_CONTROLS} or more."
        )
    elif not controls and baits < _ENOUGH_BAITS:
        yield (
            f"No controls, and only {counted(baits, 'bait')} to compare: a partner that they share looks like "
            f"background. Add {_ENOUGH_CONTROLS} or more control runs."
        )


def _run_problems(data: Purifications, checks: pd.DataFrame, names: Array) -> Iterator[str]:
    runs, own = checks["run"].to_numpy(object), checks.iloc[: len(data)]
    lacking = own["lacks_bait"].to_numpy()
    never = np.setdiff1d(data.baits[lacking], data.baits[~lacking])
    if len(never):
        yield (
            f"{counted(len(never), 'bait was', 'baits were')} not recovered in any run: {examples(names[never])}. "
            "Check the tag, and that a bait is named as its protein is."
        )
    if len(some := own["run"][lacking & ~np.isin(data.baits, never)]):
        yield f"The bait was not recovered in {counted(len(some), 'run')}: {examples(some)}."

    def with_sizes(flag: str) -> str:
        rows = checks[checks[flag]]
        return examples(
            map(
                "{} ({})".format, rows["run"], (counted(n, "protein") for n in rows["proteins"]), strict=True
            ),
            3,
        )

    if count := checks["failed"].sum():
        yield f"{counted(count, 'run')} may have failed, with no prey or far fewer than usual: {with_sizes('failed')}."
    if count := checks["crowded"].sum():
        yield (
            f"{counted(count, 'run is an outlier', 'runs are outliers')}, with over {DEPTH_FOLD} times the proteins "
            f"of the replicates: {with_sizes('crowded')}."
        )
    if len(swapped := checks[checks["resembles"] >= 0]):
        pairs = map("{} (like {})".format, swapped["run"], runs[swapped["resembles"]], strict=True)
        yield (
            f"{counted(len(swapped), 'run is', 'runs are')} more like another sample than like the replicates: "
            f"{examples(pairs, 3)}. Check for swapped labels."
        )
    if len(baits := np.unique(data.baits[own["disagrees"]])):
        yield f"The replicates of {counted(len(baits), 'bait')} disagree: {examples(names[baits])}."


def _on_complexes(complexes: Complexes, genes: Mapping[str, str]) -> Iterator[str]:
    if not len(complexes):
        yield "No complex was found."
        return
    columns = complexes.columns
    yield (
        f"{counted(len(complexes), 'complex', 'complexes')} of {counted(len(np.unique(complexes.members)), 'protein')} "
        f"{'was' if len(complexes) == 1 else 'were'} found, at an estimated false-discovery rate (FDR) of "
        f"{rate_text(columns['fdr'][-1])}."
    )
    if "match" in columns:
        known = np.count_nonzero(columns["match"] != "")
        yield (
            f"{counted(known, 'matches', 'match')} a known complex, and "
            f"{counted(len(complexes) - known, 'matches', 'match')} none."
        )
    best = slice(*complexes.offsets[:2])
    order = np.argsort(-complexes.member_columns["confidence"][best], kind="stable")
    members = [genes.get(name, name) for name in complexes.proteins[complexes.members[best][order]]]
    match = columns["match"][0] if "match" in columns else ""
    is_named = match and not set(match.split(", ")) <= set(complexes.proteins)  # else it only lists members
    yield f"The surest complex holds {examples(members, 8)}{f' ({match})' if is_named else ''}."


def _on_baits(data: Purifications, interactions: ScoredPairs, names: Array) -> Iterator[str]:
    if np.isnan(interactions.columns["score"]).all():
        return
    baits = np.unique(data.baits[data.baits >= 0])
    hits = np.bincount(interactions.first[interactions.columns["fdr"] <= HIT_FDR], minlength=len(names))[
        baits
    ]
    passing = f"{counted(hits.sum(), 'interaction passes', 'interactions pass')} an FDR of {HIT_FDR:.0%}"
    if not hits.any():
        yield f"No interaction passes an FDR of {HIT_FDR:.0%}."
    elif len(baits) <= 5:
        yield f"{passing}: {', '.join(map('{:,} with {}'.format, hits, names[baits], strict=True))}."
    else:
        yield f"{passing}, from {np.count_nonzero(hits):,} of the {len(baits):,} baits."


def _on_errors(model: ErrorModel) -> Iterator[str]:
    rates = {
        "{:.0%} of the observed preys are background": model.false_positive,
        "{:.0%} of the true ones are missed on another try": model.false_negative,
    }
    if known := [text.format(rate) for text, rate in rates.items() if not math.isnan(rate)]:
        yield f"By the model's estimate, {', and '.join(known)}."
