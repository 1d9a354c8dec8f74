"""What each result's `plot` method draws."""

import io
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from tapmine.data.complexes import Complexes
from tapmine.data.itemsets import Itemsets
from tapmine.data.pairs import ScoredPairs
from tapmine.data.purifications import Purifications
from tapmine.errors import InputError, counted
from tapmine.figures.complexes import draw_complexes
from tapmine.figures.dot_plot import draw_dot_plot
from tapmine.figures.enrichment import draw_enrichment
from tapmine.figures.hits import label_of
from tapmine.figures.style import COLOURS, blank_figure, literal, new_figure

MOST_NAMES = 40  # along an axis
_KINDS: dict[str, Any] = {"dots": draw_dot_plot, "enrichment": draw_enrichment}


def _shown(figure: Figure) -> Figure:
    """A notebook shows a plain Figure only once pyplot has been set up. This one it always shows."""

    def png() -> bytes:
        figure.savefig(picture := io.BytesIO(), format="png", dpi=110)
        return picture.getvalue()

    vars(figure)["_repr_png_"] = png
    return figure


def plot_complexes(complexes: Complexes, ranks: int | Sequence[int] | None) -> Figure:
    return _shown(draw_complexes(complexes, ranks))


def plot_pairs(pairs: ScoredPairs, baits: str | Sequence[str] | None, kind: str | None) -> Figure:
    if pairs.roles[0] != "bait":
        if baits is not None or kind is not None:
            raise InputError(
                "baits and kind are for interactions. Choose among these pairs as in pairs['A'].plot()."
            )
        return _shown(_draw_map(pairs))
    kind = kind or ("enrichment" if isinstance(baits, str) else "dots")
    if kind not in _KINDS:
        raise InputError(f"kind must be one of {', '.join(_KINDS)}, not {kind!r}.")
    return _shown(_KINDS[kind](pairs.to_frame(), baits))


def _draw_map(pairs: ScoredPairs) -> Figure:
    """The proteins of the best pairs, in the order in which they come up."""
    if not len(pairs):
        return blank_figure("", "There are no pairs.")
    codes = list(dict.fromkeys(np.column_stack([pairs.first, pairs.second]).ravel().tolist()))[:MOST_NAMES]
    place = np.full(len(pairs.proteins), len(codes))  # the others fall in a last row and column
    place[codes] = range(len(codes))
    grid = np.zeros((len(codes) + 1,) * 2)
    np.fmax.at(grid, (place[pairs.first], place[pairs.second]), pairs.columns["probability"])
    figure, (panel,) = new_figure("", ["The proteins of the best pairs"], size=(6.8, 5.2))
    cells = panel.imshow(np.maximum(grid, grid.T)[:-1, :-1], cmap="Blues", vmin=0, vmax=1)
    names = [literal(label_of(name)) for name in pairs.proteins[codes]]
    panel.set_xticks(range(len(names)), names, rotation=90, fontsize=7.5)
    panel.set_yticks(range(len(names)), names, fontsize=7.5)
    panel.grid(False)
    figure.colorbar(cells, label="Probability of sharing a complex", shrink=0.5)
    return figure


def plot_sizes(sets: Itemsets) -> Figure:
    figure, (panel,) = new_figure("", [counted(len(sets), "set")], size=(4.6, 2.6))
    panel.bar(*np.unique(sets.as_found().sizes, return_counts=True), color=COLOURS[1])
    panel.set(xlabel="Members", ylabel="Sets")
    for axis in (panel.xaxis, panel.yaxis):
        axis.set_major_locator(MaxNLocator(integer=True))
    return _shown(figure)


def plot_runs(data: Purifications) -> Figure:
    parts = {"Purifications": data} | ({"Controls": data.controls} if data.controls else {})
    figure, (panel,) = new_figure("", [""], size=(4.6, 3.0))
    names: list[str] = []
    for (label, part), colour in zip(parts.items(), (COLOURS[1], COLOURS[-1]), strict=False):
        places = len(names) + np.arange(len(part))
        panel.plot(places, part.sizes, "o", color=colour, label=label)
        names += part.runs.tolist()
    if len(names) <= MOST_NAMES:
        panel.set_xticks(range(len(names)), [literal(label_of(name)) for name in names], rotation=90)
    panel.set(xlabel="Run", ylabel="Proteins found", ylim=(0, 1.1 * panel.get_ylim()[1]))
    figure.legend(loc="outside upper right", ncols=2)
    return _shown(figure)
