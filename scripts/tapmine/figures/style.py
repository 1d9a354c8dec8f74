"""One look for all figures, and how they are saved."""

import string
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import matplotlib
import pandas as pd
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from tapmine.formats.writing import write_table
from tapmine.runtime.outputs import whole

# Okabe and Ito's colours, which stay distinct under colour blindness. Markers differ as well.
COLOURS = ("#000000", "#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#777777")
MARKERS = "osD^vPX*<>"
_METADATA: dict[str, dict[str, None]] = {".png": {}, ".pdf": {"CreationDate": None}}
_STYLE: dict[Any, Any] = {
    "font.size": 9,
    "axes.titlesize": 10,
    "axes.titlelocation": "left",
    "axes.titley": 1.0,  # or every drawing searches for room above the ticks
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": "#EBEBEB",
    "legend.frameon": False,
    "legend.fontsize": 8,
    "lines.markersize": 4,
    "lines.linewidth": 1.2,
    "figure.titlesize": 11,
    "pdf.fonttype": 42,
}


def literal(text: str) -> str:
    """Text that Matplotlib will not take for a formula."""
    return text.replace("$", r"\$")


def look(index: int) -> dict[str, Any]:
    return {"color": COLOURS[index % len(COLOURS)], "marker": MARKERS[index % len(MARKERS)]}


def new_figure(
    title: str, panels: list[str], columns: int = 3, size: tuple[float, float] = (4.6, 4.2)
) -> tuple[Figure, list[Any]]:
    """A figure with lettered panels, each of this size in inches."""
    matplotlib.rcParams.update(_STYLE)
    columns = min(columns, len(panels))
    rows = -(-len(panels) // columns)
    figure = Figure((max(size[0] * columns, 6.8), size[1] * rows + 0.8), layout="constrained")
    FigureCanvasAgg(figure)  # one renderer measures all text
    figure.suptitle(literal(title))
    axes = [figure.add_subplot(rows, columns, index + 1) for index in range(len(panels))]
    for panel, letter, name in zip(axes, string.ascii_lowercase * len(panels), panels, strict=False):
        panel.set_title(literal(f"({letter}) {name}" if len(panels) > 1 else name))
    return figure, axes


def blank_figure(title: str, reason: str) -> Figure:
    """Says why there is nothing to draw."""
    figure, (panel,) = new_figure(title, [""], size=(4.6, 0.8))
    panel.text(0.5, 0.5, literal(reason), ha="center", va="center")
    panel.set_axis_off()
    return figure


def shared_legend(figure: Figure, title: str | None = None) -> None:
    """One legend below all panels."""
    entries: dict[str, Any] = {}
    for panel in figure.axes:
        handles, labels = panel.get_legend_handles_labels()
        entries |= dict(zip(labels, handles, strict=True))
    longest = max(map(len, entries), default=1)
    columns = max(1, int(figure.get_figwidth() / (0.062 * longest + 0.6)))
    figure.legend(
        entries.values(), entries, loc="outside lower center", ncols=columns, title=title, title_fontsize=8
    )


def fix_layout(figure: Figure) -> None:
    """Place the panels for good. Otherwise each saving does so again, in a drawing of its own."""
    if engine := figure.get_layout_engine():
        engine.execute(figure)
    figure.set_layout_engine(None)


def save_figure(figure: Figure, table: pd.DataFrame, files: Iterable[Path]) -> None:
    """Each PNG or PDF gets the picture, without a date so that reruns give the same bytes. Others get the table."""
    fix_layout(figure)
    for file in files:
        if file.suffix in _METADATA:
            with whole(file) as partial:
                figure.savefig(partial, format=file.suffix[1:], dpi=200, metadata=_METADATA[file.suffix])
        else:
            write_table(table, file)
