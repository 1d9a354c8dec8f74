"""Draws a dataset's interactions and complexes."""

from pathlib import Path

from tapmine.figures.complexes import draw_complexes, member_table
from tapmine.figures.dot_plot import dot_table, draw_dot_plot
from tapmine.figures.enrichment import draw_enrichment, enrichment_table
from tapmine.figures.style import save_figure
from tapmine.formats.aliases import read_aliases
from tapmine.pipeline.tables import read_complexes, read_table
from tapmine.settings import Settings


def plot_results(
    interactions: Path,
    complexes: Path,
    members: Path,
    pairs: Path,
    dot_plot: list[Path],
    enrichment: list[Path],
    rings: list[Path],
    judging: Settings,
    title: str,
) -> None:
    table, found = read_table(interactions), read_complexes(complexes, members, pairs)
    proteins = {*table["bait"], *table["protein"], *found.proteins}
    genes = read_aliases(
        proteins, judging["identifiers"], judging["references"].values(), judging.get("organism")
    ).genes
    save_figure(draw_dot_plot(table, genes=genes, title=title), dot_table(table), dot_plot)
    save_figure(draw_enrichment(table, genes=genes, title=title), enrichment_table(table), enrichment)
    save_figure(draw_complexes(found, genes=genes, title=title), member_table(found), rings)
