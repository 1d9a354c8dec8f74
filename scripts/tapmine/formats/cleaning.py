"""Filters on purifications that have been read, whatever their format was."""

import re
from dataclasses import replace

import numpy as np

from tapmine.data.names import name_key
from tapmine.data.purifications import Purifications
from tapmine.errors import InputError, counted, examples
from tapmine.formats.files import is_given, open_source
from tapmine.formats.identifiers import Identifiers
from tapmine.formats.lists import read_lists
from tapmine.formats.options import ReadOptions
from tapmine.formats.pooling import concatenate, merge_replicates
from tapmine.formats.screens import crapome
from tapmine.formats.screens.format import Input
from tapmine.formats.source import Source
from tapmine.formats.tags import is_tagged
from tapmine.runtime.arrays import Array


def drop_low_quantities(data: Purifications, least: float) -> Purifications:
    """By the count, or else the intensity. Controls lose theirs too."""
    counts = data.measure("count")
    low = (np.where(np.isnan(counts), data.measure("intensity"), counts) < least) & ~data.is_bait
    note = f"Dropped {counted(low.sum(), 'observation')} with a quantity below {least:g}."
    controls = data.controls and drop_low_quantities(data.controls, least)
    return replace(data.keep_cells(~low), controls=controls).noting(note)


def drop_tagged(data: Purifications) -> Purifications:
    """Without the preys whose names mark them as contaminants or decoys."""
    tagged = np.array(list(map(is_tagged, data.proteins)), bool)
    data = _drop_preys(data, tagged, "with the tag of a contaminant or a decoy") if tagged.any() else data
    return replace(data, controls=data.controls and drop_tagged(data.controls))


def clean(data: Purifications, options: ReadOptions, identifiers: Identifiers | None) -> Purifications:
    if options.controls:
        keys = {name_key(name) for name in options.controls.split(",")} - {""}
        if unknown := keys.difference(*_run_keys(data)):
            raise InputError(f"controls: there is no bait or run named {examples(sorted(unknown))}.")
        data = split_off_controls(
            data, np.array([not keys.isdisjoint(each) for each in _run_keys(data)], bool)
        )
    if identifiers:
        data = identifiers.rename(data)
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
    if is_given(options.contaminants):
        source = open_source(options.contaminants)
        listed = _contaminants(source, options, identifiers)
        found = np.array([name_key(name) in listed for name in data.proteins], bool)
        if not found.any():
            raise InputError(
                f"{source.name}: none of its contaminants ({examples(sorted(listed))}) is among the "
                f"proteins ({examples(data.proteins)}). Map them with the setting 'identifiers'."
            )
        data = _drop_preys(data, found, "on the list of contaminants")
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


def _run_keys(data: Purifications) -> list[set[str]]:
    """For each run, the names by which the setting `controls` may mean it: also without its number in a pool."""
    return [
        set(map(name_key, (run, re.sub(r"^\d+:", "", run), bait)))
        for run, bait in zip(data.runs, data.run_baits, strict=True)
    ]


def split_off_controls(data: Purifications, is_control: Array) -> Purifications:
    """These runs become controls. Their bait stays in them only where it was measured."""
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


def _contaminants(source: Source, options: ReadOptions, identifiers: Identifiers | None) -> set[str]:
    if table := crapome.REPOSITORY.find(file := Input(source, ReadOptions())):
        controls = crapome.REPOSITORY.read(table, file).controls
        assert controls is not None
        names = list(controls.proteins[controls.frequencies / len(controls) >= options.contaminant_share])
    elif options.contaminant_share != ReadOptions.contaminant_share:
        raise source.error("contaminant_share was given, but this is a list of names and no CRAPome table.")
    else:
        names = [name for row in read_lists(source).rows for name in row if name]
    return set(map(name_key, identifiers.mapping(names)[0].values() if identifiers else names))
