"""Draws a chart with matplotlib. Lengths are in points.

The layout is fixed, not solved for: a solver draws each figure twice, and a report has dozens.
"""

import math
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from . import scales
from .chart import Bars, Chart, HeatMap, Plot, Point, Series, Style

INK, MUTED, GRID = "#1b1f24", "#57606a", "#e6e9ed"
SETTINGS = {
    "font.size": 9,
    "font.sans-serif": ["DejaVu Sans", "Verdana"],
    "text.parse_math": False,
    "text.color": INK,
    "axes.edgecolor": "#aab1ba",
    "axes.labelcolor": MUTED,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": GRID,
    "xtick.color": MUTED,
    "ytick.color": MUTED,
    "xtick.major.size": 0,
    "ytick.major.size": 0,
    "svg.fonttype": "none",
    "svg.hashsalt": "skipbench",
    "pdf.fonttype": 42,
}
ROW_HEIGHT = 19
_PAGE_WIDTH, _FILE_WIDTH = 350, 430
_LETTER_WIDTH = 5.4
_LONGEST_LABEL = 26


@dataclass
class Frame:
    """The size of a chart's plotting area, and the room on each side of it."""

    width: float
    height: float
    left: float
    right: float
    top: float
    bottom: float


def series_id(position: int) -> str:
    """The gid of every artist that belongs to a chart's series."""
    return f"series-{position}"


def for_page(chart: Plot | Bars) -> Axes:
    """Every series, and no words around them: the page sets those as HTML."""
    axes = _new_axes(_frame(chart, chart.series, _PAGE_WIDTH))
    _paint(axes, chart, chart.series)
    return axes


def for_file(chart: Chart) -> Figure:
    """A figure that stands alone: the featured series, with title, note and legend."""
    if isinstance(chart, HeatMap):
        return _heat_map(chart)
    series = [s for s in chart.series if s.featured] or chart.series
    frame = _frame(chart, series, _FILE_WIDTH)
    named = [s for s in series if s.label] if isinstance(chart, Plot) else []
    if named:
        frame.right += 44 + _room_for([s.label for s in named])
        frame.height = max(frame.height, 14 * len(named))
    axes = _titled_axes(chart, frame)
    _paint(axes, chart, series)
    if named:
        handles = [Line2D([], [], **_look(s.style)) for s in named]
        legend = axes.legend(
            handles, ["-"] * len(named), loc="upper left", bbox_to_anchor=(1.01, 1), frameon=False
        )
        # Set afterwards, since legend() drops a label that starts with an underscore.
        for label, one in zip(legend.get_texts(), named):
            label.set_text(_shorten(one.label))
    return axes.figure


def _shorten(label: str) -> str:
    return label if len(label) <= _LONGEST_LABEL else label[: _LONGEST_LABEL - 1] + "…"


def _room_for(labels: Sequence[str]) -> float:
    lines = [line for label in labels for line in label.split("\n")]
    return _LETTER_WIDTH * max((len(_shorten(line)) for line in lines), default=0)


def _frame(chart: Plot | Bars, series: Sequence[Series], width: float) -> Frame:
    if isinstance(chart, Bars):
        left = 22 + _room_for([s.label for s in series])
        right = 10 + _room_for([s.points[0].text for s in series])
        return Frame(max(width - left - right, 80), ROW_HEIGHT * len(series), left, right, 34, 4)
    if chart.sideways:
        left = 12 + _room_for(list(chart.y.ticks.values()))
        return Frame(width - left - 12, max(40 * len(chart.y.ticks), 70), left, 12, 14, 36)
    return Frame(width - 62, 0.56 * width, 50, 12, 14, 36)


def _new_axes(frame: Frame) -> Axes:
    width = frame.left + frame.width + frame.right
    height = frame.top + frame.height + frame.bottom
    figure = Figure(figsize=(width / 72, height / 72), dpi=72)
    return figure.add_axes(
        (frame.left / width, frame.bottom / height, frame.width / width, frame.height / height)
    )


def _titled_axes(chart: Chart, frame: Frame) -> Axes:
    width = frame.left + frame.width + frame.right
    title = textwrap.wrap(chart.title, int(width / 7.2))
    notes = [line for n in (chart.run, chart.note) for line in textwrap.wrap(n, int(width / 4.6))]
    frame.top += 12 + 14 * len(title) + 10.5 * len(notes)
    frame.bottom += 4
    axes = _new_axes(frame)
    figure, height = axes.figure, axes.figure.bbox.height
    figure.text(8 / width, 1 - 8 / height, "\n".join(title), va="top", size=11, weight="bold")
    below_title = 1 - (11 + 14 * len(title)) / height
    figure.text(8 / width, below_title, "\n".join(notes), va="top", size=8, color=MUTED)
    return axes


def _look(style: Style) -> dict[str, Any]:
    return {
        "color": style.colour,
        "linestyle": "none" if style.dashes is None else (0, style.dashes) if style.dashes else "-",
        "linewidth": 1.4,
        "marker": style.marker or "none",
        "markersize": {"*": 8, "D": 4.5, "s": 5}.get(style.marker, 5.8),
        "markerfacecolor": "white" if style.hollow else style.colour,
        "markeredgewidth": 1.1 if style.hollow or style.marker == "x" else 0.4,
    }


