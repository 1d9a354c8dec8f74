"""From a format's table of observations to purifications: what all formats share."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from tapmine.data.names import name_key
from tapmine.data.purifications import Purifications
from tapmine.errors import examples
from tapmine.formats.options import ReadOptions
from tapmine.formats.screens.samples import Sample, read_samples
from tapmine.formats.source import Source
from tapmine.runtime.arrays import Array

_NO_GENE = ("", "-", "null", "none", "na", "nan", "n/a")


def gene_or_accession(genes: pd.Series, accessions: pd.Series) -> pd.Series:
    missing = genes.map(lambda gene: gene.strip("; ").casefold() in _NO_GENE).astype(bool)
    return genes.astype(object).mask(missing, accessions.astype(object))


def melt(values: Array, runs: Sequence[str], proteins: Sequence[str]) -> pd.DataFrame:
    """The cells above zero of a matrix with a row for each run. A run with none is kept, by a blank row."""
    rows, columns = np.nonzero(values > 0)
    frame = {
        "purification": np.array(runs, object)[np.append(np.arange(len(runs)), rows)],
        "protein": np.append(np.full(len(runs), "", object), np.array(proteins, object)[columns]),
        "count": np.append(np.full(len(runs), np.inf), values[rows, columns]),
    }
    return pd.DataFrame(frame)


def with_samples(frame: pd.DataFrame, samples: Sequence[Sample]) -> pd.DataFrame:
    """`samples` are in the order in which the runs first appear."""
    codes = pd.factorize(frame["purification"])[0]
    baits, flags = (
        np.array([s.bait for s in samples], object),
        np.array([s.is_control for s in samples], bool),
    )
    return frame.assign(bait=baits[codes], control=flags[codes])


def from_observations(
    source: Source, frame: pd.DataFrame, options: ReadOptions, notes: Sequence[str] = ()
) -> Purifications:
    """The columns are `protein`, `purification` or `bait`, and maybe `count`, `confidence` and `control`."""
    notes = list(notes)
    if options.samples:
        if "purification" not in frame:
            raise source.error("a sample sheet was given, but no column names the runs. Set run_column.")
        samples, sheet_notes = read_samples(options.samples, list(frame["purification"].unique()))
        frame, notes = with_samples(frame, samples), notes + sheet_notes
    if "count" in frame:
        absent, low = ~(frame["count"] > 0), frame["count"].between(0, options.min_count, inclusive="neither")
        frame = frame.assign(protein=frame["protein"].mask(absent | low))
        notes += [f"{absent.sum():,} counts are zero or empty, which means absent."] * bool(absent.any())
        notes += [f"Dropped {low.sum():,} observations with a count below {options.min_count:g}."] * bool(
            low.any()
        )
    elif options.min_count:
        raise source.error("min_count was given, but there is no column of counts. Set count_column.")

    is_control = frame["control"] if "control" in frame else pd.Series(False, frame.index)
    data = Purifications.from_frame(frame[~is_control] if is_control.any() else frame).noting(*notes)
    preys = set(map(name_key, map(str, frame["protein"].dropna().unique())))
    if labels := [bait for bait in data.bait_names if name_key(bait) not in preys]:
        data = data.noting(
            f"{len(labels):,} baits never appear as a prey. They may be labels, not genes: {examples(labels)}."
        )
    if not is_control.any():
        return data
    owner = "purification" if "purification" in frame else "bait"
    controls = {"purification": frame.loc[is_control, owner], "protein": frame.loc[is_control, "protein"]}
    return replace(data, controls=Purifications.from_frame(pd.DataFrame(controls)))
