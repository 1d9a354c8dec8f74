"""Draws the figures of scores."""

from pathlib import Path

from tapmine.figures.curves import draw_curves
from tapmine.figures.style import save_figure
from tapmine.pipeline.tables import read_tables


def plot_scores(scores: list[Path], figure: list[Path], title: str) -> None:
    table = read_tables(scores)
    save_figure(draw_curves(table, title), table, figure)
