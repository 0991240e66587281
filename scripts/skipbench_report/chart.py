"""What a section shows, as plain data. The page and the figure files are both made from it."""

from dataclasses import dataclass, field

# What the page's filters match: structure, p, workload, keys, size and largest.
Tags = dict[str, str]


@dataclass(frozen=True)
class Style:
    colour: str
    marker: str = ""  # In matplotlib's spelling; empty for none.
    hollow: bool = False
    dashes: tuple[float, ...] | None = ()  # Empty for a solid line, None for no line.


@dataclass
class Point:
    """One mark. NaN leaves a gap. `low` and `high` lie along the chart's value axis."""

    x: float
    y: float
    tip: str = ""
    low: float | None = None
    high: float | None = None
    text: str = ""  # Written beside the mark.


@dataclass
class Series:
    label: str  # Empty to stay out of the legend.
    style: Style
    points: list[Point]
    tags: Tags = field(default_factory=dict)
    featured: bool = True  # Whether figure files, which have no filters, include it.


@dataclass
class Axis:
    label: str
    log: bool = False
    ticks: dict[float, str] = field(default_factory=dict)  # Empty for round numbers.
    suffix: str = ""


@dataclass(kw_only=True)
class Block:
    title: str
    note: str = ""
    tags: Tags = field(default_factory=dict)
    name: str = ""  # The stem of its figure files.
    run: str = ""  # The run's label, in a report of several.


@dataclass(kw_only=True)
class Plot(Block):
    """Curves or scattered marks. Intervals are bands around curves, and bars on lone marks."""

    x: Axis
    y: Axis
    series: list[Series]
    guides: dict[float, str] = field(default_factory=dict)  # Labelled vertical lines.
    bands: bool = True
    sideways: bool = False  # Values run along x, and y's ticks name categories, top to bottom.
    peers: list[Point] = field(default_factory=list)  # Other runs' marks, to share their scale.


@dataclass(kw_only=True)
class Bars(Block):
    """A labelled row for each series, whose one point gives the bar's length as x."""

    x: Axis
    series: list[Series]
    peers: list[Point] = field(default_factory=list)


@dataclass
class Tile:
    text: str
    state: str  # decided, tie, baseline, unsupported, failed or absent.
    tip: str = ""
    fill: str = "#ffffff"
    ink: str = "#1b1f24"


@dataclass
class Heading:
    label: str
    detail: str
    tags: Tags
    featured: bool


@dataclass(kw_only=True)
class HeatMap(Block):
    columns: list[Heading]
    rows: list[tuple[Heading, list[Tile]]]


@dataclass
class TableRow:
    values: list[str]
    tags: Tags = field(default_factory=dict)
    order: list[float | None] = field(default_factory=list)  # Sort keys of the numeric columns.


@dataclass(kw_only=True)
class Table(Block):
    columns: list[str]
    rows: list[TableRow]
    numeric: range = range(0)  # Which columns hold numbers.
    emphasis: int | None = None  # The column that holds the answer.
    sortable: bool = False


Chart = Plot | Bars | HeatMap
