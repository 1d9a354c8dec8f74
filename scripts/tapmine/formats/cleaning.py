"""What is done to purifications once they are read: pooling, mapping, filters and replicates."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from tapmine.data.names import name_key
from tapmine.data.purifications import Purifications
from tapmine.errors import InputError, examples
from tapmine.formats.files import open_source
from tapmine.formats.identifiers import Identifiers, read_identifiers
from tapmine.formats.lists import read_lists
from tapmine.formats.options import ReadOptions
from tapmine.formats.screens import crapome
from tapmine.formats.table import candidate_tables
from tapmine.runtime.arrays import Array, owners_of


def pool(parts: Sequence[Purifications]) -> Purifications:
    """Runs of different files stay apart, as `1:run`, `2:run`, even if they have the same name."""
    if len(parts) == 1:
        return parts[0]
    frames = [replace(part, runs=f"{number}:" + part.runs).to_frame() for number, part in enumerate(parts, 1)]
    controls = [part.controls for part in parts if part.controls]
    pooled = Purifications.from_frame(pd.concat(frames, ignore_index=True))
    notes = (*(note for part in parts for note in part.notes), *pooled.notes)
    return replace(pooled, controls=pool(controls) if controls else None, notes=tuple(dict.fromkeys(notes)))


def clean(data: Purifications, options: ReadOptions) -> Purifications:
    if options.controls:
        data = _split_off_controls(data, options.controls.split(","))
    identifiers = read_identifiers(options.identifiers) if options.identifiers else None
    if identifiers:
        data = identifiers.rename(data)
    if options.min_confidence:
        if "confidence" not in data.measures:
            raise InputError(
                "min_confidence was given, but the data have no confidence. Set confidence_column."
            )
        low = data.measures["confidence"] < options.min_confidence
        data = data.keep_cells(~low).noting(
            f"Dropped {low.sum():,} observations with a confidence below {options.min_confidence:g}."
        )
    if options.replicates != "keep":
        data = _merge_replicates(data, options.replicates)
    if options.contaminants:
        listed = _contaminants(options, identifiers)
        found = np.array([name_key(name) in listed for name in data.proteins], bool)
        if not found.any():
            raise InputError(
                f"{options.contaminants}: none of its contaminants ({examples(sorted(listed))}) is among the "
                f"proteins ({examples(data.proteins)}). Map them with the setting 'identifiers'."
            )
        data = _drop_preys(data, found, "contaminants")
    if options.max_frequency < 1:
        sticky = data.frequencies / max(len(data), 1) > options.max_frequency
        data = _drop_preys(
            data, sticky, f"proteins that are in more than {options.max_frequency:.1%} of the purifications"
        )
    return data


def _drop_preys(data: Purifications, dropped: Array, reason: str) -> Purifications:
    note = f"Dropped {dropped.sum():,} {reason}, except as baits: {examples(data.proteins[dropped], 20) or 'none'}."
    return data.keep_cells(~dropped[data.members]).noting(note)


def _split_off_controls(data: Purifications, names: list[str]) -> Purifications:
    labels = [
        (name_key(run), name_key(data.proteins[bait]) if bait >= 0 else "")
        for run, bait in zip(data.runs, data.baits, strict=True)
    ]
    keys = {name_key(name) for name in names} - {""}
    if unknown := keys.difference(*labels):
        raise InputError(f"controls: there is no bait or run named {examples(sorted(unknown))}.")
    is_control = np.array([not keys.isdisjoint(label) for label in labels], bool)
    controls = replace(data.take(np.flatnonzero(is_control)), controls=None)
    return replace(
        data.take(np.flatnonzero(~is_control)), controls=pool([controls, *filter(None, [data.controls])])
    )


def _contaminants(options: ReadOptions, identifiers: Identifiers | None) -> set[str]:
    source = open_source(options.contaminants or "")
    table = next((each for each in candidate_tables(source) if crapome.is_repository(each, options)), None)
    if table and (controls := crapome.read_repository(table, options).controls):
        names = list(controls.proteins[controls.frequencies / len(controls) >= options.contaminant_share])
    else:
        names = [name for row in read_lists(source).rows for name in row if name]
    return set(map(name_key, identifiers.mapping(names)[0].values() if identifiers else names))


def _merge_replicates(data: Purifications, policy: str) -> Purifications:
    """One purification for each bait, with the preys of any of its runs, or of more than half."""
    groups = np.where(data.baits >= 0, data.baits, len(data.proteins) + np.arange(len(data)))
    cell_groups = groups[owners_of(data.offsets)].astype(np.int64)
    _, cells, votes = np.unique(
        cell_groups * len(data.proteins) + data.members, return_inverse=True, return_counts=True
    )
    kept = (2 * votes[cells] > np.bincount(groups)[cell_groups]) | (policy == "union")
    runs = np.where(data.baits >= 0, np.append(data.proteins, "")[data.baits], data.runs)
    merged = Purifications.from_frame(replace(data, runs=runs).to_frame()[kept])
    note = f"Replicates by {policy}: {len(data):,} runs became {len(merged):,} purifications."
    return replace(merged, controls=data.controls, notes=(*data.notes, note))
