"""Draws the figures that only the `thesis` target has."""

from pathlib import Path

from tapmine.figures.style import save_figure
from tapmine.pipeline.tables import read_tables
from tapmine.settings import Settings


def run_experiment(figure: list[Path], number: str, settings: Settings, threads: int) -> None:
    from tapmine.papers.thesis.experiments import run_and_draw

    save_figure(*run_and_draw(number, settings, threads), figure)


def plot_accuracy_and_time(scores: list[Path], sweeps: list[Path], figure: list[Path], title: str) -> None:
    from tapmine.papers.thesis.cost_figure import draw_accuracy_and_time

    table = read_tables(scores).merge(read_tables(sweep / "times.tsv" for sweep in sweeps), how="left")
    save_figure(draw_accuracy_and_time(table, title), table, figure)
