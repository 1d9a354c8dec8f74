"""The thesis's figures that need no real data: each a table, and a way to draw it."""

import pandas as pd
from matplotlib.figure import Figure

from tapmine.error_model.matrix import probability_matrix
from tapmine.papers.thesis import figures
from tapmine.papers.thesis.chance import chance_table
from tapmine.papers.thesis.noisy_blocks import fragmentation, recovery
from tapmine.settings import Settings

_FIGURE_4_3 = ("abce", "bace", "cade", "dac", "eabd")  # the bait first


def example_matrix(false_negative: float, false_positive: float) -> pd.DataFrame:
    matrix = probability_matrix(map(list, _FIGURE_4_3), false_negative, false_positive)
    names = matrix.data.proteins
    cells = pd.MultiIndex.from_product([names[matrix.data.baits], names], names=["bait", "protein"])
    values = {"observed": matrix.data.matrix().toarray().ravel(), "probability": matrix.dense().ravel()}
    rates = {"false_negative": false_negative, "false_positive": false_positive}
    return pd.DataFrame(values | rates, cells).reset_index()


def run_and_draw(number: str, settings: Settings, threads: int) -> tuple[Figure, pd.DataFrame]:
    compute, draw = {
        "4_2": (lambda: chance_table(**settings), figures.draw_chance),
        "4_3": (lambda: example_matrix(**settings), figures.draw_example_matrix),
        "4_4": (lambda: fragmentation(**settings, threads=threads), figures.draw_fragmentation),
        "4_5": (lambda: recovery(**settings, threads=threads), figures.draw_recovery),
    }[number]
    table = compute()  # type: ignore[no-untyped-call]
    return draw(table), table
