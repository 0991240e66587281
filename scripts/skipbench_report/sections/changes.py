"""What changed between the first run and a later one, as `skipbench compare` finds it."""

from collections.abc import Iterator, Sequence
from operator import itemgetter

from .. import names, text
from ..chart import Bar, Bars, Block, Table, TableRow
from ..results import CONTROL, Row, Run, Subject, group_by
from ..styles import Palette
from . import views

_OUTCOMES = {
    "ok": "within the noise",
    "unclear": "not resolved",
    "not judged": "too few rounds",
    "uncorrected": "not corrected for drift",
}
_NUMBERS = ("Run 1, ns", "This run, ns", "Change", "Its interval")


def build(run: Run, palette: Palette) -> Iterator[Block]:
    changes = run.changes
    if changes and "cells" not in changes:
        reason = text.capital(changes.get("refusal", "they have no measurement in common"))
        yield Block(
            title="", sentences=["These runs cannot be compared.", reason.rstrip(".") + "."]
        )
    if structures := sorted(changes.get("structures", []), key=itemgetter("change"), reverse=True):
        yield Bars(
            name="changes",
            title="Time as a multiple of run 1's: all workloads and sizes",
            note="Right of the dashed line is slower than in run 1.",
            tags={"workload": "", "sizes": ""},
            sentences=list(_sentences(run, structures)),
            measure="time over that of run 1 (lower is better)",
            bars=[_bar(run, palette, row) for row in structures],
            guide=1,
        )
    if rows := _rows(run, palette):
        yield Table(
            title="Each measurement's change in time",
            note="The change allows for the machine's drift, so the two times need not give it.",
            corner="Structure",
            rows=sorted(rows, key=lambda row: -abs(row.order["Change"])),
            naming=("Measurement",),
            numeric=_NUMBERS,
            sortable=True,
        )


def _outcome(row: Row) -> str:
    return _OUTCOMES.get(row["verdict"], str(row["verdict"]))


def _name(row: Row) -> str:
    return names.structure(row["structure"], in_prose=True)


def _interval(row: Row) -> str:
    if "low" not in row:
        return "no interval"
    return f"{text.percent(row['low'])} to {text.percent(row['high'])}"


def _sentences(run: Run, structures: Sequence[Row]) -> Iterator[str]:
    outcomes = group_by(structures, _outcome)
    moved = [
        f"{_name(row)} is {outcome} ({text.percent(row['change'])} in time)"
        for outcome in ("slower", "faster")
        for row in outcomes.pop(outcome, [])
    ]
    steady = {row["structure"] for rows in outcomes.values() for row in rows}
    moved += [
        f"{_name(row)} is slower in part ({row['part']}: {text.percent(row['change'])} in time)"
        for row in run.changes["parts"]
        if row["verdict"] == "slower" and row["structure"] in steady
    ]
    yield names.opening(text.listing(moved or ["No structure was shown to have changed"])) + "."
    if run.changes["machine_differences"]:
        yield "The machines or builds differ, so a change need not come from the code."
    if "drift" in run.changes:
        yield (
            f"Structures whose code is not ours changed by {text.percent(run.changes['drift'])} in"
            " time. That is put down to the machine's drift, and taken out of every change."
        )
    outcomes.pop(_OUTCOMES["ok"], None)
    for outcome, rows in outcomes.items():
        yield f"{text.capital(outcome)} overall: {text.listing(map(_name, rows))}."


def _bar(run: Run, palette: Palette, row: Row) -> Bar:
    heading = palette.heading(run, Subject.parse(row["structure"]), filtered=False)
    change = text.percent(row["change"])
    tip = f"{heading.label}\n{change} ({_interval(row)}), over {row['cells']} measurements"
    low, high = (1 + row[end] if end in row else None for end in ("low", "high"))
    return Bar(heading, 1 + row["change"], f"{change}, {_outcome(row)}", tip, low, high)


def _rows(run: Run, palette: Palette) -> list[TableRow]:
    changes = {row["name"]: row for row in run.changes.get("cells", [])}
    cells = (c for c in run["summary"] if c.get("name") in changes and c["structure"] != CONTROL)
    rows = []
    for view in views.at_each_size(run, palette, cells):
        place = f"{names.work(view.case, plain=False)}, {view.case.keys}, {text.count(view.size)}"
        view.is_usual = True  # A change at any size must show from the start.
        for cell in view.cells:
            row = changes[cell["name"]]
            figures = (text.number(row["old_ns"]), text.number(row["new_ns"]))
            numbers = dict(zip(_NUMBERS, (*figures, text.percent(row["change"]), _interval(row))))
            values = {"Measurement": place} | numbers | {"Verdict": _outcome(row)}
            order = dict(zip(_NUMBERS, (row["old_ns"], row["new_ns"], row["change"])))
            heading = view.tagged(view.heading(Subject.of(cell)))
            rows.append(TableRow(heading, values, order))
    return rows