def _paint(axes: Axes, chart: Plot | Bars, series: Sequence[Series]) -> None:
    axes.set_autoscale_on(False)
    points = [point for one in series for point in one.points] + chart.peers
    bounds = [bound for point in points for bound in (point.low, point.high)]
    xs, ys = [point.x for point in points], [point.y for point in points]
    if isinstance(chart, Bars):
        scales.fit(axes.xaxis, chart.x, [*xs, *bounds])
        _bar_axes(axes, len(series))
        artists = [_bar(axes, row, one) for row, one in enumerate(series)]
    else:
        also = [*bounds, *chart.guides] if chart.sideways else []
        scales.fit(axes.xaxis, chart.x, [*xs, *also])
        scales.fit(axes.yaxis, chart.y, [] if chart.sideways else [*ys, *bounds])
        _plot_axes(axes, chart)
        artists = [_curve(axes, one, chart) for one in series]
    for position, group in enumerate(artists):
        for artist in group:
            artist.set_gid(series_id(position))


def _plot_axes(axes: Axes, chart: Plot) -> None:
    axes.grid(axis="x" if chart.sideways else "y")
    if chart.sideways:
        axes.invert_yaxis()
        axes.tick_params(axis="y", labelcolor=INK)
        for row in list(chart.y.ticks)[::2]:
            axes.axhspan(row - 0.5, row + 0.5, color="#f4f6f8", linewidth=0, zorder=0)
    low, high = axes.get_xlim()
    for x, label in chart.guides.items():
        if low < x < high:
            axes.axvline(x, color=MUTED, linewidth=0.7, dashes=(2, 3), zorder=1)
            above = axes.get_xaxis_transform()
            axes.text(x, 1.01, label, transform=above, ha="center", va="bottom", size=8, c=MUTED)


def _whiskers(axes: Axes, points: Sequence[Point], colour: str, sideways: bool) -> list[Artist]:
    along = [v for p in points for v in (p.low, p.high, math.nan)]
    across = [p.y if sideways else p.x for p in points for _ in range(3)]
    xs, ys = (along, across) if sideways else (across, along)
    return list(axes.plot(xs, ys, color=colour, linewidth=1, zorder=2)) if points else []


def _curve(axes: Axes, series: Series, chart: Plot) -> list[Artist]:
    points, colour = series.points, series.style.colour
    artists = list(axes.plot([p.x for p in points], [p.y for p in points], **_look(series.style)))
    bounded = [p for p in points if p.low is not None and p.high is not None]
    # A band would bridge a gap, and so suggest a value for a cell that has none.
    if not chart.bands or series.style.dashes is None or len(bounded) < max(2, len(points)):
        artists += _whiskers(axes, bounded, colour, chart.sideways)
    else:
        outline = [(p.x, p.low) for p in points] + [(p.x, p.high) for p in reversed(points)]
        artists += axes.fill(*zip(*outline), color=colour, alpha=0.11, linewidth=0)
    for point in points:
        if point.text:
            beside = {"xytext": (5, 4), "textcoords": "offset points"}
            artists.append(
                axes.annotate(point.text, (point.x, point.y), size=8, c=colour, **beside)
            )
    return artists


def _bar_axes(axes: Axes, rows: int) -> None:
    # With the scale on top, the page can close up filtered rows and crop the bottom.
    axes.xaxis.tick_top()
    axes.xaxis.set_label_position("top")
    axes.set(ylim=(rows - 0.5, -0.5), yticks=[])
    axes.spines["bottom"].set_visible(False)
    axes.grid(axis="x")


def _bar(axes: Axes, row: int, series: Series) -> list[Artist]:
    point = series.points[0]
    point.y = row
    edge = axes.get_yaxis_transform()
    step = 1 / axes.bbox.width
    artists = [
        axes.text(-17 * step, row, _shorten(series.label), transform=edge, ha="right", va="center"),
        axes.text(1 + 4 * step, row, point.text, transform=edge, va="center"),
        *axes.plot(-9 * step, row, transform=edge, clip_on=False, **_look(series.style)),
    ]
    if math.isfinite(point.x):
        xs = [axes.get_xlim()[0]] * 2 + [point.x] * 2
        ys = [row - 0.3, row + 0.3, row + 0.3, row - 0.3]
        artists += axes.fill(xs, ys, color=series.style.colour, alpha=0.7, linewidth=0)
    if point.low is not None:
        artists += _whiskers(axes, [point], INK, sideways=True)
    return artists


def _heat_map(chart: HeatMap) -> Figure:
    rows = [row for row in chart.rows if row[0].featured] or chart.rows
    columns = [place for place, column in enumerate(chart.columns) if column.featured]
    names = [f"{_shorten(chart.columns[c].label)}\n{chart.columns[c].detail}" for c in columns]
    left = 14 + _room_for([heading.label for heading, _ in rows])
    width = 42 * len(columns)
    top = 16 + 0.7 * _room_for(names)
    frame = Frame(width, ROW_HEIGHT * len(rows), left, max(60, 400 - width - left), top, 4)
    axes = _titled_axes(chart, frame)
    axes.set(xlim=(0, len(columns)), ylim=(len(rows), 0))
    axes.set_axis_off()
    for x, name in enumerate(names):
        axes.text(x + 0.6, -0.2, name, rotation=42, rotation_mode="anchor", size=8)
    squares, fills = [], []
    for y, (heading, tiles) in enumerate(rows):
        axes.text(-0.1, y + 0.5, _shorten(heading.label), ha="right", va="center")
        for x, tile in enumerate(tiles[column] for column in columns):
            squares.append([(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)])
            fills.append(tile.fill)
            axes.text(x + 0.5, y + 0.5, tile.text, ha="center", va="center", size=8, c=tile.ink)
    axes.add_collection(PolyCollection(squares, facecolors=fills, edgecolors="white"))
    return axes.figure
