"""Time, memory, counts and latency, structure against structure."""

from collections.abc import Iterator, Sequence

from .. import text
from ..chart import Axis, Block, Plot, Point, Table, TableRow
from ..results import CONTROL, Case, Row, Run, Subject, group_by, is_baseline
from ..styles import Palette, subject_tags
from . import common
from .common import BYTES_LABEL, TIME_LABEL

_PERCENTILES = {"p50": "median", "p99": "p99", "p999": "p99.9", "max": "maximum"}


def time(run: Run, palette: Palette) -> Iterator[Block]:
    descriptions = {row["name"]: row.get("description", "") for row in run["workloads"]}
    tried = [
        c for c in run["summary"] if c["status"] != "unsupported" and c["structure"] != CONTROL
    ]
    for case, cells in common.by_case(run, tried).items():
        chart = common.against_size(palette, cells, common.time_of, Axis(TIME_LABEL, log=True))
        notes = [descriptions.get(case.workload, "").rstrip(".")]
        if isinstance(chart, Plot):
            chart.guides = _cache_guides(run, cells)
        failed = dict.fromkeys(str(Subject.of(c)) for c in cells if c["status"] == "failed")
        if failed:
            notes.append(f"Failed cells are left out: {text.listing(failed)}")
        chart.note = " ".join(f"{note[0].upper()}{note[1:]}." for note in notes if note)
        yield common.name_chart(chart, "time", "", cells)


def _cache_guides(run: Run, cells: Sequence[Row]) -> dict[float, str]:
    """The sizes at which the baseline's memory fills each data cache."""
    held = [c for c in cells if is_baseline(c) and c.get("bytes_per_key")]
    if not held:
        return {}
    bytes_per_key = common.at_largest_size(held)[0]["bytes_per_key"]
    return {
        cache["size"] / bytes_per_key: f"L{cache['level']} {text.capacity(cache['size'])}"
        for cache in run.context.get("caches", [])
        if cache["type"] != "Instruction"
    }


def memory(run: Run, palette: Palette) -> Iterator[Block]:
    def requested(cell: Row) -> list[str]:
        asked = cell.get("requested_bytes_per_key")
        return [] if asked is None else [f"asks the allocator for {text.number(asked)} bytes a key"]

    measured = run.cells_with("bytes_per_key")
    for case, cells in common.typical_cases(run, measured, "find-hit", "insert-random").items():
        held = common.field_of("bytes_per_key")
        chart = common.against_size(palette, cells, held, Axis(BYTES_LABEL), requested)
        common.name_chart(chart, "", "Memory", cells)
        chart.name = text.slug("memory", case.keys)
        del chart.tags["workload"]
        yield chart
    yield from _time_against_memory(run, palette)


def _time_against_memory(run: Run, palette: Palette) -> Iterator[Block]:
    measured = run.cells_with("bytes_per_key")
    for case, group in common.typical_cases(run, measured, "find-hit").items():
        cells = common.at_largest_size(group)
        yield Plot(
            name=text.slug("time-memory", case.keys),
            title=f"Time against memory: {common.place_of(cells[0])}",
            note="Nearer the bottom left corner is better on both counts.",
            tags={"keys": case.keys},
            x=Axis(BYTES_LABEL),
            y=Axis(TIME_LABEL, log=True),
            series=[
                palette.series(subject, [tradeoff_point(own[0])], joined=False)
                for subject, own in palette.by_subject(cells).items()
            ],
        )


def tradeoff_point(cell: Row, label: str = "") -> Point:
    time_taken, low, high = common.time_of(cell)
    return Point(cell["bytes_per_key"], time_taken, common.tip_of(cell), low, high, label)


def counts(run: Run, palette: Palette) -> Iterator[Block]:
    kinds = (
        ("comparisons_per_op", "comparisons", ""),
        ("lines_per_op", "cache lines", "For trees, only lines with compared keys: a lower bound."),
    )
    for field, unit, note in kinds:
        for case, cells in common.typical_cases(run, run.cells_with(field), "find-hit").items():

            def detail(cell: Row) -> list[str]:
                return [f"{text.number(cell[field])} {unit} per operation"]

            axis = Axis(f"{unit} per op (lower is better)")
            chart = common.against_size(palette, cells, common.field_of(field), axis, detail)
            chart.note = note
            yield common.name_chart(chart, unit, unit.capitalize(), cells)


def latency(run: Run, palette: Palette) -> Iterator[Block]:
    for case, group in common.by_case(run, run.cells_with("latency")).items():
        sizes = group_by(group, lambda cell: int(cell["size"]))
        cells = sizes[max(sizes)]
        clock = max(cell["latency"].get("clock_ns", 0) for cell in cells)
        chart = Plot(
            title="",
            note=f"Each time includes the clock's own cost, about {clock:.0f} ns.",
            tags=common.size_tags(max(sizes), sizes),
            x=Axis("percentile of single operations", ticks=dict(enumerate(_PERCENTILES.values()))),
            y=Axis("service time, ns (lower is better)", log=True),
            series=[
                palette.series(subject, _percentile_points(own[0]))
                for subject, own in palette.by_subject(cells).items()
            ],
        )
        yield common.name_chart(chart, "latency", "Latency", cells)


def _percentile_points(cell: Row) -> list[Point]:
    times = cell["latency"]
    return [
        Point(place, times[key], f"{Subject.of(cell)}\n{label}: {text.number(times[key])} ns")
        for place, (key, label) in enumerate(_PERCENTILES.items())
        if key in times
    ]


def all_cells(run: Run, palette: Palette) -> Iterator[Block]:
    measures = {
        "ns/op": "ns_per_op",
        "Speed-up": "speedup",
        "Low": "speedup_low",
        "High": "speedup_high",
        "Bytes/key": "bytes_per_key",
        "Comparisons": "comparisons_per_op",
        "Cache lines": "lines_per_op",
    }
    rows = []
    for case, cells in common.by_case(run, run["summary"]).items():
        sizes = {cell["size"] for cell in cells}
        for cell in sorted(cells, key=lambda c: (c["size"], c.get("ns_per_op", float("inf")))):
            subject = Subject.of(cell)
            numbers = [cell.get(f) if cell["status"] == "ok" else None for f in measures.values()]
            values = [Case.of(cell).title, str(subject), case.keys, text.count(cell["size"])]
            values += ["" if number is None else text.number(number) for number in numbers]
            status = "fastest" if cell.get("fastest") and "ns_low" in cell else cell["status"]
            tags = subject_tags(subject) | common.case_tags(case)
            tags |= common.size_tags(cell["size"], sizes)
            rows.append(
                TableRow(
                    [*values, cell.get("baseline", ""), status], tags, [cell["size"], *numbers]
                )
            )
    if rows:
        yield Table(
            title="Every cell",
            note="Low and High bound the speed-up at 95%. Cells that tie are all marked fastest.",
            columns=["Workload", "Structure", "Keys", "Size", *measures, "Baseline", "Status"],
            rows=rows,
            numeric=range(3, 4 + len(measures)),
            sortable=True,
        )
