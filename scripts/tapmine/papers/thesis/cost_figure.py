"""Accuracy against running time."""

import pandas as pd
from matplotlib.figure import Figure

from tapmine.figures.curves import footnote
from tapmine.figures.labels import Label, place_labels
from tapmine.figures.style import look, new_figure, shared_legend
from tapmine.methods import method_label


def draw_accuracy_and_time(table: pd.DataFrame, title: str) -> Figure:
    """Every point of every sweep. Each method's most accurate setting is filled and named."""
    references = list(table["reference"].unique())
    figure, panels = new_figure(title, references, size=(5.2, 4.4))
    labels: list[list[Label]] = [[] for _ in panels]
    for panel, reference, marks in zip(panels, references, labels, strict=True):
        finished = table[table["reference"] == reference].dropna(subset="pair_f1")
        for index, (method, points) in enumerate(finished.groupby("method", sort=False)):
            style, best = look(index) | {"linestyle": "None"}, points.loc[points["pair_f1"].idxmax()]
            panel.plot(points["seconds"], points["pair_f1"], markerfacecolor="none", **style)
            panel.plot(best["seconds"], best["pair_f1"], markersize=7, label=method_label(method), **style)
            text = ", ".join(filter(None, (best["curve"], best["mark"])))
            marks.append(Label(best["seconds"], best["pair_f1"], text, style["color"]))
        panel.set(
            xscale="log", xlabel="Seconds of mining", ylabel="Pair F1", ylim=(0, 1.15 * panel.get_ylim()[1])
        )
    shared_legend(
        figure, f"One point for each setting; the best of each method is filled.\n{footnote(table, figure)}"
    )
    for panel, marks in zip(panels, labels, strict=True):
        place_labels(panel, marks)
    return figure
