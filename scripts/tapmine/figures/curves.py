"""Sensitivity against precision, over sweeps of settings."""

import textwrap

import pandas as pd
from matplotlib.figure import Figure

from tapmine.figures.labels import Label, place_labels
from tapmine.figures.style import literal, look, new_figure, shared_legend
from tapmine.methods import method_label
from tapmine.settings import SETTINGS

_LINE_STYLES = ("-", "--", ":", "-.")


def draw_curves(scores: pd.DataFrame, title: str) -> Figure:
    """A panel for each reference, and a curve for each method and combination of its outer settings."""
    scores = scores.reindex(
        columns=scores.columns.union(["pair_sensitivity", "pair_precision", "predicted_pairs"])
    )
    references = list(scores["reference"].unique())
    figure, panels = new_figure(title, references, size=(5.2 if len(references) > 1 else 8.2, 4.8))
    methods = list(scores["method"].unique())
    curves = list(dict.fromkeys(zip(scores["method"], scores["curve"], strict=True)))
    labels: list[list[Label]] = [[] for _ in panels]
    for index, (method, curve) in enumerate(curves):
        within = [each for each in curves if each[0] == method].index((method, curve))
        # With few methods every curve has a colour; with many, a method's curves share one.
        style = look(index if len(curves) <= 7 and len(methods) <= 2 else methods.index(method))
        name = literal(", ".join(filter(None, (method_label(method), curve))))
        for panel, reference, marks in zip(panels, references, labels, strict=True):
            points = scores[
                (scores["reference"] == reference) & (scores["method"] == method) & (scores["curve"] == curve)
            ]
            points = points[points["predicted_pairs"] > 0]
            x, y = points["pair_sensitivity"], points["pair_precision"]
            line = _LINE_STYLES[within % 4] if len(points) > 1 else "None"
            panel.plot(
                x,
                y,
                label=name,
                linestyle=line,
                markersize=4 if len(points) > 1 else 7,
                clip_on=False,
                in_layout=False,  # or a curve with no points squeezes the panel
                **style,
            )
            marks += [Label(*point, style["color"]) for point in zip(x, y, points["mark"], strict=True)]
    for panel in panels:
        panel.set(
            xlabel="Sensitivity (share of reference pairs found)",
            ylabel="Precision (share of predicted pairs that are true)",
        )
        panel.set(xlim=(0, min(1, max(0.05, panel.get_xlim()[1] * 1.05))), ylim=(0, 1.04))
    shared_legend(figure, footnote(scores, figure))
    for panel, marks in zip(panels, labels, strict=True):
        place_labels(panel, marks)
    return figure


def footnote(scores: pd.DataFrame, figure: Figure) -> str:
    """What the symbols stand for, and which points are missing and why."""
    used = set((scores["curve"] + ", " + scores["mark"]).str.findall(r"([^\s,=]+)=").explode())
    lines = [
        "; ".join(
            f"{each.symbol}: {name.replace('_', ' ')}"
            for name, each in SETTINGS.items()
            if each.symbol in used
        )
    ]
    reasons = {
        "Past a limit": scores["predicted_pairs"].isna(),
        "No judged pairs": scores["predicted_pairs"] == 0,
    }
    for reason, missing in reasons.items():
        points = scores[missing].groupby(["method", "curve"], sort=False)["mark"].unique()
        names = [f"{method} {curve} {' '.join(marks)}" for (method, curve), marks in points.items()]
        if names:
            lines.append(f"{reason}, so not drawn: {'; '.join(' '.join(name.split()) for name in names)}")
    width = int(figure.get_figwidth() * 15)
    return literal("\n".join(textwrap.fill(line, width) for line in lines if line))
