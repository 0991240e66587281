"""Pieces that several sections build their charts from."""

import math
from collections.abc import Callable, Iterable, Sequence
from operator import itemgetter

from .. import scales, text
from ..chart import Axis, Bars, Plot, Point, Tags
from ..results import Case, Row, Run, Subject, group_by, is_baseline
from ..styles import Palette

TIME_LABEL = "ns per operation (lower is better)"
BYTES_LABEL = "bytes per key (lower is better)"

# Gives a cell's value and the ends of its interval.
Measure = Callable[[Row], tuple[float, float | None, float | None]]


def time_of(cell: Row) -> tuple[float, float | None, float | None]:
    return cell.get("ns_per_op", math.nan), cell.get("ns_low"), cell.get("ns_high")


def field_of(name: str) -> Measure:
    return lambda cell: (cell.get(name, math.nan), None, None)


def place_of(row: Row) -> str:
    return f"{Case.of(row).title}, {text.count(row['size'])} {row['keys']} keys"


def tip_of(cell: Row, *more: str) -> str:
    """What pointing at a cell shows."""
    lines = [str(Subject.of(cell)), place_of(cell), *more]
    if cell["status"] != "ok":
        return "\n".join([*lines, f"{cell['status']}: {cell.get('reason', 'no reason given')}"])
    if "ns_per_op" in cell:
        lines.append(f"{text.number(cell['ns_per_op'])} ns ({text.interval(*time_of(cell)[1:])})")
    if "speedup" in cell and not is_baseline(cell):
        outcome = text.verdict(cell["speedup"], cell.get("speedup_low"), cell.get("speedup_high"))
        lines.append(f"against {cell.get('baseline')}: {outcome}")
    if "bytes_per_key" in cell:
        lines.append(f"{text.number(cell['bytes_per_key'])} bytes per key")
    return "\n".join(lines)


def case_tags(case: Case) -> Tags:
    return {"workload": case.workload, "keys": case.keys}


def size_tags(size: int, sizes: Iterable[int]) -> Tags:
    """`sizes` are all those at which the same thing was measured."""
    return {"size": str(size), **({"largest": ""} if size == max(sizes) else {})}


def size_axis(sizes: Iterable[int]) -> Axis:
    ticks = scales.spaced({size: text.count(size) for size in sizes})
    return Axis("size (keys)", log=True, ticks=ticks)


def at_largest_size(rows: Sequence[Row]) -> list[Row]:
    largest = max(row["size"] for row in rows)
    return [row for row in rows if row["size"] == largest]


def common_first(key_types: Iterable[str]) -> list[str]:
    """Each key type once, with integers first, since most cells use them."""
    return sorted(set(key_types), key=lambda keys: (keys != "u64", keys))


def by_case(run: Run, cells: Iterable[Row]) -> dict[Case, list[Row]]:
    """Groups cells by case: key type by key type, in the run's order of workloads."""
    workloads = {row["name"]: place for place, row in enumerate(run["workloads"])}
    groups = group_by(cells, Case.of)
    keys = common_first(case.keys for case in groups)
    order = sorted(groups, key=lambda c: (keys.index(c.keys), workloads.get(c.workload, 0), c))
    return {case: groups[case] for case in order}


def typical_cases(run: Run, cells: Iterable[Row], *preferred: str) -> dict[Case, list[Row]]:
    """One case for each key type: the first preferred workload that ran, or else the fullest."""
    groups = by_case(run, cells)

    def merit(case: Case) -> tuple[int, bool, int]:
        place = preferred.index(case.workload) if case.workload in preferred else len(preferred)
        return place, bool(case.variant), -len(groups[case])

    chosen = (min(cases, key=merit) for cases in group_by(groups, lambda c: c.keys).values())
    return {case: groups[case] for case in chosen}


def against_size(
    palette: Palette,
    cells: Sequence[Row],
    measure: Measure,
    axis: Axis,
    detail: Callable[[Row], list[str]] = lambda cell: [],
) -> Plot | Bars:
    """One case's cells as curves over size, or as bars if there is one size. Has no title yet."""
    sizes = sorted({cell["size"] for cell in cells})
    subjects = palette.by_subject(cells)

    def point(cell: Row) -> Point:
        value, low, high = measure(cell) if cell["status"] == "ok" else (math.nan, None, None)
        tip = tip_of(cell, *detail(cell))
        if len(sizes) > 1:
            return Point(cell["size"], value, tip, low, high)
        label = text.number(value) if math.isfinite(value) else cell["status"]
        return Point(value, 0, tip, low, high, label)

    series = [
        palette.series(subject, [point(cell) for cell in sorted(own, key=itemgetter("size"))])
        for subject, own in subjects.items()
    ]
    if len(sizes) > 1:
        return Plot(title="", x=size_axis(sizes), y=axis, series=series)
    series.sort(key=lambda s: s.points[0].x if math.isfinite(s.points[0].x) else math.inf)
    return Bars(title="", x=Axis(axis.label), series=series, tags=size_tags(sizes[0], sizes))


def name_chart(chart: Plot | Bars, stem: str, what: str, cells: Sequence[Row]) -> Plot | Bars:
    """Gives a chart of one case its file name, title and tags."""
    case = Case.of(cells[0])
    place = place_of(cells[0]) if "size" in chart.tags else f"{case.title}, {case.keys} keys"
    chart.name = text.slug(stem, case.workload, case.keys, case.variant)
    chart.title = f"{what}: {place}" if what else place
    chart.tags |= case_tags(case)
    return chart
