"""The workflow's jobs. Settings arrive as JSON, and each job imports only what it needs."""

import json
from pathlib import Path
from typing import Any

import click

import tapmine
from tapmine.cli.options import FILE, describe

settings_option = click.option("--settings", type=json.loads, default="{}")
inputs_argument = click.argument("inputs", nargs=-1, type=FILE)
output_option = click.option("--output", type=FILE, required=True)


@click.group()
def step() -> None:
    """One job of the workflow."""


def job(function: Any) -> click.Command:
    return step.command(function.__name__.replace("_", "-"))(
        inputs_argument(output_option(settings_option(function)))
    )


@job
def simulate_example(inputs: tuple[Path, ...], output: Path, settings: dict[str, Any]) -> None:
    from tapmine.formats.writing import write_sets, write_table
    from tapmine.simulation.screen import simulate_screen

    screen = simulate_screen(**settings)
    write_table(screen.purifications.to_frame(), output)
    write_sets(screen.complexes, output.with_name("complexes.tsv"))


@job
def read_purifications(inputs: tuple[Path, ...], output: Path, settings: dict[str, Any]) -> None:
    from tapmine.formats import reading
    from tapmine.formats.stored import save_purifications
    from tapmine.formats.writing import write_table

    data = reading.read_purifications(inputs, **settings)
    save_purifications(data, output)
    write_table(data.to_frame(), output.with_suffix(".tsv"))
    describe(data)


@job
def build_matrix(inputs: tuple[Path, ...], output: Path, settings: dict[str, Any]) -> None:
    from tapmine.formats.stored import load_purifications, save_matrix

    data, fitted = load_purifications(*inputs), settings.pop("fitted", False)
    save_matrix(
        tapmine.fit_error_model(data).matrix if fitted else tapmine.probability_matrix(data, **settings),
        output,
    )


@click.option("--threads", type=int, default=1)
@job
def mine_sets(inputs: tuple[Path, ...], output: Path, settings: dict[str, Any], threads: int) -> None:
    from tapmine.pipeline.sweep import run_sweep

    run_sweep(inputs[0], folder=output, threads=threads, **settings)


@click.option("--threads", type=int, default=1)
@job
def predict_complexes(inputs: tuple[Path, ...], output: Path, settings: dict[str, Any], threads: int) -> None:
    from tapmine.pipeline.prediction import predict_and_export

    predict_and_export(inputs[0], output, **settings, threads=threads)


@job
def write_report(inputs: tuple[Path, ...], output: Path, settings: dict[str, Any]) -> None:
    from tapmine.pipeline.plan import Dataset
    from tapmine.pipeline.prediction import report_on

    report_on(Dataset(**settings), output, *inputs)


@job
def score_sets(inputs: tuple[Path, ...], output: Path, settings: dict[str, Any]) -> None:
    from tapmine.formats.writing import write_table
    from tapmine.pipeline.score_tables import score_ranking, score_sweep

    score = score_sweep if inputs[0].is_dir() else score_ranking
    write_table(score(inputs[0], inputs[1], **settings), output)


@job
def score_published(inputs: tuple[Path, ...], output: Path, settings: dict[str, Any]) -> None:
    from tapmine.formats.writing import write_table
    from tapmine.pipeline.score_tables import score_files

    write_table(score_files(inputs[0], **settings), output)


@job
def plot_scores(inputs: tuple[Path, ...], output: Path, settings: dict[str, Any]) -> None:
    from tapmine.figures.curves import draw_curves
    from tapmine.figures.style import save_figure
    from tapmine.pipeline.tables import read_tables

    scores = read_tables(inputs)
    save_figure(draw_curves(scores, **settings), scores, output.with_suffix(""))


@job
def plot_accuracy_and_time(inputs: tuple[Path, ...], output: Path, settings: dict[str, Any]) -> None:
    from tapmine.figures.style import save_figure
    from tapmine.papers.thesis.cost_figure import draw_accuracy_and_time
    from tapmine.pipeline.tables import read_tables

    times = read_tables(folder / "times.tsv" for folder in inputs if folder.is_dir())
    table = read_tables(file for file in inputs if file.is_file()).merge(times, how="left")
    save_figure(draw_accuracy_and_time(table, **settings), table, output.with_suffix(""))


@click.option("--threads", type=int, default=1)
@job
def run_experiment(inputs: tuple[Path, ...], output: Path, settings: dict[str, Any], threads: int) -> None:
    from tapmine.papers.thesis.experiments import run_and_draw

    run_and_draw(output.with_suffix(""), threads, **settings)


@job
def time_miners(inputs: tuple[Path, ...], output: Path, settings: dict[str, Any]) -> None:
    from tapmine.figures.style import save_figure
    from tapmine.papers.borgelt.figures import draw_runtimes
    from tapmine.papers.borgelt.runtimes import measure_runtimes

    table = measure_runtimes(inputs, **settings)
    save_figure(draw_runtimes(table), table, output.with_suffix(""))
