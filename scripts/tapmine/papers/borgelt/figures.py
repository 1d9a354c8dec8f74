"""Figures 5 to 8 of Borgelt et al.: time against minimum support."""

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from tapmine.figures.style import look, new_figure, shared_legend

# One algorithm has one colour in both programs.
_LOOKS = {
    "auto": 0,
    "ista": 1,
    "carpenter-table": 2,
    "carpenter": 2,
    "carpenter-list": 5,
    "enumeration": 3,
    "eclat": 3,
    "fpgrowth": 4,
}


def draw_runtimes(table: pd.DataFrame) -> Figure:
    figure, (panel,) = new_figure(
        "Closed sets: running time on one thread", [table["data"][0]], size=(7.2, 4.6)
    )
    limit = table["time_limit"][0]
    for (program, algorithm), points in table.groupby(["program", "algorithm"], sort=False):
        style = look(_LOOKS[algorithm]) | (
            {"linestyle": "--", "markerfacecolor": "white"} if program == "pyfim" else {}
        )
        finished = points.dropna(subset="seconds")
        panel.plot(finished["min_support"], finished["seconds"], label=f"{program} {algorithm}", **style)
        for support in points.loc[points["seconds"].isna() & (points["status"] != "not run"), "min_support"]:
            last = finished.tail(1)
            panel.plot(
                [*last["min_support"], support],
                [*last["seconds"], limit],
                ":",
                color=style["color"],
                linewidth=0.8,
            )
            panel.plot(support, limit, "x", color=style["color"], markersize=8)
    panel.axhline(limit, color="grey", linewidth=0.6)
    panel.set(xlabel="Minimum support", ylabel="Seconds", yscale="log")
    panel.xaxis.set_major_locator(MaxNLocator(integer=True))
    shared_legend(
        figure, f"×: stopped at the limit of {limit:g} s or of size, and not run at lower supports."
    )
    return figure
