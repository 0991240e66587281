"""Which p to take: what the clock says, and what it costs in memory."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from operator import itemgetter

from .. import names, text, verdicts
from ..chart import Axis, Block, Heading, Plot, Point, Series, Table, TableRow
from ..results import Case, Row, Run, Subject, ends, group_by
from ..styles import CLASSIC, Palette, p_style, subject_tags
from . import common, contrasts, views
from .common import BYTES, TIME
from .levels import p_axis
from .views import View


def answer(run: Run, palette: Palette) -> Iterator[Block]:
    for view in views.typical_first(views.by_case(run, palette, run.cells)):
        if rows := _widest_sweep(run, view.case):
            usual, sizes = ends(rows[0])[0], {row["size"] for row in rows}
            inserts = _widest_sweep(run, view.case._replace(workload="insert-random"))
            also = [_advice(inserts)] if inserts and view.case.workload == "find-hit" else []
            whose = f"These figures are for {names.structure(usual.structure, in_prose=True)}."
            view = replace(view, cells=[cell for cell in view.cells if cell["size"] in sizes])
            yield Plot(
                **view.block("The speed-up from changing p", "answer-p"),
                note=f"1× is {common.named(run, usual)} ({usual.structure}).",
                sentences=[_advice(rows), whose, *_reasons(view, usual, rows), *also],
                x=common.size_axis(sizes),
                y=Axis(common.SPEEDUP_LABEL, log=True, suffix="×"),
                series=_speedups(usual, rows),
            )


def _widest_sweep(run: Run, case: Case) -> list[Row]:
    """The contrasts of the structure that ran at the most p and sizes, smallest size first."""
    sweeps = group_by((r for r in run.contrasts("p", case) if "size" in r), lambda r: ends(r)[0])
    widest = max(sweeps, key=lambda s: (len(sweeps[s]), s.structure in CLASSIC), default=None)
    return sorted(sweeps[widest], key=lambda row: (row["size"], -row["to"]["p"])) if widest else []


def _p(subject: Subject) -> str:
    return f"p = {text.probability(subject.p or 1)}"


def _speedups(usual: Subject, rows: Sequence[Row]) -> list[Series]:
    def point(row: Row) -> Point:
        tip = f"{_p(ends(row)[1])} against {_p(usual)}, {text.count(row['size'])} keys"
        tip += f"\nspeed-up {verdicts.speedup(row)}"
        return Point(row["size"], row["speedup"], tip, *verdicts.bounds(row))

    curves = {p: [point(r) for r in own] for p, own in group_by(rows, lambda r: ends(r)[1]).items()}
    curves[usual] = [Point(size, 1) for size in sorted({row["size"] for row in rows})]
    p_of = {subject: subject.p or 1 for subject in curves}
    return [
        Series(Heading(_p(subject)), p_style(p_of[subject], p_of.values()), curves[subject])
        for subject in sorted(curves, key=lambda subject: -p_of[subject])
    ]


def _advice(rows: Sequence[Row]) -> str:
    """The usual p, except at the sizes where another was shown to beat it."""
    case, usual = Case.of(rows[0]), ends(rows[0])[0]
    opening = f"For {names.work(case)} on {names.keys(case.keys)}"
    if not any("low" in row for row in rows):
        return f"{opening}, there were too few rounds to choose a p."
    sizes_for: dict[Subject | None, list[str]] = {}
    for size, own in group_by(rows, itemgetter("size")).items():
        outcomes = group_by(own, verdicts.of)
        choice = None if "unresolved" in outcomes else usual
        if "faster" in outcomes:
            choice = ends(max(outcomes["faster"], key=itemgetter("speedup")))[1]
        sizes_for.setdefault(choice, []).append(text.count(size))
    doubtful = sizes_for.pop(None, [])
    choices = [f"{_p(one)} at {text.listing(own)} keys" for one, own in sizes_for.items() if one]
    parts = [f"take {text.listing(choices, ', and ')}"] if choices else []
    if doubtful:
        parts.append(f"nothing was shown to beat {_p(usual)} at {text.listing(doubtful)} keys")
    return f"{opening}, {'; '.join(parts)}."


def _reasons(view: View, usual: Subject, rows: Sequence[Row]) -> Iterator[str]:
    rivals = group_by(rows, lambda row: ends(row)[1])
    rival = min(rivals, key=lambda subject: abs((subject.p or 1) - 0.5))
    own = rivals[rival]
    for row in own[:1] + own[1:][-1:]:
        yield f"At {text.count(row['size'])} keys, {_p(rival)} {verdicts.clause(row, _p(usual))}."
    for crossing in view.run.crossovers(own[0]):
        yield f"The lead changes hands {contrasts.between(crossing)}."
    cells = {s: view.run.cell(s, view.case, own[-1]["size"]) for s in (usual, *rivals)}
    if memory := common.memory_change(cells[usual], cells[rival]):
        others = [
            f"{text.number(cell['bytes_per_key'])} at {_p(subject)}"
            for subject, cell in cells.items()
            if subject not in (usual, rival) and "bytes_per_key" in cell
        ]
        rest = f" It is {text.listing(others)}." if others else ""
        yield f"Going from {_p(usual)} to {_p(rival)} takes its memory {memory}.{rest}"


def build(run: Run, palette: Palette) -> Iterator[Block]:
    with_p = [cell for cell in run.cells_with("ns_per_op") if "p" in cell]
    cases = views.typical_first(views.by_case(run, palette, with_p))
    # The two leading workloads are shown together; the filter brings out the others.
    lanes = {view.case: str(place == 1) for place, view in enumerate(cases)}
    for view in (view for case in cases for view in case.by_size()):
        in_order = sorted(view.cells, key=itemgetter("p"))
        sweep = {n: c for n, c in group_by(in_order, itemgetter("structure")).items() if len(c) > 1}
        for chart in _charts(view, sweep) if sweep else ():
            chart.tags["choice"] = f"{chart.x.label} {lanes[view.case]}"
            chart.absent = []
            yield chart
    if run["best_p"]:
        yield _best_p(run, palette)


def _charts(view: View, sweep: dict[str, list[Row]]) -> Iterator[Plot]:
    def series(name: str, points: list[Point]) -> Series:
        return common.series_of(view.heading(Subject(name, None), filtered=False), points)

    yield Plot(
        **view.own("Time against p", "p-time"),
        x=p_axis(view.cells),
        y=TIME.axis,
        series=[series(name, [TIME.point(c["p"], c) for c in own]) for name, own in sweep.items()],
    )
    if all(cell.get("bytes_per_key") for cell in view.cells):
        widest = max(map(len, sweep.values()))
        yield Plot(
            **view.own("The frontier of p", "p-frontier"),
            note="A p is worth having if no other lies below it and to its left.",
            x=Axis(BYTES.label, log=True),
            y=TIME.axis,
            series=[
                series(
                    n, [TIME.point(c["bytes_per_key"], c, text.probability(c["p"])) for c in own]
                )
                for n, own in sweep.items()
                if len(own) == widest
            ],
        )


def _best_p(run: Run, palette: Palette) -> Table:
    def choice(row: Row) -> str:
        others = ", ".join(map(text.probability, sorted(row["tied"], reverse=True)))
        return text.probability(row["best"]) + (f" (or {others})" if others else "")

    blanks = {f"{text.count(n)} keys": "" for n in sorted({row["size"] for row in run["best_p"]})}
    rows = []
    for (case, name), own in group_by(
        run["best_p"], lambda r: (Case.of(r), r["structure"])
    ).items():
        heading = palette.heading(run, Subject(name, None))
        heading.tags = subject_tags(Subject(name, None)) | views.case_tags(case)
        choices = {f"{text.count(row['size'])} keys": choice(row) for row in own}
        place = f"{names.work(case, plain=False)}, {case.keys}"
        rows.append(TableRow(heading, {"Workload": place} | blanks | choices))
    return Table(
        title="The best p on this machine",
        note="The fastest of the values tried. Those in brackets could not be told from it.",
        corner="Structure",
        naming=("Workload",),
        rows=rows,
    )
