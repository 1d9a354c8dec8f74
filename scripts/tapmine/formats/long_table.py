"""Tables with one row an observation."""

import pandas as pd

from tapmine.errors import InputError
from tapmine.formats.options import ReadOptions
from tapmine.formats.table import Table
from tapmine.purifications import Purifications

_RUN = ("purification", "purification name", "purification id", "run", "run name", "run id", "ip", "ip name",
        "ap name", "idRun", "experiment", "experiment id", "sample", "sample name", "sample id", "replicate")  # fmt: skip
_BAIT = ("bait", "bait gene", "bait name", "bait symbol", "bait id", "idBait", "bait protein", "bait orf",
         "bait gene/protein", "target", "target gene")  # fmt: skip
_PREY = ("prey gene", "prey", "prey name", "prey symbol", "prey id", "idPrey", "prey protein", "prey orf", "hit",
         "hit gene/protein", "interactor", "protein", "gene")  # fmt: skip
_COUNT = (
    "count",
    "counts",
    "spectral count",
    "spectral counts",
    "spc",
    "spec",
    "countPrey",
    "psms",
    "intensity",
)
_CONFIDENCE = ("confidence", "probability", "pInt", "score")


def _names(chosen: str | None, usual: tuple[str, ...]) -> tuple[str, ...]:
    return (chosen,) if chosen else usual


def is_long_table(table: Table, options: ReadOptions) -> bool:
    owner = table.find(*_names(options.bait_column, _BAIT), *_names(options.run_column, _RUN))
    return owner is not None and table.find(*_names(options.prey_column, _PREY)) is not None


def read_long_table(table: Table, options: ReadOptions) -> Purifications:
    wanted = {
        "protein": (options.prey_column, _PREY),
        "bait": (options.bait_column, _BAIT),
        "purification": (options.run_column, _RUN),
        "count": (options.count_column, _COUNT),
        "confidence": (options.confidence_column, _CONFIDENCE),
    }
    columns = {
        role: table.require(*_names(chosen, usual))
        for role, (chosen, usual) in wanted.items()
        if chosen or table.find(*usual) is not None
    }
    frame = table.read(columns)
    notes = [
        "Columns used: " + ", ".join(f"{role} = '{table.header[i]}'" for role, i in columns.items()) + "."
    ]
    _check_owners(table, frame)
    if "confidence" in frame:
        notes += _read_confidence(table, frame, columns["confidence"], bool(options.confidence_column))
    if "count" in frame:
        absent = ~(table.numbers(frame["count"], [columns["count"]]) > 0)
        if absent.all() and len(frame):
            others = ", ".join(cell for cell in table.header if cell != table.header[columns["count"]])
            raise table.source.error(
                f"column '{table.header[columns['count']]}' is all zero or empty. The others are: {others}."
            )
        frame["protein"] = frame["protein"].mask(absent)
        notes += [f"{absent.sum():,} rows with a zero or empty count were dropped."] * bool(absent.any())
    return Purifications.from_frame(frame).noting(*notes)


def _check_owners(table: Table, frame: pd.DataFrame) -> None:
    """A blank bait or run is often a merged cell. Filling it in would be a guess."""
    for role in [role for role in ("purification", "bait") if role in frame]:
        blank = frame[role] == ""
        if role == "bait" and "purification" in frame:  # a purification may have no bait at all
            blank &= (
                frame["purification"].isin(frame.loc[~blank, "purification"].unique())
                if blank.any()
                else False
            )
        elif role == "purification" and "bait" in frame and blank.all():
            del frame[role]
            continue
        if blank.any():
            raise table.source.error(f"the {role} is empty. Every row must name it.", blank.idxmax())


def _read_confidence(table: Table, frame: pd.DataFrame, column: int, chosen: bool) -> list[str]:
    """Turn the column into numbers, or drop it if it was only a guess and is no probability."""
    try:
        values = table.numbers(frame["confidence"], [column])
        if (values > 1).any():
            line = frame.index[(values > 1).argmax()]
            raise table.source.error(f"the confidence '{frame['confidence'][line]}' is above 1.", line)
    except InputError:
        if chosen:
            raise
        del frame["confidence"]
        return [f"Column '{table.header[column]}' holds no probabilities, so it was left out."]
    frame["confidence"] = values
    return []
