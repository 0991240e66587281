"""Draws a chart's figure with matplotlib. Lengths are in ems, the height of the type.

The layout is fixed, not solved for: a solver draws each figure twice, and a report has dozens.
"""

import math
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.textpath import text_to_path

from . import labels, scales, text
from .chart import Axis, Bar, Bars, Chart, Heading, HeatMap, Plot, Series, Style

INK, MUTED, GRID = "#1b1f24", "#57606a", "#e6e9ed"
_SETTINGS = {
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
_POINTS_PER_EM = 9
_SLIDE_POINTS, _SLIDE_SHAPE, _ROWS_ON_A_SLIDE = 960, 16 / 9, 22
_LEAST_WIDTH = 48
_ROW_HEIGHT = 1.8
_SMALL = 0.833  # matplotlib's "small".
_LONGEST_LABEL = 60


@dataclass
class _Frame:
    """The size of a plotting area, and the room on each side. Panels repeat it side by side."""

    width: float
    height: float
    left: float
    right: float
    top: float
    bottom: float
    panels: int = 1
    title: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def full_width(self) -> float:
        return self.panels * (self.left + self.width + self.right)

    @property
    def full_height(self) -> float:
        return self.top + self.height + self.bottom

    def widen_to(self, full_width: float) -> None:
        self.width += max(0, full_width - self.full_width) / self.panels


@contextmanager
def drawn(chart: Chart, slide: bool) -> Iterator[Figure]:
    """A figure that stands alone, with what is featured. Save it before leaving the context."""
    frame = _frame(chart, slide)
    _add_words(frame, chart)
    if slide:
        frame.widen_to(frame.full_height * _SLIDE_SHAPE)
        frame.height += frame.full_width / _SLIDE_SHAPE - frame.full_height
    em = _SLIDE_POINTS / frame.full_width if slide else _POINTS_PER_EM
    sizes = {
        "font.size": em,
        "lines.linewidth": 0.155 * em,
        "lines.markersize": 0.64 * em,
        "xtick.major.pad": 0.6 * em,
        "ytick.major.pad": 0.4 * em,
    }
    with matplotlib.style.context(["default", _SETTINGS, sizes]):
        figure, panels = _titled_figure(frame, em)
        if isinstance(chart, Plot):
            _plot(panels[0], chart, frame)
        elif isinstance(chart, Bars):
            _bars(panels, chart, frame)
        else:
            _heat_map(panels[0], chart, frame)
        yield figure


def _series_of(plot: Plot) -> list[Series]:
    return [series for series in plot.series if series.heading.featured] or plot.series


def _bars_of(chart: Bars) -> list[Bar]:
    return [bar for bar in chart.bars if bar.heading.featured] or chart.bars


def _grid_of(chart: HeatMap) -> tuple[list[int], list[int]]:
    """The places of the rows and of the columns to draw."""
    columns = [place for place, column in enumerate(chart.columns) if column.featured]
    rows = [place for place, (heading, _) in enumerate(chart.rows) if heading.featured]
    return rows or list(range(len(chart.rows))), columns


def _spelt(heading: Heading) -> str:
    """Long names lose their middle, since they tend to differ at the ends."""
    words, half = str(heading), _LONGEST_LABEL // 2
    return words if len(words) <= _LONGEST_LABEL else f"{words[:half]}…{words[-half:]}"


@cache
def _width_of(words: str) -> float:
    font = FontProperties(family="DejaVu Sans", size=100)
    return float(text_to_path.get_text_width_height_descent(words, font, False)[0]) / 100


def _room_for(lines: Iterable[str]) -> float:
    return max(map(_width_of, lines), default=0)


def _frame(chart: Chart, slide: bool) -> _Frame:
    if isinstance(chart, Plot):
        legend = [_spelt(one.heading) for one in _series_of(chart) if one.heading.label]
        right = 5 + _SMALL * _room_for(legend)
        return _Frame(33, max(22, 1.35 * len(legend)), 5.8, right, 1.6, 4.2)
    if isinstance(chart, Bars):
        bars = _bars_of(chart)
        panels = math.ceil(len(bars) / _ROWS_ON_A_SLIDE) if slide else 1
        left = 2 + _room_for(_spelt(bar.heading) for bar in bars)
        right = 1.6 + _room_for(bar.text for bar in bars)
        height = _ROW_HEIGHT * math.ceil(len(bars) / panels)
        return _Frame(max(20 / panels, 8), height, left, right, 0.8, 4.2, panels)
    rows, columns = _grid_of(chart)
    left = 1.6 + _room_for(_spelt(chart.rows[row][0]) for row in rows)
    slant = 0.7 * _SMALL * _room_for(_spelt(chart.columns[column]) for column in columns)
    return _Frame(4 * len(columns), _ROW_HEIGHT * len(rows), left, slant, 1.6 + slant, 0.8)


def _add_words(frame: _Frame, chart: Chart) -> None:
    frame.widen_to(_LEAST_WIDTH)
    absent = [heading.label for heading in chart.absent if heading.featured]
    notes = [
        " · ".join(filter(None, (chart.run, chart.code))),
        chart.note,
        f"Not run at this size: {text.listing(absent)}." if absent else "",
    ]
    frame.title = textwrap.wrap(chart.title, int(frame.full_width / 0.8))
    frame.notes = [line for n in notes for line in textwrap.wrap(n, int(frame.full_width / 0.48))]
    frame.top += 1.3 + 1.5 * len(frame.title) + 1.1 * len(frame.notes)


def _titled_figure(frame: _Frame, em: float) -> tuple[Figure, list[Axes]]:
    width, height = frame.full_width, frame.full_height
    figure = Figure(figsize=(round(width * em) / 72, round(height * em) / 72), dpi=72)
    title, notes = "\n".join(frame.title), "\n".join(frame.notes)
    figure.text(0.9 / width, 1 - 0.9 / height, title, va="top", size="large", weight="bold")
    below_title = 1 - (1.2 + 1.5 * len(frame.title)) / height
    figure.text(0.9 / width, below_title, notes, va="top", size="small", color=MUTED)
    area = (frame.bottom / height, frame.width / width, frame.height / height)
    starts = (panel / frame.panels + frame.left / width for panel in range(frame.panels))
    return figure, [figure.add_axes((start, *area), autoscale_on=False) for start in starts]


def _look(style: Style) -> dict[str, Any]:
    size = matplotlib.rcParams["lines.markersize"]
    return {
        "color": style.colour,
        "linestyle": "none" if style.dashes is None else (0, style.dashes) if style.dashes else "-",
        "marker": style.marker or "none",
        "markersize": size * {"*": 1.4, "D": 0.8, "s": 0.85}.get(style.marker, 1),
        "markerfacecolor": "white" if style.hollow else style.colour,
        "markeredgewidth": size * (0.19 if style.hollow or style.marker == "x" else 0.07),
    }


def _thin() -> dict[str, Any]:
    return {"linewidth": 0.6 * matplotlib.rcParams["lines.linewidth"], "zorder": 1.5}


def _apply(axes: Axes, which: str, scale: scales.Scale, label: str) -> None:
    axes.set(**{f"{which}scale": "log" if scale.log else "linear", f"{which}label": label})
    axis = getattr(axes, f"{which}axis")
    axis.set_ticks(list(scale.ticks), list(scale.ticks.values()))
    axis.set_ticks([], minor=True)
    axes.set(**{f"{which}lim": (scale.low, scale.high)})


def _plot(axes: Axes, plot: Plot, frame: _Frame) -> None:
    series = _series_of(plot)
    x, y = scales.of_plot(plot, series)
    _apply(axes, "x", x, plot.x.label)
    _apply(axes, "y", y, plot.y.label)
    axes.grid(axis="y")
    words = {"transform": axes.transAxes, "ha": "center", "size": "small"}
    for at, label in plot.guides.items():
        if x.low < at < x.high:
            axes.axvline(at, color=MUTED, dashes=(2, 3), **_thin())
            axes.text(x.share(at), 1.01, label, va="bottom", color=MUTED, **words)
    for one in series:
        axes.plot(
            [p.x for p in one.points], [p.y for p in one.points], clip_on=False, **_look(one.style)
        )
        if bounded := [(p.x, p.low, p.high) for p in one.points if p.low and p.high]:
            xs = [value for at, _, _ in bounded for value in (at, at, at)]
            ys = [value for _, low, high in bounded for value in (low, high, math.nan)]
            axes.plot(xs, ys, color=one.style.colour, **_thin())
    for one, said, across, up in labels.place(
        series, x, y, frame.width / _SMALL, frame.height / _SMALL
    ):
        axes.text(across, up, said, va="center", color=one.style.colour, **words)
    _legend(axes, [one for one in series if one.heading.label])


def _legend(axes: Axes, series: Sequence[Series]) -> None:
    legend = axes.legend(
        [Line2D([], [], **_look(one.style)) for one in series],
        ["-"] * len(series),
        loc="upper left",
        bbox_to_anchor=(1, 1),
        frameon=False,
        fontsize="small",
        handlelength=3,
    )
    # Set afterwards, since legend() drops a label that starts with an underscore.
    for label, one in zip(legend.get_texts(), series):
        label.set_text(_spelt(one.heading))


def _bars(panels: Sequence[Axes], chart: Bars, frame: _Frame) -> None:
    bars = _bars_of(chart)
    peers = [bar for bar in chart.peers if bar.heading.featured]
    scale = scales.fit(Axis(""), [chart.guide, *(bar.reach for bar in bars + peers)])
    rows = math.ceil(len(bars) / len(panels))
    gap = 0.6 / frame.width
    for panel, axes in enumerate(panels):
        _apply(axes, "x", scale, chart.measure)
        if len(panels) > 1:
            axes.set_xticks([0, scale.high], [scale.ticks[0], scale.ticks[scale.high]])
        axes.set(ylim=(rows - 0.5, -0.5), yticks=[])
        axes.grid(axis="x")
        if chart.guide:
            axes.axvline(chart.guide, color=INK, dashes=(3, 2), **_thin())
        edge = {"transform": axes.get_yaxis_transform(), "va": "center"}
        half = min(0.32, 0.9 * rows / frame.height)
        for row, bar in enumerate(bars[panel * rows : (panel + 1) * rows]):
            axes.text(-gap, row, _spelt(bar.heading), ha="right", **edge)
            axes.text(1 + gap, row, bar.text, **edge)
            colour = bar.heading.style.colour if bar.heading.style else MUTED
            xs, ys = [0, 0, bar.value, bar.value], [row - half, row + half, row + half, row - half]
            if bar.reach:
                axes.fill(xs, ys, color=colour, alpha=0.7, linewidth=0)
            if bar.low is not None:
                axes.plot([bar.low, bar.high], [row, row], color=INK, **_thin())


def _heat_map(axes: Axes, chart: HeatMap, frame: _Frame) -> None:
    rows, columns = _grid_of(chart)
    # Tiles stretch to fill a slide, but only so far.
    across, down = max(len(columns), frame.width / 8), max(len(rows), frame.height / 3.5)
    axes.set(xlim=(0, across), ylim=(down, 0))
    axes.set_axis_off()
    for x, column in enumerate(columns):
        name = _spelt(chart.columns[column])
        axes.text(x + 0.4, -0.2, name, rotation=42, rotation_mode="anchor", size="small")
    squares, fills = [], []
    for y, (heading, tiles) in enumerate(chart.rows[row] for row in rows):
        axes.text(-0.6 * across / frame.width, y + 0.5, _spelt(heading), ha="right", va="center")
        for x, tile in enumerate(tiles[column] for column in columns):
            squares.append([(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)])
            fills.append(tile.fill)
            axes.text(x + 0.5, y + 0.5, tile.text, ha="center", va="center", size="small")
    axes.add_collection(PolyCollection(squares, facecolors=fills, edgecolors="white"))
