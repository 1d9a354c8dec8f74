"""Places small labels beside points, where they cover nothing."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from matplotlib.path import Path
from matplotlib.transforms import Bbox

from tapmine.figures.style import fix_layout, literal

_DIRECTIONS = ((1, 1), (1, 0), (0, 1), (-1, -1), (-1, 0), (0, -1), (1, -1), (-1, 1))
_DISTANCES = (3, 11, 20)  # in points; the longer ones get a leader line


class Label(NamedTuple):
    x: float
    y: float
    text: str
    colour: str


def place_labels(panel: Any, labels: Sequence[Label]) -> None:
    """Call this last, since it fixes the layout. A label with no room is left out; the figure's table has it."""
    fix_layout(panel.figure)
    points = panel.transData.transform(np.array([(label.x, label.y) for label in labels]).reshape(-1, 2))
    scale = panel.figure.dpi / 72
    taken = [Bbox([point - 2 * scale, point + 2 * scale]) for point in points]
    lines = [
        line.get_path().transformed(line.get_transform())
        for line in panel.lines
        if line.get_linestyle() != "None"
    ]
    written: list[Bbox] = []
    inside = panel.get_window_extent().padded(4 * scale)
    for label, point in zip(labels, points, strict=True):
        if not label.text:
            continue
        probe = panel.text(0, 0, literal(label.text), fontsize=6.5)
        half = probe.get_window_extent().size / 2
        probe.remove()
        places: list[tuple[int, int, Any, Bbox, Path]] = []
        for distance in _DISTANCES:
            if any(cost <= distance for cost, *_ in places):
                break
            for direction in _DIRECTIONS:
                shift = np.array(direction) * (half + distance * scale / np.hypot(*direction))
                box = Bbox([point + shift - half, point + shift + half])
                if not box.count_overlaps(taken) and inside.count_contains(box.corners()) == 4:
                    crossings = sum(line.intersects_bbox(box, filled=False) for line in lines)
                    way = Path([point, point + shift])
                    crossings += 2 * sum(way.intersects_bbox(other, filled=False) for other in written)
                    places.append((distance + 12 * crossings, distance, shift / scale, box, way))
        if places:
            _, distance, offset, box, way = min(places, key=lambda place: place[0])
            leader = {"arrowstyle": "-", "color": label.colour, "linewidth": 0.4, "shrinkA": 0, "shrinkB": 2}
            panel.annotate(
                literal(label.text),
                (label.x, label.y),
                offset,
                textcoords="offset points",
                fontsize=6.5,
                color=label.colour,
                ha="center",
                va="center",
                arrowprops=leader if distance > _DISTANCES[0] else None,
                bbox={"pad": 0, "facecolor": "none", "edgecolor": "none"},
                in_layout=False,
            )
            taken.append(box)
            written.append(box)
            if distance > _DISTANCES[0]:
                lines.append(way)
