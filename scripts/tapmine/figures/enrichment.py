"""Each bait's preys: score against enrichment, with the hits named."""

from collections.abc import Sequence
from typing import Any

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import NullFormatter, StrMethodFormatter

from tapmine.figures.hits import Genes, has_enrichment, label_of, of_baits, with_hits
from tapmine.figures.labels import Label, place_labels
from tapmine.figures.style import COLOURS, blank_figure, new_figure, shared_legend
from tapmine.runtime.rates import HIT_FDR

MOST_PANELS = 9


def enrichment_table(
    interactions: pd.DataFrame,
    baits: str | Sequence[str] | None = None,
    max_fdr: float = HIT_FDR,
    genes: Genes = None,
) -> pd.DataFrame:
    """The rows that `draw_enrichment` shows."""
    return of_baits(with_hits(interactions, max_fdr), baits, MOST_PANELS, genes).dropna(subset="score")


def draw_enrichment(
    interactions: pd.DataFrame,
    baits: str | Sequence[str] | None = None,
    *,
    max_fdr: float = HIT_FDR,
    genes: Genes = None,
    title: str = "",
) -> Figure:
    """A panel for each bait and condition, from the table of `score_interactions`. By default, of the best baits.

    Without quantities, a prey's score is drawn against the number of baits that found it.
    """
    table = enrichment_table(interactions, baits, max_fdr, genes)
    if table.empty:
        return blank_figure(title, "No interaction has a score.")
    groups = dict(list(table.groupby(["bait", "condition"])))
    names = [label_of(bait, genes, condition) for bait, condition in groups]
    figure, panels = new_figure(
        title, names, 2 if len(names) == 4 else 3, (3.6, 4.2 if len(names) <= 3 else 3.0)
    )
    if len(panels) == 1:
        figure.set_size_inches(4.8, 4.4)
    most = 20 if len(panels) <= 4 else 12
    labels = [_draw(*each, max_fdr, genes, most) for each in zip(panels, groups.values(), strict=True)]
    shared_legend(figure)
    for panel, marks in zip(panels, labels, strict=True):
        place_labels(panel, marks)
    return figure


def _draw(panel: Any, rows: pd.DataFrame, max_fdr: float, genes: Genes, most: int) -> list[Label]:
    across = "log2_enrichment" if has_enrichment(rows) else "baits_seen"
    rows = rows.dropna(subset=across)
    hits, others = rows[rows["hit"]], rows[~rows["hit"]]
    panel.scatter(others[across], others["score"], 8, "#B5BBC1", linewidths=0, label="Other preys")
    name = f"Hits (FDR ≤ {100 * max_fdr:g}%)"
    panel.scatter(hits[across], hits["score"], 14, COLOURS[1], linewidths=0, label=name)
    panel.set(xlabel="Enrichment over background (log₂)", ylabel="Score")
    if across == "baits_seen":
        panel.set(
            xscale="log", xlabel="Baits that found the prey", xlim=(0.6, max(12, 2 * rows[across].max()))
        )
        panel.xaxis.set(major_formatter=StrMethodFormatter("{x:g}"), minor_formatter=NullFormatter())
    panel.margins(0.1)
    # The other hits get empty labels, which keep their dots uncovered.
    prominence = hits["score"] + (hits[across] if across == "log2_enrichment" else 0)
    ranked = hits.loc[
        prominence.sort_values(ascending=False, kind="stable").index, [across, "score", "protein"]
    ]
    return [
        Label(x, y, label_of(protein, genes) if rank < most else "", COLOURS[0])
        for rank, (x, y, protein) in enumerate(ranked.itertuples(index=False))
    ]
