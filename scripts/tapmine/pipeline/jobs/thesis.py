"""Draws the figures that only the `thesis` target has."""

from pathlib import Path

from tapmine.figures.style import save_figure
from tapmine.pipeline.tables import read_tables
from tapmine.settings import Settings
lazy from tapmine.papers.thesis.cost_figure import draw_accuracy_and_time
lazy from tapmine.papers.thesis.experiments import run_and_draw


def run_experiment(figure: list[Path], number: str, settings: Settings, threads: int) -> None:
    save_figure(*run_and_draw(number, settings, threads), figure)


def plot_accuracy_and_time(scores: list[Path], sweeps: list[Path], figure: list[Path], title: str) -> None:
    table = read_tables(scores).merge(read_tables(sweep / "times.tsv" for sweep in sweeps), how="left")
    save_figure(draw_accuracy_and_time(table, title), table, figure)
