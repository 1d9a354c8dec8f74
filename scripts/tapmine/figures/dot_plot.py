"""Baits against their hits, with a bait's conditions side by side."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from scipy.cluster.hierarchy import leaves_list, linkage

from tapmine.figures.hits import Genes, has_enrichment, label_of, of_baits, with_hits
from tapmine.figures.style import COLOURS, blank_figure, literal, new_figure
from tapmine.runtime.rates import HIT_FDR

MOST_COLUMNS = 24
MOST_PREYS = 40
_CELL = 0.17  # inches
_FULL_DOT = 85  # square points
_SHADES = LinearSegmentedColormap.from_list("shades", ["#EEF4F9", "#56B4E9", "#0072B2", "#06294A"])
_FAINT = "#C4C9CE"
_BAIT: dict[str, Any] = {"ls": "", "marker": "s", "ms": 5, "color": COLOURS[2]}


def dot_table(
    interactions: pd.DataFrame,
    baits: str | Sequence[str] | None = None,
    max_fdr: float = HIT_FDR,
    genes: Genes = None,
    most_preys: int = MOST_PREYS,
) -> pd.DataFrame:
    """The rows that `draw_dot_plot` shows. The baits take turns to add their strongest hits."""
    table = of_baits(with_hits(interactions, max_fdr), baits, MOST_COLUMNS, genes)
    hits = table[table["hit"]]
    if has_enrichment(table):
        hits = hits.sort_values("log2_enrichment", ascending=False, kind="stable")
    turns = np.argsort(hits.groupby(["bait", "condition"]).cumcount().to_numpy(), kind="stable")
    return table[table["protein"].isin(hits["protein"].iloc[turns].unique()[:most_preys])]


def draw_dot_plot(
    interactions: pd.DataFrame,
    baits: str | Sequence[str] | None = None,
    *,
    max_fdr: float = HIT_FDR,
    genes: Genes = None,
    title: str = "",
    most_preys: int = MOST_PREYS,
) -> Figure:
    """From the table of `score_interactions`. By default, of the best baits.

    Colour is the enrichment, or without quantities the probability. Area is the share of the bait's runs that
    found the prey. A hit has a black ring.
    """
    table = dot_table(interactions, baits, max_fdr, genes, most_preys)
    if table.empty:
        return blank_figure(title, f"No interaction passes an FDR of {100 * max_fdr:g}%.")
    value = "log2_enrichment" if has_enrichment(table) else "probability"
    grid = _ordered(table.pivot(index="protein", columns=["bait", "condition"], values=value))
    labels = [
        [literal(label_of(bait, genes, condition)) for bait, condition in grid.columns],
        [literal(label_of(protein, genes)) for protein in grid.index],
    ]
    places = [
        grid.columns.get_indexer(pd.MultiIndex.from_frame(table[["bait", "condition"]])),
        grid.index.get_indexer(table["protein"]),
    ]
    own = grid.index.get_indexer(grid.columns.get_level_values("bait"))
    selves = [np.flatnonzero(own >= 0), own[own >= 0]]
    hits = interactions[interactions["bait"].isin(table["bait"]) & (interactions["fdr"] <= max_fdr)]
    roles = [
        _part("Bait", table["bait"].nunique(), interactions["bait"].nunique()),
        _part("Prey", len(grid), hits["protein"].nunique(), " hits"),
    ]
    if len(grid.columns) <= 8:  # a few baits read better as rows
        labels, places, selves, roles = labels[::-1], places[::-1], selves[::-1], roles[::-1]

    figure, panel = _grid_figure(title, labels, roles)
    panel.plot(*selves, **_BAIT)
    dots = panel.scatter(
        *places,
        _FULL_DOT * table["runs_seen"] / table["runs"],
        table[value].fillna(0),
        cmap=_SHADES,
        vmin=0,
        vmax=max(1, table[value].max()),
        edgecolors=np.where(table["hit"], "black", _FAINT),
        linewidths=0.8,
    )
    scale = "Probability" if value == "probability" else "Enrichment (log₂)"
    _add_keys(figure, dots, scale, max_fdr, bool((table["runs"] > 1).any()))
    return figure


def _part(role: str, shown: int, total: int, noun: str = "") -> str:
    return f"{role} ({shown} of {total:,}{noun})" if shown < total else role


def _ordered(grid: pd.DataFrame) -> pd.DataFrame:
    """Similar baits together, and each prey at the bait where it is strongest."""
    profiles = grid.fillna(0).clip(lower=0).T.groupby(level=0).max() + 1e-9
    order = leaves_list(linkage(profiles, "average", "cosine")) if len(profiles) > 1 else [0]
    profiles = profiles.iloc[order]
    columns = sorted(grid.columns, key=lambda column: (profiles.index.get_loc(column[0]), column[1]))
    values = profiles.to_numpy()
    return grid.iloc[np.lexsort((-values.max(axis=0), values.argmax(axis=0)))][columns]


def _grid_figure(title: str, labels: list[list[str]], roles: list[str]) -> tuple[Figure, Any]:
    """Cells keep their size, and the figure grows around them."""
    figure, (panel,) = new_figure(title, [""])
    across, down = labels
    margins = [0.07 * max(map(len, each)) for each in (down, across)]
    figure.set_size_inches(
        max(6.0, _CELL * len(across) + margins[0] + 0.7),
        _CELL * len(down) + margins[1] + 1.3 + 0.3 * bool(title),
    )
    figure.set_layout_engine(
        "constrained", rect=(0, 0.65 / figure.get_figheight(), 1, 1 - 0.65 / figure.get_figheight())
    )
    panel.set_xticks(range(len(across)), across, rotation=90, fontsize=7.5)
    panel.set_yticks(range(len(down)), down, fontsize=7.5)
    panel.set(xlim=(-0.6, len(across) - 0.4), ylim=(len(down) - 0.4, -0.6), xlabel=roles[0], ylabel=roles[1])
    panel.set_aspect("equal")
    panel.tick_params(length=0)
    panel.spines[:].set_visible(False)
    return figure, panel


def _add_keys(figure: Figure, dots: Any, scale: str, max_fdr: float, has_replicates: bool) -> None:
    width, height = figure.get_size_inches()
    bar = figure.add_axes((0.5 - 2.7 / width, 0.42 / height, 1.5 / width, 0.1 / height))
    figure.colorbar(dots, bar, orientation="horizontal").set_label(scale, fontsize=8)
    bar.tick_params(labelsize=7.5)
    keys = {f"FDR ≤ {100 * max_fdr:g}%": (1.0, "black"), "Not a hit": (1.0, _FAINT)}
    if has_replicates:
        keys |= {"In every run": (1.0, "grey"), "In a third of the runs": (1 / 3, "grey")}
    handles = [
        Line2D([], [], ls="", marker="o", ms=(_FULL_DOT * share) ** 0.5, mfc="white", mec=ring)
        for share, ring in keys.values()
    ]
    figure.legend(
        [*handles, Line2D([], [], **_BAIT)],
        [*keys, "Bait"],
        loc="lower left",
        bbox_to_anchor=(0.5 - 1.0 / width, 0.08 / height),
        ncols=3,
        columnspacing=0.8,
        handletextpad=0.2,
    )
