"""The level study: what theory expects of each p, and what the lists did."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from .. import scales, text
from ..chart import Axis, Block, Heading, Plot, Point, Series, Style, Table, TableRow
from ..results import Row, Run, Subject, group_by
from ..styles import Palette, ordinal_style, p_style

_THEORY_NOTE = "Marks are measured. Lines join the exact expectations."
_LINKS = {
    "plain": ("Plain links", "pugh-arena"),
    "spans": ("Links with spans", "redis-arena"),
    "cached": ("Links with keys", "pugh-cached"),
}
_TALLEST_SHOWN = 12


def build(run: Run, palette: Palette) -> Iterator[Block]:
    levels = sorted(run["levels"], key=lambda row: (row["size"], -row["p"]))
    if levels:
        largest = [row for row in levels if row["size"] == levels[-1]["size"]]
        yield _against_p(levels, "comparisons", "comparisons per search")
        yield _against_p(levels, "distinct_nodes", "distinct nodes per search")
        yield _against_p(largest, "links_per_node", "links per node")
        charts = (_cache_lines(largest, palette), _heights(largest), _tail(largest))
        yield from (chart for chart in charts if any(s.points for s in chart.series))
        yield _table_one(largest)


def p_axis(rows: Iterable[Row]) -> Axis:
    ticks = {row["p"]: text.probability(row["p"]) for row in rows}
    return Axis("p, the chance of promotion", log=True, ticks=scales.spaced(ticks))


def _where(row: Row) -> str:
    return f"p = {text.probability(row['p'])}, {text.count(row['size'])} keys"


def _measured(x: float, estimate: Row, heading: str) -> Point:
    low, high = estimate.get("low"), estimate.get("high")
    tip = f"{heading}\nmeasured {text.number(estimate['measured'])} ({text.interval(low, high)})"
    if "expected" in estimate:
        tip += f"\nexpected {text.number(estimate['expected'])}"
    return Point(x, estimate["measured"], tip, low, high)


def _on_theory(label: str, style: Style, estimates: dict[float, Row], unit: str) -> list[Series]:
    """Measured marks, and the line of what was expected at the same places."""
    expected = [Point(x, e["expected"]) for x, e in estimates.items() if e.get("expected")]
    marks = [_measured(x, e, f"{label}: {unit}") for x, e in estimates.items() if e.get("measured")]
    return [
        Series(Heading(""), replace(style, marker=""), expected),
        Series(Heading(label), replace(style, dashes=None), marks),
    ]


def _against_p(levels: Sequence[Row], field: str, unit: str) -> Plot:
    sizes = group_by(levels, lambda row: int(row["size"]))
    series = []
    for place, (size, rows) in enumerate(sizes.items()):
        style = ordinal_style(place, len(sizes))
        estimates = {row["p"]: row[field] for row in rows}
        series += _on_theory(f"{text.count(size)} keys", style, estimates, unit)
    if field == "comparisons":
        bound = [
            Point(r["p"], r["pugh_bound"], f"Pugh's bound, {_where(r)}\n{r['pugh_bound']:.1f}")
            for r in sizes[max(sizes)]
            if "pugh_bound" in r
        ]
        label = f"Pugh's bound, {text.count(max(sizes))}"
        series.append(Series(Heading(label), Style("#57606a", dashes=(4, 2)), bound))
    return Plot(
        name=text.slug("p", field),
        title=f"{unit.capitalize()} against p",
        note=_THEORY_NOTE,
        x=p_axis(levels),
        y=Axis(f"{unit.removesuffix(' per search')} (lower is better)"),
        series=series,
    )


def _cache_lines(levels: Sequence[Row], palette: Palette) -> Plot:
    series = [
        Series(
            Heading(label, structure),
            palette.style(Subject(structure, None)),
            [
                _measured(row["p"], row["cache_lines"][links], f"{links} links, {_where(row)}")
                for row in levels
                if links in row.get("cache_lines", {})
            ],
        )
        for links, (label, structure) in _LINKS.items()
    ]
    return Plot(
        name="p-cache-lines",
        title=f"Cache lines per search, {text.count(levels[0]['size'])} keys",
        note="Distinct 64-byte lines, for each kind of link.",
        x=p_axis(levels),
        y=Axis("cache lines (lower is better)"),
        series=series,
    )


def _for_each_p(
    levels: Sequence[Row], make: Callable[[Row, str, Style], list[Series]]
) -> list[Series]:
    shown = [row["p"] for row in levels]
    return [
        series
        for row in levels
        for series in make(row, f"p = {text.probability(row['p'])}", p_style(row["p"], shown))
    ]


def _heights(levels: Sequence[Row]) -> Plot:
    def histogram(row: Row, label: str, style: Style) -> list[Series]:
        bins = [b for b in row.get("height_histogram", []) if b.get("measured")][:_TALLEST_SHOWN]
        # A rare height's interval reaches zero, which a logarithmic axis cannot show.
        estimates = {b["height"]: b if b.get("low", 0) > 0 else {**b, "low": None} for b in bins}
        return _on_theory(label, style, estimates, "fraction of nodes")

    series = _for_each_p(levels, histogram)
    heights = {int(point.x) for one in series for point in one.points}
    return Plot(
        name="p-heights",
        title=f"Node heights, {text.count(levels[0]['size'])} keys",
        note=_THEORY_NOTE,
        x=Axis("height in links (lower takes less memory)", ticks={h: str(h) for h in heights}),
        y=Axis("fraction of nodes", log=True),
        series=series,
    )


def _tail(levels: Sequence[Row]) -> Plot:
    def tail(row: Row, label: str, style: Style) -> list[Series]:
        steps = [
            (step["comparisons"], step["fraction_above"])
            for step in row.get("search_length", {}).get("tail", [])
            if step["fraction_above"] > 0
        ]
        points = [
            Point(x, share, f"{label}\n{text.number(100 * share)}% of searches take more than {x}")
            for x, share in steps
        ]
        bound = [
            Point(step["comparisons"], step["pugh_bound"])
            for step in row.get("search_length", {}).get("tail", [])
            if points and step.get("pugh_bound", 0) >= points[-1].y
        ]
        return [
            Series(Heading(""), replace(style, marker="", dashes=(4, 2)), bound),
            Series(Heading(""), replace(style, marker=""), points),
            Series(Heading(label), replace(style, dashes=None), points[:: len(points) // 6 + 1]),
        ]

    series = _for_each_p(levels, tail)
    has_bound = any(one.style.dashes and one.points for one in series)
    return Plot(
        name="p-search-tail",
        title=f"The tail of search length, {text.count(levels[0]['size'])} keys",
        note="How often a search is unlucky."
        + (" Dashes are Pugh's upper bound." if has_bound else ""),
        x=Axis("comparisons (further left is better)"),
        y=Axis("fraction of searches that take more", log=True),
        series=series,
    )


def _table_one(levels: Sequence[Row]) -> Table:
    columns = {
        "Search cost, theory": ("table_one", "time"),
        "Measured": ("table_one", "measured_time"),
        "Links per node, theory": ("links_per_node", "expected"),
        "Links, measured": ("links_per_node", "measured"),
        "Median search": ("search_length", "median"),
        "p99": ("search_length", "p99"),
        "p99.9": ("search_length", "p999"),
        "Longest": ("search_length", "max"),
    }
    rows = []
    for row in levels:
        numbers = {name: row.get(group, {}).get(key) for name, (group, key) in columns.items()}
        values = {
            name: "" if n is None else str(n) if isinstance(n, int) else f"{n:.2f}"
            for name, n in numbers.items()
        }
        rows.append(TableRow(Heading(text.probability(row["p"])), values))
    return Table(
        title=f"Pugh's Table I, recomputed and measured at {text.count(levels[0]['size'])} keys",
        note="Search cost is relative to p = 1/2. Search lengths are in comparisons.",
        corner="p",
        rows=rows,
        numeric=columns,
    )
