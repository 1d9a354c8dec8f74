from pathlib import Path
from typing import Any

import click

from tapmine.cli.options import (
    PAGE,
    SETS,
    WritingCommand,
    describe,
    given,
    inputs_argument,
    options_of,
    output_option,
    read_input,
)
from tapmine.formats.identifiers import read_identifiers
from tapmine.formats.options import ReadOptions, files_read
from tapmine.formats.writing import write_sets
from tapmine.prediction.complexes import predict_complexes
from tapmine.prediction.fitting import fit_error_model
from tapmine.settings import check_settings, files_among


@click.command(cls=WritingCommand)
@inputs_argument
@output_option(SETS)
@click.option("--report", type=PAGE, help="Write an HTML report too.")
@options_of(predict_complexes)
@options_of(ReadOptions)
def predict(inputs: tuple[Path, ...], output: Path, report: Path | None, **options: Any) -> None:
    """Predict complexes. The output is a table, or GMT or GraphML if its name ends so."""
    settings, reading = given(predict_complexes, options), given(ReadOptions, options)
    check_settings(predict_complexes, settings)
    files = files_read(inputs, reading)
    data = read_input(inputs, options)
    complexes = predict_complexes(data, **settings)
    if report:
        from tapmine.report.page import write_report

        genes = read_identifiers(reading["identifiers"]).genes if "identifiers" in reading else {}
        shown = {
            "reading": reading | {name: str(file) for name, file in files_among(reading).items()},
            "predict": settings,
        }
        write_report(report, inputs[0].name, data, complexes, settings=shown, inputs=files, genes=genes)
    write_sets(complexes, output)
    describe(data)
    if len(complexes):
        model = fit_error_model(data, complexes)
        click.echo(f"Fitted rates: ν = {model.false_negative:.3f}, φ = {model.false_positive:.3f}.", err=True)
    else:
        click.echo("Nothing stands out from shuffled data. --max-fdr 1 lists the candidates.", err=True)
    sure = (complexes.columns["fdr"] <= 0.1).sum()
    click.echo(
        f"Wrote {len(complexes):,} complexes to {output}. The first {sure:,} have an FDR of 10% or less.",
        err=True,
    )
