"""Puts runs together: those of several files into one screen, and replicates into one purification."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tapmine.data.names import code_names
from tapmine.data.purifications import LABELS, MEASURES, QUANTITIES, Purifications
from tapmine.errors import InputError, counted, examples
from tapmine.runtime.arrays import Array, offsets_of, owners_of


def pool(parts: Sequence[Purifications]) -> Purifications:
    """Each part is a screen of its own, named by its position. Its runs become `1:run`, `2:run`."""
    if len(parts) == 1:
        return parts[0]
    return concatenate([_numbered(part, str(number)) for number, part in enumerate(parts, 1)])


def _numbered(part: Purifications, number: str) -> Purifications:
    screens = np.array([f"{number}:{own}" if own else number for own in part.label("screen")], object)
    return replace(
        part,
        runs=f"{number}:" + part.runs,
        labels={**part.labels, "screen": screens},
        controls=part.controls and _numbered(part.controls, number),
    )


def concatenate(parts: Sequence[Purifications]) -> Purifications:
    """The runs of all parts, as they are."""
    proteins, codes, notes = code_names(
        np.concatenate([part.proteins for part in parts]),
        np.concatenate([part.frequencies for part in parts]),
    )
    starts = offsets_of(np.array([len(part.proteins) for part in parts]))
    recoded = [
        (np.append(each, -1), part) for each, part in zip(np.split(codes, starts[1:-1]), parts, strict=True)
    ]
    data = Purifications.from_cells(
        proteins,
        np.concatenate([part.runs for part in parts]),
        np.concatenate([new[part.baits] for new, part in recoded]),
        owners_of(offsets_of(np.concatenate([part.sizes for part in parts]))),
        np.concatenate([new[part.members] for new, part in recoded]),
        {name: np.concatenate([part.measure(name) for part in parts]) for name in MEASURES},
        {name: np.concatenate([part.label(name) for part in parts]) for name in LABELS},
    )
    controls = [part.controls for part in parts if part.controls]
    notes = [*(note for part in parts for note in part.notes), *notes]
    return replace(
        data, controls=concatenate(controls) if controls else None, notes=tuple(dict.fromkeys(notes))
    )


def merge_replicates(data: Purifications, policy: str) -> Purifications:
    """One purification for each bait and condition, with the preys of any of its runs, or of more than half.

    A prey keeps its highest confidence and its mean quantities.
    """
    if not len(data.bait_names):
        raise InputError("replicates was given, but these purifications have no baits.")
    # The merged purifications are in the order of their first runs.
    firsts, groups = np.unique(np.unique(data.groups, return_index=True)[1][data.groups], return_inverse=True)
    sizes, owners = np.bincount(groups), groups[owners_of(data.offsets)]
    _, cells, votes = np.unique(
        owners * len(data.proteins) + data.members, return_inverse=True, return_counts=True
    )

    measures = dict(data.measures)
    for name in measures.keys() & QUANTITIES:
        # A run without the prey counted no spectra, whereas its intensity there is unknown.
        runs = sizes[owners] if name == "count" else np.bincount(cells, ~np.isnan(measures[name]))[cells]
        means = np.bincount(cells, np.nan_to_num(measures[name]))[cells] / np.maximum(runs, 1)
        in_every_run = np.bincount(groups, _is_measured(data, name)) == sizes
        measures[name] = np.where(in_every_run[owners] & (means != 0), means, np.nan)

    screens: list[set[str]] = [set() for _ in firsts]
    for group, screen in zip(groups, data.label("screen"), strict=True):
        screens[group].add(screen)
    baits, conditions = data.run_baits[firsts], data.label("condition")[firsts]
    labels = {
        "condition": conditions,
        "screen": np.array(["+".join(sorted(each)) for each in screens], object),
    }
    names = np.where(
        baits == "", data.runs[firsts], np.where(conditions == "", baits, conditions + ":" + baits)
    )
    merged = Purifications.from_cells(
        data.proteins, names, data.baits[firsts], owners, data.members, measures, labels
    )

    notes = [
        f"Replicates by {policy}: {counted(len(data), 'run')} became {counted(len(merged), 'purification')}."
    ]
    if policy == "majority":
        merged = merged.keep_cells(2 * votes > np.repeat(sizes, merged.sizes))
        if len(single := names[(sizes == 1) & (baits != "")]):
            notes.append(
                f"{counted(len(single), 'bait has', 'baits have')} only one run, so no vote dropped a prey: "
                f"{examples(single, 20)}."
            )
    return replace(merged, controls=data.controls, notes=(*data.notes, *notes))


def _is_measured(data: Purifications, name: str) -> Array:
    """For each run, whether its screen has this measure."""
    screens = np.unique(data.label("screen"), return_inverse=True)[1]
    return np.isin(screens, screens[owners_of(data.offsets)[~np.isnan(data.measures[name])]])
