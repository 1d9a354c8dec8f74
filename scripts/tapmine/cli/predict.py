from pathlib import Path
from typing import Any

import click

from tapmine.cli import options as shared
from tapmine.cli.options import WritingCommand, given, options_of, read_input
from tapmine.error_model.fitted import fit_error_model
from tapmine.errors import InputError
from tapmine.formats.catalogue import locate
from tapmine.formats.options import ReadOptions
from tapmine.pipeline.dataset import Dataset, labelled
from tapmine.pipeline.jobs.prediction import predict_and_write
from tapmine.pipeline.jobs.reading import describe
from tapmine.pipeline.jobs.scoring import judges_for
from tapmine.prediction.complexes import predict_complexes
from tapmine.settings import SETTINGS, check_settings, files_among
lazy from tapmine.pipeline.jobs.report import report_on


@click.command(cls=WritingCommand)
@shared.inputs_argument
@shared.output_option(shared.SETS)
@click.option("--members", type=shared.TABLE, help="Write a row for each member, with its evidence.")
@click.option(
    "--pairs", type=shared.PAIRS, help="Write the scored pairs; as .graphml, a network for Cytoscape."
)
@click.option("--report", type=shared.PAGE, help="Write an HTML report.")
@click.option("--reference", type=shared.FILE, multiple=True, help="Known complexes, to name the matches.")
@click.option("--organism", help=SETTINGS["organism"].help)
@options_of(predict_complexes)
@options_of(ReadOptions)
def predict(
    inputs: tuple[Path, ...],
    output: Path,
    members: Path | None,
    pairs: Path | None,
    report: Path | None,
    reference: tuple[Path, ...],
    organism: str | None,
    **options: Any,
) -> None:
    """Predict complexes. It needs no settings. An .xlsx output holds the members, pairs and interactions too."""
    settings, reading = given(predict_complexes, options), given(ReadOptions, options)
    check_settings(predict_complexes, settings)
    if organism and not reference:
        raise InputError("organism chooses among the complexes of a reference. Give --reference too.")
    reading |= {name: str(locate(file)) for name, file in files_among(reading).items()}
    references = {label: str(locate(file)) for label, file in labelled(list(map(str, reference))).items()}
    files, scoring = [str(locate(file)) for file in inputs], {"organism": organism} if organism else {}
    dataset = Dataset(inputs[0].name, files, reading, references, scoring=scoring, predict=settings)
    data = read_input(inputs, options)
    judges = judges_for(data, **dataset.judging) if references else {}
    describe(data)
    model = fit_error_model(data)
    complexes = predict_and_write(
        model, settings, judges, [output], *([file] if file else [] for file in (members, pairs))
    )
    if report:
        report_on(dataset, model, complexes, report, judges)
