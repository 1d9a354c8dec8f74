"""Times the miners for the `runtimes` target."""

from pathlib import Path

from tapmine.figures.style import save_figure
from tapmine.papers.borgelt.figures import draw_runtimes
from tapmine.papers.borgelt.runtimes import measure_runtimes


def time_miners(
    figure: list[Path], originals: list[str], name: str, supports: list[int], time_limit: float
) -> None:
    table = measure_runtimes(list(map(Path, originals)), name, supports, time_limit)
    save_figure(draw_runtimes(table), table, figure)
