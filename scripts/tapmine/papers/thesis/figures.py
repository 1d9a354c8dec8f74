"""Figures 4.2 to 4.5 of the thesis."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from tapmine.figures.style import look, new_figure, shared_legend

_BLOCK_SIZE = "Side n of the true block"


def draw_chance(table: pd.DataFrame) -> Figure:
    first = table.iloc[0]
    setting = (
        f"M = {first['rows']:g}, N = {first['columns']:g}, p = {first['density']:g}, σ = {first['support']:g}"
    )
    figure, (panel,) = new_figure("Chance of an error-tolerant set in a random table", [setting])
    for index, (error, points) in enumerate(table.groupby("error")):
        panel.plot(points["size"], points["log10_chance"], label=f"ε = {error:g}", **look(index))
    panel.axhline(0, color="grey", linewidth=0.8)
    panel.set(xlabel="Items in the set, r", ylabel="log$_{10}$ of the formula's value")
    shared_legend(figure, "The formula is an expected number of sets, so it can exceed 1.")
    return figure


def draw_example_matrix(table: pd.DataFrame) -> Figure:
    rates = f"ν = {table['false_negative'][0]:g}, φ = {table['false_positive'][0]:g}"
    figure, panels = new_figure(
        "Purifications as probabilities", ["Observed, D", f"D̂ with {rates}"], size=(3.4, 2.8)
    )
    for panel, column in zip(panels, ("observed", "probability"), strict=True):
        grid = table.pivot(index="bait", columns="protein", values=column)
        panel.imshow(grid, cmap="Blues", vmin=0, vmax=1.15)
        for (row, protein), value in np.ndenumerate(grid):
            panel.text(
                protein,
                row,
                f"{value:g}",
                ha="center",
                va="center",
                color="white" if value > 0.55 else "black",
            )
        panel.set_xticks(range(len(grid.columns)), grid.columns)
        panel.set_yticks(range(len(grid)), grid.index)
        panel.set(xlabel="Protein", ylabel="Purification, by its bait")
        panel.grid(False)
    return figure


def _plot_spread(panel: Any, trials: pd.DataFrame, column: str, **style: Any) -> pd.Series:
    """The mean over repeats, in a band from the lowest to the highest."""
    spread = trials.groupby("size")[column].agg(["mean", "min", "max"])
    panel.fill_between(
        spread.index, spread["min"], spread["max"], color=style["color"], alpha=0.2, linewidth=0
    )
    panel.plot(spread["mean"], **style)
    return spread["mean"]


def _repeats_note(table: pd.DataFrame) -> str:
    return f"Means of {table['repeat'].nunique()} repeats; bands run from the lowest to the highest."


def draw_fragmentation(table: pd.DataFrame) -> Figure:
    figure, (panel,) = new_figure(
        "Noise breaks a block of ones into small squares (simulated)", [""], size=(6.8, 4.6)
    )
    for index, (noise, trials) in enumerate(table.groupby("noise")):
        style = look(index)
        means = _plot_spread(
            panel, trials, "side", label=f"p = {noise:g}", markerfacecolor="white", markersize=5, **style
        )
        by_size = trials.groupby("size")
        panel.plot(means[by_size["proven"].all()], linestyle="None", markersize=5, **style)
        panel.plot(
            by_size["bound"].first().where(lambda bound: bound > 0), color=style["color"], linestyle=":"
        )
    panel.plot([], [], color="grey", linestyle=":", label="Proposition 1's bound")
    panel.set(xlabel=_BLOCK_SIZE, ylabel="Side of the largest all-ones square", xscale="log", ylim=(0, None))
    shared_legend(
        figure,
        f"Filled: proven largest in every repeat. Open: the best found, a lower bound.\n{_repeats_note(table)}",
    )
    return figure


def draw_recovery(table: pd.DataFrame) -> Figure:
    counts = sorted(table["candidates"].unique())
    names = [
        *(f"{count} candidates a size" for count in counts),
        "Running time, one thread",
        "With n decoy columns",
    ]
    title = f"The greedy probabilistic miner on a noisy block (simulated, p = {table['noise'][0]:g})"
    figure, (*size_panels, time_panel, decoy_panel) = new_figure(title, names, columns=2, size=(4.2, 3.2))
    plain, with_decoys = table[table["decoys"] == 0], table[table["decoys"] > 0]
    for index, (count, panel) in enumerate(zip(counts, size_panels, strict=True), 1):
        style = look(index) | {"label": f"{count} candidates", "markersize": 3}
        _plot_spread(panel, plain[plain["candidates"] == count], "recovered_size", **style)
        _plot_spread(time_panel, plain[plain["candidates"] == count], "seconds", **style)
        _plot_spread(decoy_panel, with_decoys[with_decoys["candidates"] == count], "true_share", **style)
        panel.set(xlabel=_BLOCK_SIZE, ylabel="Size of the largest set")
    _plot_spread(
        decoy_panel,
        with_decoys,
        "true_share_by_count",
        color="black",
        linestyle="--",
        label="The n columns with most ones",
    )
    decoy_panel.axhline(0.5, color="grey", linestyle=":", label="Chance")
    time_panel.set(xlabel=_BLOCK_SIZE, ylabel="Seconds", yscale="log")
    decoy_panel.set(xlabel=_BLOCK_SIZE, ylabel="True share of the best set of n", ylim=(0.4, 1.03))
    shared_legend(
        figure, f"Without decoys every column is true, so size n is always reached. {_repeats_note(table)}"
    )
    return figure
