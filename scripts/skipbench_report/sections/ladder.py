"""From Pugh to B-tree: six structures, each one change away from the last."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from .. import names, text, verdicts
from ..chart import Bars, Block
from ..results import Row, Run, Subject, ends, is_baseline
from ..styles import Palette, distance_from_usual_p
from . import common, views
from .common import SPEEDUP
from .views import View

# Each rung, and the change that leads to it.
RUNGS = {
    "pugh": "",
    "pugh-arena": "taking nodes from an arena",
    "pugh-cached": "keeping the next key in each link",
    "blocked-plain": "putting many keys in a node",
    "blocked-coin": "fetching and searching a whole node at once",
    "blocked": "promoting nodes by rule instead of by coin",
}
_BESIDE = ("std-map", "std-map-arena", "absl-btree", "absl-btree-arena")
_LINES_CAVEAT = " A block's lines are fetched together. The trees' counts are lower bounds."
_MEASURES = (
    ("time", "Time", common.TIME),
    ("bytes", "Memory", common.BYTES),
    ("lines", "Cache lines", common.LINES),
)


def _views(run: Run, palette: Palette) -> Iterator[tuple[View, list[Row]]]:
    """Each view that has two rungs or more, with those rungs' cells from the first up."""
    cells = [cell for cell in run.cells if cell["structure"] in (*RUNGS, *_BESIDE)]
    # The ladder may have been climbed at several p; one keeps the charts short.
    p = min((cell["p"] for cell in cells if "p" in cell), key=distance_from_usual_p, default=None)
    for view in views.at_each_size(run, palette, (c for c in cells if c.get("p") in (p, None))):
        of_structure = {cell["structure"]: cell for cell in view.cells}
        rungs = [of_structure[rung] for rung in RUNGS if rung in of_structure]
        if len(rungs) > 1:
            yield view, rungs


def answer(run: Run, palette: Palette) -> Iterator[Block]:
    for view, rungs in _views(run, palette):
        timed = [cell for cell in rungs if "speedup" in cell]
        if len(timed) > 1 and timed[-1]["structure"].startswith("blocked"):
            baseline = names.baseline(timed[0]["baseline"])
            cells = rungs + [c for c in view.cells if is_baseline(c) and c not in rungs]
            yield Bars(
                **view.block(f"Speed-up over {baseline}", "answer-ladder", filtered=False),
                sentences=list(_sentences(view, timed, baseline)),
                measure=SPEEDUP.label,
                bars=[SPEEDUP.bar(view.heading(Subject.of(c), False), c) for c in cells],
                guide=1,
            )


def _sentences(view: View, rungs: Sequence[Row], baseline: str) -> Iterator[str]:
    def changes(before: Row, after: Row) -> str:
        first, last = (list(RUNGS).index(cell["structure"]) for cell in (before, after))
        if last == first + 1:
            return RUNGS[after["structure"]]
        start, end = (names.structure(c["structure"], in_prose=True) for c in (before, after))
        return f"making the {last - first} changes from {start} to {end} at once"

    before, after = max(
        pairwise(rungs), key=lambda step: float(step[1]["speedup"] / step[0]["speedup"])
    )
    which = "largest step" if len(rungs) > 2 else "only step measured"
    yield (
        f"{view.place}, the {which} is {changes(before, after)}: from "
        f"{SPEEDUP.caption(before)} to {SPEEDUP.caption(after)} the speed of {baseline}."
    )
    top = rungs[-1]
    if not is_baseline(top):
        name = common.named(view.run, Subject.of(top))
        yield f"At the top, {name} {verdicts.clause(top, baseline)}."
    steps = {ends(row): row for row in view.contrasts("ladder")}
    effects = {"faster": "Saves time", "slower": "Costs time", "tie": "Makes no difference"}
    outcomes: dict[str, list[str]] = {effect: [] for effect in effects.values()}
    for before, after in pairwise(rungs):
        if step := steps.get((Subject.of(before), Subject.of(after))):
            effect = effects.get(verdicts.of(step), "Not resolved")
            outcomes.setdefault(effect, []).append(changes(before, after))
    yield from (f"{effect}: {'; '.join(made)}." for effect, made in outcomes.items() if made)


def build(run: Run, palette: Palette) -> Iterator[Block]:
    for view, rungs in _views(run, palette):
        beside = [cell for tree in _BESIDE for cell in view.cells if cell["structure"] == tree]
        for stem, what, measure in _MEASURES:
            bars = [measure.bar(view.heading(Subject.of(c), False), c) for c in rungs + beside]
            for below, bar in pairwise(bars[: len(rungs)]):
                if below.value > 0 and math.isfinite(bar.value):
                    bar.text += f" ({text.percent(bar.value / below.value - 1)})"
            if any(bar.reach for bar in bars):
                yield Bars(
                    **view.detail(f"{what} by rung", f"ladder-{stem}", filtered=False),
                    note="In brackets, the change from the bar above."
                    + (_LINES_CAVEAT if stem == "lines" else ""),
                    measure=measure.label,
                    bars=bars,
                )
