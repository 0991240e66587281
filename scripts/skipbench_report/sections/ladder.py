"""From Pugh to B-tree: five structures, each one change away from the last."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from .. import text
from ..chart import Axis, Bars, Block, Point, Series, Table, TableRow
from ..results import Case, Row, Run, Subject, group_by
from ..styles import Palette
from . import common
from .findings import outcome_of

_RUNGS = {
    "pugh": "plain nodes on the heap",
    "pugh-arena": "nodes come from an arena",
    "pugh-cached": "a link holds its successor's key",
    "blocked-coin": "a node holds many keys",
    "blocked": "promotion on split, not by coin",
}
_RUNG_BELOW = {upper: lower for lower, upper in pairwise(_RUNGS)}
_BESIDE = ("std-map", "std-map-arena", "absl-btree", "absl-btree-arena")
_LINES_CAVEAT = " A block's lines are fetched together. The trees' counts are lower bounds."
_MEASURES = (
    ("time", "Time", common.time_of, common.TIME_LABEL),
    ("bytes", "Memory", common.field_of("bytes_per_key"), common.BYTES_LABEL),
    ("lines", "Cache lines", common.field_of("lines_per_op"), "lines per op (lower is better)"),
)


def build(run: Run, palette: Palette) -> Iterator[Block]:
    steps = [row for row in run["contrasts"] if row["kind"] == "ladder" and "speedup" in row]
    rungs = {Subject.of(row[end]) for row in steps for end in ("from", "to")}
    # The ladder may have been climbed at several p; one keeps the charts short.
    usual_p = min((s.p for s in rungs if s.p), key=lambda p: abs(math.log(4 * p)), default=None)
    rungs = {subject for subject in rungs if subject.p in (None, usual_p)}
    steps = [row for row in steps if {Subject.of(row["from"]), Subject.of(row["to"])} <= rungs]
    if not steps:
        return
    cells = [c for c in run["summary"] if Subject.of(c) in rungs or c["structure"] in _BESIDE]
    for case, group in common.typical_cases(run, cells, "find-hit").items():
        largest = common.at_largest_size(group)
        present = {cell["structure"] for cell in largest}
        if any(_RUNG_BELOW.get(structure) in present for structure in present):
            yield from _bars(palette, case, largest, steps)
        pooled = [row for row in steps if row.get("pooled") and row["keys"] == case.keys]
        if pooled:
            yield _gains(case.keys, pooled)


def _time_gain(cell: Row, steps: Sequence[Row]) -> str:
    """The paired comparison with the rung before, since a ratio of medians has no interval."""
    for step in steps:
        same_place = all(step.get(key) == cell[key] for key in ("workload", "keys", "size"))
        if same_place and Subject.of(step["to"]) == Subject.of(cell):
            return f" ({outcome_of(step).partition(' (')[0]})"
    return ""


def _bars(
    palette: Palette, case: Case, cells: Sequence[Row], steps: Sequence[Row]
) -> Iterator[Bars]:
    order = [*_RUNGS, *_BESIDE]
    cells = sorted(cells, key=lambda cell: order.index(cell["structure"]))
    for stem, what, measure, label in _MEASURES:
        series = []
        values: dict[str | None, float] = {}
        for cell in cells:
            value, low, high = measure(cell) if cell["status"] == "ok" else (math.nan, None, None)
            caption = text.number(value) if math.isfinite(value) else _why_absent(cell)
            previous = values.get(_RUNG_BELOW.get(cell["structure"]), math.nan)
            if stem == "time":
                caption += "" if case.variant else _time_gain(cell, steps)
            elif previous > 0 and math.isfinite(value):
                caption += f" ({value / previous - 1:+.0%})"
            values[cell["structure"]] = value
            point = Point(value, 0, common.tip_of(cell), low, high, caption)
            series.append(Series(str(Subject.of(cell)), palette.style(Subject.of(cell)), [point]))
        if any(math.isfinite(one.points[0].x) for one in series):
            caveat = _LINES_CAVEAT if stem == "lines" else ""
            yield Bars(
                name=text.slug("ladder", stem, case.keys),
                title=f"{what} by rung: {common.place_of(cells[0])}",
                note=f"In brackets, the change from the rung before.{caveat}",
                tags={"keys": case.keys},
                x=Axis(label),
                series=series,
            )


def _why_absent(cell: Row) -> str:
    return "not counted" if cell["status"] == "ok" else str(cell["status"])


def _gains(keys: str, steps: Sequence[Row]) -> Table:
    sizes = sorted({row["size"] for row in steps if "size" in row})
    places = {name: place for place, name in enumerate(_RUNGS)}
    steps = sorted(steps, key=lambda row: places.get(row["to"]["structure"], 0))
    rows = []
    for (before, after), own in group_by(
        steps, lambda row: (Subject.of(row["from"]), Subject.of(row["to"]))
    ).items():
        outcomes = {row.get("size"): outcome_of(row) for row in own}
        change = _RUNGS.get(after.structure, "")
        step = f"{before.structure} → {after.structure}"
        rows.append(TableRow([step, change, *(outcomes.get(s, "") for s in [None, *sizes])]))
    return Table(
        title=f"What each rung gains in time, {keys} keys",
        note="Paired speed-ups, pooled over workloads, with 95% intervals.",
        tags={"keys": keys},
        columns=["Step", "What changes", "All sizes", *(f"{text.count(s)} keys" for s in sizes)],
        rows=rows,
    )
