"""The workflow's files of predicted complexes, and the report on them."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from tapmine.data.itemsets import Itemsets
from tapmine.formats.exports import EXPORTS
from tapmine.formats.identifiers import read_identifiers
from tapmine.formats.stored import load_purifications
from tapmine.formats.writing import write_sets, write_table
from tapmine.pipeline.plan import Dataset
from tapmine.pipeline.score_tables import judges_for
from tapmine.pipeline.tables import read_table, read_tables
from tapmine.prediction.complexes import predict_complexes
from tapmine.prediction.fitting import fit_error_model
from tapmine.report.page import Comparison, write_report


def predict_and_export(source: Path, table: Path, **settings: Any) -> None:
    data = load_purifications(source)
    complexes = predict_complexes(data, **settings)
    for suffix in (table.suffix, *EXPORTS):
        write_sets(complexes, table.with_suffix(suffix))
    model = fit_error_model(data, complexes)
    rates = {"false_negative": [model.false_negative], "false_positive": [model.false_positive]}
    write_table(pd.DataFrame(rates), table.with_name("error_rates.tsv"))


def read_complexes(table: Path) -> Itemsets:
    """A table that `predict` wrote, with its values."""
    frame = read_table(table)
    sets = Itemsets.from_lists(label.split(";") for label in frame["members"])
    confidence = np.array([value for cell in frame["confidence"] for value in cell.split(";")], float)
    columns = {name: frame[name].to_numpy() for name in ("score", "fdr", "support", "baits")}
    return replace(sets, columns=columns, ranked_by="score", member_columns={"confidence": confidence})


def report_on(dataset: Dataset, page: Path, source: Path, table: Path, *scored: Path) -> None:
    """`scored` are the tables of scores, and their figure."""
    data, comparison = load_purifications(source), None
    if scored:
        scores = read_tables(file for file in scored if file.suffix == ".tsv")
        figure = next((file for file in scored if file.suffix == ".png"), None)
        comparison = Comparison(judges_for(data, **dataset.judging), scores, figure)
    identifiers = dataset.reading.get("identifiers")
    write_report(
        page,
        dataset.title,
        data,
        read_complexes(table),
        settings={name: value for name, value in dataset._asdict().items() if value and name != "title"},
        inputs=list(map(Path, dataset.inputs)),
        genes=read_identifiers(identifiers).genes if identifiers else {},
        comparison=comparison,
    )
