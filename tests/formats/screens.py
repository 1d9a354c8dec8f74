"""Short ways to state and compare what was read."""

import numpy as np

import tapmine


def tabs(text):
    """Lines whose cells are separated by `|` in the source of a test."""
    return text.lstrip("\n").replace("|", "\t")


def runs_of(data, measure=None):
    """Each run's proteins: as a text of names, or with their known values of a measure."""
    found = {}
    for index, run in enumerate(data.runs):
        cells = slice(*data.offsets[index : index + 2])
        names = data.proteins[data.members[cells]]
        if measure:
            values = zip(names, data.measure(measure)[cells].tolist(), strict=True)
            found[run] = {name: value for name, value in values if not np.isnan(value)}
        else:
            found[run] = " ".join(names)
    return found


def noted(data, text):
    return any(text in note for note in data.notes)


def assert_same_screen(first, second):
    assert isinstance(second, tapmine.Purifications)
    for name in ("proteins", "runs", "baits", "offsets", "members"):
        np.testing.assert_array_equal(getattr(first, name), getattr(second, name))
    np.testing.assert_equal(dict(first.measures), dict(second.measures))
    np.testing.assert_equal(dict(first.labels), dict(second.labels))
    if first.controls or second.controls:
        assert_same_screen(first.controls, second.controls)
