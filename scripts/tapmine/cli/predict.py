from pathlib import Path
from typing import Any

import click

from tapmine.cli.options import (
    PAGE,
    SETS,
    WritingCommand,
    given,
    inputs_argument,
    options_of,
    output_option,
    read_input,
)
from tapmine.formats.options import ReadOptions
from tapmine.pipeline.dataset import Dataset
from tapmine.pipeline.jobs.prediction import predict_and_write
from tapmine.pipeline.jobs.reading import describe
from tapmine.prediction.complexes import predict_complexes
from tapmine.settings import check_settings, files_among


@click.command(cls=WritingCommand)
@inputs_argument
@output_option(SETS)
@click.option("--report", type=PAGE, help="Write an HTML report too.")
@options_of(predict_complexes)
@options_of(ReadOptions)
def predict(inputs: tuple[Path, ...], output: Path, report: Path | None, **options: Any) -> None:
    """Predict complexes."""
    settings, reading = given(predict_complexes, options), given(ReadOptions, options)
    check_settings(predict_complexes, settings)
    data = read_input(inputs, options)
    describe(data)
    complexes = predict_and_write(data, [output], **settings)
    if report:
        from tapmine.pipeline.jobs.report import report_on

        reading |= {name: str(file) for name, file in files_among(reading).items()}
        report_on(
            Dataset(inputs[0].name, list(map(str, inputs)), reading, predict=settings),
            data,
            complexes,
            report,
        )
