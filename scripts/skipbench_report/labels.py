"""Finds room for the words beside a plot's marks. Lengths are in heights of a letter."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from .chart import Point, Series
from .scales import Scale

_LETTER_WIDTH = 0.62
_MARK_RADIUS = 0.45
# A line is an obstacle as a row of squares that touch.
_LINE_WIDTH = 0.3
# A label across a line can still be read; one across a whisker, a mark or a label cannot.
_COST_OF_A_LINE, _COST_OF_A_CLASH = 1, 100


class Label(NamedTuple):
    """Centred at these shares of the two axes."""

    series: Series
    text: str
    x: float
    y: float


class _Box(NamedTuple):
    x: float
    y: float
    half_width: float = 0
    half_height: float = 0

    def meets(self, other: "_Box") -> bool:
        return (
            abs(self.x - other.x) < self.half_width + other.half_width
            and abs(self.y - other.y) < self.half_height + other.half_height
        )


def place(series: Sequence[Series], x: Scale, y: Scale, width: float, height: float) -> list[Label]:
    """Puts each point's text at the nearest place that is clear, in an area of the given size."""

    def extent(point: Point) -> tuple[_Box, _Box]:
        across = width * x.share(point.x)
        low, high = (height * y.share(end or point.y) for end in (point.low, point.high))
        mark = _Box(across, height * y.share(point.y), _MARK_RADIUS, _MARK_RADIUS)
        return mark, _Box(across, (low + high) / 2, 0.15, (high - low) / 2)

    def cost(box: _Box) -> int:
        inside = box.half_width < box.x < width - box.half_width and 0.5 < box.y < height
        return _COST_OF_A_CLASH * (not inside) + sum(c for other, c in taken if box.meets(other))

    wanted = [(one, p) for one in series for p in one.points if p.text and p.is_drawn]
    taken = _obstacles(series, extent) if wanted else []
    labels = []
    for one, point in wanted:
        box = min(_candidates(*extent(point), _LETTER_WIDTH * len(point.text) / 2), key=cost)
        taken.append((box, _COST_OF_A_CLASH))
        labels.append(Label(one, point.text, box.x / width, box.y / height))
    return labels


def _obstacles(
    series: Sequence[Series], extent: Callable[[Point], tuple[_Box, _Box]]
) -> list[tuple[_Box, int]]:
    taken = []
    for one in series:
        extents = [extent(point) for point in one.points if point.is_drawn]
        taken += [(box, _COST_OF_A_CLASH) for boxes in extents for box in boxes]
        for (a, _), (b, _) in pairwise(extents):
            taken += [(square, _COST_OF_A_LINE) for square in _line_between(a, b)]
    return taken


def _line_between(a: _Box, b: _Box) -> list[_Box]:
    count = math.ceil(math.hypot(b.x - a.x, b.y - a.y) / _LINE_WIDTH)
    along, half = (step / count for step in range(count)), _LINE_WIDTH / 2
    return [_Box(a.x + t * (b.x - a.x), a.y + t * (b.y - a.y), half, half) for t in along]


def _candidates(mark: _Box, whisker: _Box, half_width: float) -> list[_Box]:
    aside = half_width + _MARK_RADIUS + 0.15
    places = [(side * aside, mark.y + up) for up in (0, 0.9, -0.9, 1.8, -1.8) for side in (1, -1)]
    beyond = max(whisker.half_height, _MARK_RADIUS) + 0.8
    ends = (whisker.y + beyond, whisker.y - beyond)
    places += [(side * aside, end) for side in (0, 1, -1) for end in ends]
    return [_Box(mark.x + right, up, half_width, 0.6) for right, up in places]
