"""The figures of interactions and complexes."""

import io

import pandas as pd
import pytest
from matplotlib.text import Text

import tapmine
from tapmine.errors import InputError
from tapmine.figures.complexes import draw_complexes
from tapmine.figures.dot_plot import draw_dot_plot
from tapmine.figures.enrichment import draw_enrichment

FORMULA = r"$\frac{$"  # as mathtext, this could not be drawn
COLUMNS = [
    "bait",
    "protein",
    "condition",
    "score",
    "probability",
    "fdr",
    "log2_enrichment",
    "runs_seen",
    "runs",
]
TABLE = pd.DataFrame(
    [
        ("A", FORMULA, "early", 9.0, 1.0, 0.0, 6.0, 3, 3),
        ("B", "Y", "early", 8.0, 1.0, 0.0, 5.0, 3, 3),
        ("A", "X", "late", 7.0, 0.9, 0.03, 4.0, 3, 3),
        ("A", "Y", "early", 2.0, 0.1, 0.25, 1.0, 1, 3),
        ("A", "sticky", "early", 1.0, 0.0, 0.4, 0.0, 3, 3),
    ],
    columns=COLUMNS,
)


def texts(figure):
    figure.savefig(io.BytesIO(), format="pdf")
    return {text.get_text().replace(r"\$", "$") for text in figure.findobj(Text)}


def test_the_dot_plot_has_a_dot_for_each_sighting_of_a_hit():
    figure = draw_dot_plot(TABLE, genes={"X": "Gene"})
    assert {FORMULA, "Gene", "Y"} <= texts(figure)
    panel = figure.axes[0]
    preys, baits = (
        [label.get_text() for label in axis.get_ticklabels()] for axis in (panel.xaxis, panel.yaxis)
    )
    assert abs(baits.index("A, early") - baits.index("A, late")) == 1
    assert "sticky" not in preys
    dots = panel.collections[0]
    drawn = {
        (baits[int(y)], preys[int(x)]): (value, area / dots.get_sizes().max(), tuple(ring[:3]) == (0, 0, 0))
        for (x, y), value, area, ring in zip(
            dots.get_offsets(), dots.get_array(), dots.get_sizes(), dots.get_edgecolors(), strict=True
        )
    }
    assert drawn["B, early", "Y"] == (5, 1, True)
    assert drawn["A, early", "Y"] == (1, pytest.approx(1 / 3), False)


def test_the_enrichment_plot_names_the_hits_of_the_chosen_bait():
    shown = texts(draw_enrichment(TABLE, "a"))
    assert {"(a) A, early", "(b) A, late", FORMULA, "X"} <= shown
    assert not {"Y", "sticky"} & shown
    assert "Baits that found the prey" in texts(draw_enrichment(TABLE.drop(columns="log2_enrichment"), "B"))
    with pytest.raises(InputError, match="No bait with preys is named Z"):
        draw_enrichment(TABLE, "Z")


def test_a_complex_shows_its_members():
    groups = [
        [FORMULA, "B", "C", "D"],
        *([f"P{group}x{member}" for member in range(4)] for group in range(20)),
    ]
    complexes = tapmine.predict_complexes([[bait, *group] for group in groups for bait in group])
    rank = next(rank for rank, members in enumerate(complexes, 1) if "B" in members)
    figure = draw_complexes(complexes, rank)
    assert set(groups[0]) <= texts(figure)
    assert len(figure.axes[0].collections[0].get_segments()) == 6
    with pytest.raises(InputError, match="Ranks start at 1"):
        draw_complexes(complexes, 0)


def test_an_empty_figure_says_why():
    assert "No interaction passes an FDR of 5%." in texts(draw_dot_plot(TABLE.tail(2)))
    assert "No interaction has a score." in texts(draw_enrichment(TABLE.head(0)))
    assert "No complex was found." in texts(draw_complexes(tapmine.predict_complexes([["A"], ["B"]])))
