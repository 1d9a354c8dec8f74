"""Complexes as rings of their members."""

import textwrap
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from tapmine.data.complexes import Complexes
from tapmine.errors import InputError, counted
from tapmine.figures.hits import Genes, label_of
from tapmine.figures.style import COLOURS, blank_figure, literal, new_figure

MOST_COMPLEXES = 9
_MOST_MEMBERS = 48
_LIKELY = 0.5


def member_table(complexes: Complexes, ranks: int | Sequence[int] | None = None) -> pd.DataFrame:
    """The members of the complexes that `draw_complexes` shows."""
    chosen = np.arange(min(len(complexes), MOST_COMPLEXES)) + 1 if ranks is None else np.atleast_1d(ranks)
    if ((chosen < 1) | (chosen > len(complexes))).any():
        raise InputError(
            f"Ranks start at 1, and the list has {counted(len(complexes), 'complex', 'complexes')}."
        )
    members = complexes.members_frame()
    return members[members["complex"].isin(chosen)]


def draw_complexes(
    complexes: Complexes, ranks: int | Sequence[int] | None = None, *, genes: Genes = None, title: str = ""
) -> Figure:
    """A panel for each of these ranks, which start at 1. By default, for the best complexes."""
    table = member_table(complexes, ranks)
    if table.empty:
        return blank_figure(title, "No complex was found.")
    groups = dict(list(table.groupby("complex")))
    figure, panels = new_figure(title, [""] * len(groups), 2 if len(groups) == 4 else 3, (3.0, 3.5))
    if len(panels) == 1:
        figure.set_size_inches(4.2, 5.2)
    figure.set_layout_engine("constrained", h_pad=0.1)
    pairs = complexes.pairs.to_frame() if complexes.pairs else None
    for panel, (rank, members) in zip(panels, groups.items(), strict=True):
        panel.set_title("")
        panel.set_title(literal(_heading(complexes, rank)), loc="center", fontsize=8.5)
        _draw_ring(panel, members.head(_MOST_MEMBERS), pairs, genes)
    keys = {
        "Bait": _mark("s", COLOURS[1], True),
        "Prey": _mark("o", COLOURS[1], True),
        f"Probability below {_LIKELY}": _mark("o", COLOURS[1], False),
        f"Pair, probability ≥ {_LIKELY}": {"color": "#9AA3AB", "linewidth": 0.8},
    }
    if "status" in table and (table["status"] == "new").any():
        keys["New to the known complex"] = _mark("o", COLOURS[2], True)
    handles = [Line2D([], [], **style) for style in keys.values()]
    figure.legend(handles, keys, loc="outside lower center", ncols=2 if len(panels) == 1 else 5)
    return figure


def _heading(complexes: Complexes, rank: int) -> str:
    row, size = (
        {name: values[rank - 1] for name, values in complexes.columns.items()},
        complexes.sizes[rank - 1],
    )
    name = ", ".join(filter(None, (row.get("match"), row.get("condition"))))
    shown = f"{_MOST_MEMBERS} of " if size > _MOST_MEMBERS else ""
    first = textwrap.shorten(f"Complex {rank}: {name}" if name else f"Complex {rank}", 40, placeholder="…")
    return f"{first}\n{shown}{size} members, probability {row['probability']:.2f}"


def _mark(shape: str, colour: str, is_filled: bool) -> dict[str, Any]:
    return {"ls": "", "marker": shape, "ms": 6.5, "mec": colour, "mfc": colour if is_filled else "white"}


def _draw_ring(panel: Any, members: pd.DataFrame, pairs: pd.DataFrame | None, genes: Genes) -> None:
    angles = np.pi - 2 * np.pi * np.arange(len(members)) / len(members)
    radius = min(1, 0.45 + 0.045 * len(members))
    places = dict(
        zip(members["protein"], radius * np.column_stack([np.cos(angles), np.sin(angles)]), strict=True)
    )
    if pairs is not None:
        within = pairs["protein_a"].isin(places) & pairs["protein_b"].isin(places)
        if "condition" in members and "condition" in pairs:
            within &= pairs["condition"] == members["condition"].iloc[0]
        ties = pairs.loc[within & (pairs["probability"] >= _LIKELY), ["protein_a", "protein_b"]]
        lines = [(places[first], places[second]) for first, second in ties.itertuples(index=False)]
        panel.add_collection(LineCollection(lines, colors="#9AA3AB", linewidths=min(0.8, 5 / len(members))))
    for member, angle in zip(members.to_dict("records"), angles, strict=True):
        place, is_left = places[member["protein"]], np.cos(angle) < -1e-9
        colour = COLOURS[2 if member.get("status") == "new" else 1]
        panel.plot(
            *place, **_mark("s" if member.get("as_bait") else "o", colour, member["probability"] >= _LIKELY)
        )
        panel.text(
            *place * (1 + 0.12 / radius),
            literal(label_of(member["protein"], genes)),
            fontsize=7.5 if len(members) <= 30 else 6.5,
            rotation=np.degrees(angle) + 180 * is_left,
            rotation_mode="anchor",
            ha="right" if is_left else "left",
            va="center",
            in_layout=False,
        )
    panel.set(xlim=(-1.8, 1.8), ylim=(-1.8, 1.8), aspect="equal", anchor="N")
    panel.set_axis_off()
