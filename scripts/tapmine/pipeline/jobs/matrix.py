"""Builds D̂, as a matrix for the miners and as a table of interactions."""

import sys
from pathlib import Path

import pandas as pd

from tapmine.data.pairs import ScoredPairs
from tapmine.error_model.fitted import NOTHING_TO_COMPARE, fit_error_model
from tapmine.error_model.interactions import interactions_of
from tapmine.error_model.matrix import probability_matrix
from tapmine.errors import counted
from tapmine.formats.stored import load_purifications, save_matrix
from tapmine.formats.writing import write_table
from tapmine.runtime.rates import HIT_FDR
from tapmine.settings import Settings


def build(purifications: Path, matrix: Path, error_model: Settings) -> None:
    """Where there are no baits, or nothing to compare the only one with, the thesis's D̂ stands in."""
    data = load_purifications(purifications)
    if error_model.pop("fitted", False):
        if len(data.bait_names) and not (model := fit_error_model(data)).is_blind:
            return save_matrix(model.matrix, matrix)
        print("D̂ cannot be fitted to these data, so the miners count them as given.", file=sys.stderr)
    save_matrix(probability_matrix(data, **error_model), matrix)


def score_interactions(purifications: Path, table: Path, rates: Path) -> None:
    model = fit_error_model(load_purifications(purifications))
    write_table(
        pd.DataFrame({name: [getattr(model, name)] for name in ("false_negative", "false_positive")}), rates
    )
    write_interactions(interactions_of(model), table)


def write_interactions(interactions: ScoredPairs, file: Path) -> None:
    table = interactions.to_frame()
    write_table(table, file)
    sure = f"{(table['fdr'] <= HIT_FDR).sum():,} have an FDR of {HIT_FDR:.0%} or less"
    print(f"Wrote {counted(len(table), 'interaction')} to {file}; {sure}.", file=sys.stderr)
    if unjudged := table["score"].isna().sum():
        print(f"{unjudged:,} have no score. {NOTHING_TO_COMPARE}", file=sys.stderr)
