"""Structures shared between threads: throughput, and how long a reader may wait."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from .. import names, scales, text, verdicts
from ..chart import Axis, Bars, Block, Plot
from ..results import Case, Row, Run, Subject, group_by, is_baseline
from ..styles import Palette
from . import common, measures, views
from .views import View

_CLASSIC = ("single-writer", "lock-free")
_THROUGHPUT = common.Measure(
    "million operations a second (higher is better)",
    "mops",
    "mops_low",
    "mops_high",
    detail=lambda cell: f"{text.number(cell['mops'])} million operations a second"
    + (", on more threads than cores" if cell.get("oversubscribed") else ""),
)


def _views(run: Run, palette: Palette) -> Iterator[View]:
    """Each case at each size, with all its numbers of threads."""
    cases = group_by(run.cells_under_threads, lambda cell: Case.of(cell)._replace(threads=0))
    for view in views.typical_first(View(run, palette, *entry) for entry in cases.items()):
        yield from view.by_size()


def _most_threads(cells: list[Row]) -> list[Row]:
    """The cells with the most threads that each had a core, if any had."""
    fair = [cell for cell in cells if not cell.get("oversubscribed")] or cells
    most = max(cell["threads"] for cell in fair)
    return [cell for cell in fair if cell["threads"] == most]


def _throughput(view: View, fields: dict[str, Any], filtered: bool) -> Plot | Bars:
    counts = sorted({cell["threads"] for cell in view.cells})
    crowded = [cell["threads"] for cell in view.cells if cell.get("oversubscribed")]
    note = f"From {min(crowded)} threads on, there are more threads than cores." if crowded else ""
    if len(counts) == 1:
        bars = [_THROUGHPUT.bar(view.heading(Subject.of(c), filtered), c) for c in view.cells]
        bars.sort(key=lambda bar: -bar.value if bar.reach else 0)
        note = f"On {text.plural(counts[0], 'thread')}. {note}"
        return Bars(**fields, note=note, measure=_THROUGHPUT.label, bars=bars)
    x = Axis("threads", log=True, ticks=scales.spaced({count: str(count) for count in counts}))
    series = common.curves(view, _THROUGHPUT, "threads", filtered)
    return Plot(**fields, note=note, x=x, y=_THROUGHPUT.axis, series=series)


def build(run: Run, palette: Palette) -> Iterator[Block]:
    for view in _views(run, palette):
        yield _throughput(view, view.own("Throughput", "threads"), filtered=True)
    for view in _views(run, palette):
        if timed := [cell for cell in view.cells if "latency" in cell]:
            cells = _most_threads(timed)
            what = f"The readers' tail on {text.plural(cells[0]['threads'], 'thread')}"
            yield measures.percentiles(
                replace(view, cells=cells), view.detail(what, "readers-tail")
            )


def answer(run: Run, palette: Palette) -> Iterator[Block]:
    tail = _readers_tail(run)
    for view in _views(run, palette):
        timed = [cell for cell in view.cells if "mops" in cell and "speedup" in cell]
        if any(cell["threads"] > 1 for cell in timed):
            fields = view.block("Throughput", "answer-threads", filtered=False)
            chart = _throughput(view, fields, filtered=False)
            chart.sentences = [*_sentences(view, timed), *tail]
            yield chart


def _sentences(view: View, timed: list[Row]) -> Iterator[str]:
    cells = sorted(_most_threads(timed), key=lambda cell: -float(cell["speedup"]))
    best, baseline = cells[0], names.baseline(cells[0]["baseline"])
    threads = text.plural(best["threads"], "thread")

    def name(cell: Row) -> str:
        return common.named(view.run, Subject.of(cell))

    lead = "has the best time" if is_baseline(best) else verdicts.clause(best, baseline)
    yield f"{view.place} on {threads}, {name(best)} {lead}."
    lists = [cell for cell in cells[1:] if cell["structure"] in _CLASSIC]
    yield from (names.opening(f"{name(cell)} {verdicts.clause(cell, baseline)}.") for cell in lists)
    fewest = min(cell["threads"] for cell in timed)
    start = {Subject.of(cell): cell["mops"] for cell in timed if cell["threads"] == fewest}
    growth = [
        f"{name(cell)} from {text.number(start[Subject.of(cell)])} to {text.number(cell['mops'])}"
        for cell in cells
        if Subject.of(cell) in start and (cell is best or cell in lists or is_baseline(cell))
    ]
    if fewest < best["threads"] and growth:
        yield (
            f"In millions of operations a second, going from {fewest} to {threads} takes "
            f"{text.listing(growth)}. The two are not timed in turns,"
            " so the machine's drift is in these figures."
        )
    if cores := view.run.context.get("num_cpus"):
        yield f"This machine has {text.plural(cores, 'core')}, and shows nothing about more."


def _readers_tail(run: Run) -> list[str]:
    timed = [cell for cell in run.cells_under_threads if "p99" in cell.get("latency", {})]
    if not timed:
        return []
    place = max((cell["keys"] == "u64", cell["keys"], cell["size"]) for cell in timed)[1:]
    cells = _most_threads([cell for cell in timed if (cell["keys"], cell["size"]) == place])
    waits = [
        f"{text.number(cell['latency']['p99'])} ns in {common.named(run, Subject.of(cell))}"
        for cell in cells
        if is_baseline(cell) or cell["structure"] in ("single-writer", "blocked-optimistic")
    ]
    return (
        [f"Beside one writer, 99 reads in 100 end within {text.listing(waits)}."] if waits else []
    )
