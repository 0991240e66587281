"""Choosing p: what theory expects, what the lists did, and what the clock says."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from .. import scales, text
from ..chart import Axis, Block, Plot, Point, Series, Style, Table, TableRow
from ..results import Case, Row, Run, Subject, group_by
from ..styles import Palette, ordinal_style
from . import common
from .measures import tradeoff_point

_THEORY_NOTE = "Marks are measured. Lines join the exact expectations."
_LINKS = {"plain": "pugh-arena", "spans": "redis-arena", "cached": "pugh-cached"}
_SWEPT = ("find-hit", "insert-random")
_TALLEST_SHOWN = 12


def build(run: Run, palette: Palette) -> Iterator[Block]:
    levels = sorted(run["levels"], key=lambda row: (row["size"], -row["p"]))
    if levels:
        largest = common.at_largest_size(levels)
        yield _against_p(levels, "comparisons", "comparisons per search")
        yield _against_p(levels, "distinct_nodes", "distinct nodes per search")
        yield _against_p(largest, "links_per_node", "links per node")
        charts = (_cache_lines(largest, palette), _heights(largest), _tail(largest))
        yield from (chart for chart in charts if any(s.points for s in chart.series))
    yield from _timed(run, palette)
    if run["best_p"]:
        yield _best_p(run["best_p"])
    if levels:
        yield _table_one(common.at_largest_size(levels))


def _p_axis(rows: Iterable[Row]) -> Axis:
    ticks = {row["p"]: text.probability(row["p"]) for row in rows}
    return Axis("p, the chance of promotion", log=True, ticks=scales.spaced(ticks))


def _where(row: Row) -> str:
    return f"p={text.probability(row['p'])}, {text.count(row['size'])} keys"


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
        Series("", replace(style, marker=""), expected),
        Series(label, replace(style, dashes=None), marks),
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
        series.append(Series(label, Style("#57606a", dashes=(4, 2)), bound))
    return Plot(
        name=text.slug("p", field),
        title=f"{unit.capitalize()} against p",
        note=_THEORY_NOTE,
        x=_p_axis(levels),
        y=Axis(f"{unit.removesuffix(' per search')} (lower is better)"),
        series=series,
    )


def _cache_lines(levels: Sequence[Row], palette: Palette) -> Plot:
    series = [
        Series(
            f"{links} ({structure})",
            palette.style(Subject(structure, None)),
            [
                _measured(row["p"], row["cache_lines"][links], f"{links} links, {_where(row)}")
                for row in levels
                if links in row.get("cache_lines", {})
            ],
        )
        for links, structure in _LINKS.items()
    ]
    return Plot(
        name="p-cache-lines",
        title=f"Cache lines per search, {text.count(levels[0]['size'])} keys",
        note="Distinct 64-byte lines, for each kind of link.",
        x=_p_axis(levels),
        y=Axis("cache lines (lower is better)"),
        series=series,
    )


def _for_each_p(
    levels: Sequence[Row], make: Callable[[Row, str, Style], list[Series]]
) -> list[Series]:
    return [
        series
        for place, row in enumerate(levels)
        for series in make(
            row, f"p={text.probability(row['p'])}", ordinal_style(place, len(levels))
        )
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
        return [
            Series("", replace(style, marker=""), points),
            Series(label, replace(style, dashes=None), points[:: len(points) // 6 + 1]),
        ]

    return Plot(
        name="p-search-tail",
        title=f"The tail of search length, {text.count(levels[0]['size'])} keys",
        note="How often a search is unlucky.",
        x=Axis("comparisons (further left is better)"),
        y=Axis("fraction of searches that take more", log=True),
        series=_for_each_p(levels, tail),
    )


def _timed(run: Run, palette: Palette) -> Iterator[Plot]:
    """Charts of the cases in which p was swept most widely, at the largest size that has it all."""
    sweeps: dict[Case, dict[str, list[Row]]] = {}
    with_p = [cell for cell in run.cells_with("ns_per_op") if "p" in cell]
    for case, cells in common.by_case(run, with_p).items():
        sizes = group_by(cells, lambda cell: int(cell["size"])).values()
        fullest = max(sizes, key=lambda own: (len({c["p"] for c in own}), own[0]["size"]))
        in_order = sorted(fullest, key=lambda cell: float(cell["p"]))
        sweeps[case] = group_by(in_order, lambda cell: str(cell["structure"]))
    widths = {case: max(map(len, sweep.values())) for case, sweep in sweeps.items()}
    widest = [case for case, width in widths.items() if width == max(2, *widths.values())]
    usual = [case for case in widest if case.workload in _SWEPT]
    for case in usual or widest[:2]:
        sweep = {name: cells for name, cells in sweeps[case].items() if len(cells) > 1}
        yield _time_against_p(palette, case, sweep)
        if all("bytes_per_key" in cell for cells in sweep.values() for cell in cells):
            widest_only = {
                name: cells for name, cells in sweep.items() if len(cells) == widths[case]
            }
            yield _frontier(palette, case, widest_only)


def _time_against_p(palette: Palette, case: Case, sweep: dict[str, list[Row]]) -> Plot:
    def point(cell: Row) -> Point:
        time, low, high = common.time_of(cell)
        return Point(cell["p"], time, common.tip_of(cell), low, high)

    cells = [cell for own in sweep.values() for cell in own]
    return Plot(
        name=text.slug("p-time", *case),
        title=f"Time against p: {common.place_of(cells[0])}",
        tags=common.case_tags(case),
        x=_p_axis(cells),
        y=Axis(common.TIME_LABEL, log=True),
        series=[
            Series(name, palette.style(Subject(name, None)), [point(cell) for cell in own])
            for name, own in sweep.items()
        ],
    )


def _frontier(palette: Palette, case: Case, sweep: dict[str, list[Row]]) -> Plot:
    cells = [cell for own in sweep.values() for cell in own]
    held = [cell["bytes_per_key"] for cell in cells]
    return Plot(
        name=text.slug("p-frontier", *case),
        title=f"The frontier of p: {common.place_of(cells[0])}",
        note="A p is worth having if no other lies below it and to its left.",
        tags=common.case_tags(case),
        bands=False,
        x=Axis(common.BYTES_LABEL, log=min(held) > 0),
        y=Axis(common.TIME_LABEL, log=True),
        series=[
            Series(
                name,
                palette.style(Subject(name, None)),
                [tradeoff_point(cell, text.probability(cell["p"])) for cell in own],
            )
            for name, own in sweep.items()
        ],
    )


def _best_p(rows: Sequence[Row]) -> Table:
    def choice(row: Row) -> str:
        tied = sorted({row["best"], *row["tied"]}, reverse=True)
        names = ", ".join(map(text.probability, tied))
        return names if len(tied) == 1 else f"tie: {names}"

    sizes = sorted({row["size"] for row in rows})
    rows = sorted(rows, key=lambda row: (row["workload"] not in _SWEPT, row["keys"] != "u64"))
    table_rows = []
    for (case, structure), own in group_by(rows, lambda r: (Case.of(r), r["structure"])).items():
        choices = {row["size"]: choice(row) for row in own}
        values = [f"{case.title}, {case.keys}", structure, *(choices.get(s, "") for s in sizes)]
        table_rows.append(TableRow(values, common.case_tags(case)))
    return Table(
        title="The best p on this machine",
        note="The fastest of the values tried. A tie lists all that cannot be told from the best.",
        columns=["Workload", "Structure", *(f"{text.count(size)} keys" for size in sizes)],
        rows=table_rows,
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
        numbers = [row.get(group, {}).get(key) for group, key in columns.values()]
        cells = ["" if n is None else str(n) if isinstance(n, int) else f"{n:.2f}" for n in numbers]
        rows.append(TableRow([text.probability(row["p"]), *cells]))
    return Table(
        title=f"Pugh's Table I, recomputed and measured at {text.count(levels[0]['size'])} keys",
        note="Search cost is relative to p = 1/2. Search lengths are in comparisons.",
        columns=["p", *columns],
        rows=rows,
        numeric=range(1, 1 + len(columns)),
    )
