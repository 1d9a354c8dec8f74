"""Filters on purifications that have been read, whatever their format was."""

from dataclasses import replace

import numpy as np

from tapmine.data.names import name_key
from tapmine.data.purifications import Purifications
from tapmine.errors import InputError, counted, examples
from tapmine.formats.files import open_source
from tapmine.formats.identifiers import Identifiers
from tapmine.formats.lists import read_lists
from tapmine.formats.options import ReadOptions
from tapmine.formats.pooling import concatenate, merge_replicates
from tapmine.formats.screens import crapome
from tapmine.formats.table import candidate_tables
from tapmine.runtime.arrays import Array


def drop_low_quantities(data: Purifications, least: float) -> Purifications:
    """By the count, or else the intensity. Controls lose theirs too."""
    counts = data.measure("count")
    low = (np.where(np.isnan(counts), data.measure("intensity"), counts) < least) & ~data.is_bait
    note = f"Dropped {counted(low.sum(), 'observation')} with a quantity below {least:g}."
    controls = data.controls and drop_low_quantities(data.controls, least)
    return replace(data.keep_cells(~low), controls=controls).noting(note)


def clean(data: Purifications, options: ReadOptions, identifiers: Identifiers | None) -> Purifications:
    if options.min_confidence:
        if "confidence" not in data.measures:
            raise InputError(
                "min_confidence was given, but the data have no confidence. Set confidence_column."
            )
        low = data.measures["confidence"] < options.min_confidence
        data = data.keep_cells(~low).noting(
            f"Dropped {counted(low.sum(), 'observation')} with a confidence below {options.min_confidence:g}."
        )
    if options.replicates != "keep":
        data = merge_replicates(data, options.replicates)
    if options.contaminants:
        listed = _contaminants(options, identifiers)
        found = np.array([name_key(name) in listed for name in data.proteins], bool)
        if not found.any():
            raise InputError(
                f"{options.contaminants}: none of its contaminants ({examples(sorted(listed))}) is among the "
                f"proteins ({examples(data.proteins)}). Map them with the setting 'identifiers'."
            )
        data = _drop_preys(data, found, "listed as contaminants")
    if options.max_frequency < 1:
        sticky = data.frequencies / max(len(data), 1) > options.max_frequency
        data = _drop_preys(
            data, sticky, f"seen in more than {options.max_frequency:.1%} of the purifications"
        )
    return data


def _drop_preys(data: Purifications, dropped: Array, reason: str) -> Purifications:
    names = examples(data.proteins[dropped], 20) or "none"
    note = f"Dropped {counted(dropped.sum(), 'protein')} {reason}, except as baits: {names}."
    return data.keep_cells(~dropped[data.members]).noting(note)


def run_keys(data: Purifications) -> list[set[str]]:
    """For each run, the names by which the setting `controls` may mean it."""
    return [{name_key(run), name_key(bait)} for run, bait in zip(data.runs, data.run_baits, strict=True)]


def split_off_controls(data: Purifications, keys: set[str]) -> Purifications:
    """The runs with these names or baits become controls. Their bait stays in them only where it was measured."""
    is_control = np.array([not keys.isdisjoint(each) for each in run_keys(data)], bool)
    if not is_control.any():
        return data
    runs = data.take(np.flatnonzero(is_control))
    is_label = runs.is_bait & np.isnan(runs.measure("count")) & np.isnan(runs.measure("intensity"))
    controls = replace(runs, baits=np.full_like(runs.baits, -1), controls=None, notes=()).keep_cells(
        ~is_label
    )
    return replace(
        data.take(np.flatnonzero(~is_control)),
        controls=concatenate([controls, *filter(None, [data.controls])]),
    )


def _contaminants(options: ReadOptions, identifiers: Identifiers | None) -> set[str]:
    source = open_source(options.contaminants or "")
    table = next((each for each in candidate_tables(source) if crapome.is_repository(each, options)), None)
    if table and (controls := crapome.read_repository(table, options).controls):
        names = list(controls.proteins[controls.frequencies / len(controls) >= options.contaminant_share])
    else:
        names = [name for row in read_lists(source).rows for name in row if name]
    return set(map(name_key, identifiers.mapping(names)[0].values() if identifiers else names))
