"""Speed-ups over the baseline: by kind of work, and cell by cell."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache

from matplotlib.colors import LinearSegmentedColormap, to_hex

from .. import names, text, verdicts
from ..chart import NOT_RUN, Block, Heading, HeatMap, Table, TableRow, Tile
from ..results import CONTROL, Case, Row, Run, Subject, group_by, is_baseline
from ..styles import Palette
from . import common, views

_SHADES = LinearSegmentedColormap.from_list(
    "speedup", ["#e0863a", "#f7c999", "#fcfaf7", "#9cc7e6", "#5a9fd2"]
)
_DARKEST_RATIO = 10
_GREY = "#eceef1"
_APPLICATIONS = ("ycsb", "scenario", "sorted-set")
_MOST_NAMED = 4
_KEY = (
    "Blue is faster than the baseline and orange slower. ≈ is a tie, ? is not resolved, "
    "n/a is unsupported, and – was not run."
)

# A heat map's column, and the cells or rankings in it.
Column = tuple[Heading, list[Row]]


def build(run: Run, palette: Palette) -> Iterator[Block]:
    ranked = [r for r in run["rankings"] if "speedup" in r and "size" in r and "threads" not in r]
    by_keys = group_by((r for r in ranked if r["structure"] != CONTROL), lambda r: str(r["keys"]))
    kinds = {
        keys: list(_kinds(run, palette, keys, by_keys[keys]))
        for keys in views.common_first(by_keys)
    }
    if kinds:
        yield _fastest(run, [column for columns in kinds.values() for column in columns])
    for keys, columns in kinds.items():
        chart = _heat_map(run, palette, "kind of work", keys, columns, _ranking_tip)
        yield replace(chart, name=text.slug("speedup", keys), tags=chart.tags | {"workload": ""})

    def topic(case: Case) -> str:
        is_application = run.workloads.get(case.workload, {}).get("kind") in _APPLICATIONS
        return "threads" if case.threads else "applications" if is_application else ""

    cases = views.by_case(run, palette, run["summary"])
    for (keys, about), some in group_by(cases, lambda v: (v.case.keys, topic(v.case))).items():
        columns = [column for case in some for column in _sizes(case)]
        what = {"": "workload", "applications": "application", "threads": "number of threads"}
        chart = _heat_map(run, palette, what[about], keys, columns, common.tip_of)
        yield replace(chart, name=text.slug("heat-map", about, keys))


def _sizes(case: views.View) -> Iterator[Column]:
    for view in sorted(case.by_size(), key=lambda view: view.size):
        code = f"{view.case.workload}, {text.count(view.size)}"
        yield view.tagged(Heading(names.work(view.case), code)), view.cells


def _kinds(run: Run, palette: Palette, keys: str, rankings: Sequence[Row]) -> Iterator[Column]:
    """A column for each kind of work and size."""
    examples = {row.get("kind"): name for name, row in reversed(run.workloads.items())}
    for (kind, _), pool in group_by(rankings, lambda row: (row["kind"], row["baseline"])).items():
        sizes = group_by(pool, lambda row: int(row["size"]))
        usual = palette.best_sizes_first(Case(examples.get(kind, ""), keys), sizes)[0]
        for size, rows in sorted(sizes.items()):
            tags = {"keys": keys} | views.size_tags(size, size == usual)
            yield Heading(kind, text.count(size), tags=tags, featured=size == usual), rows


def _ranking_tip(row: Row) -> str:
    return (
        f"{names.subject(Subject.of(row))}\n{row['kind']}: {text.plural(row['cells'], 'workload')}"
        f" at {text.count(row['size'])} keys\nspeed-up {verdicts.speedup(row)}"
    )


def _fastest(run: Run, kinds: Sequence[Column]) -> Table:
    rows = []
    for column, rankings in kinds:
        best = max(rankings, key=lambda row: float(row["speedup"]))
        leaders = [row for row in rankings if row.get("place") == best.get("place")]
        baseline = names.subject(Subject.parse(best["baseline"]))
        values = {
            "Keys": text.capital(names.keys(best["keys"]).removesuffix(" keys")),
            "Size": column.code,
            "Fastest": names.opening(_name_leaders(run, leaders)),
            "Its speed-up": "" if is_baseline(best) else verdicts.speedup(best),
            "Over": "it is the baseline" if is_baseline(best) else baseline,
        }
        rows.append(TableRow(replace(column, code=""), values))
    return Table(
        title="The fastest structure for each kind of work",
        note="Geometric means over each kind's workloads.",
        tags={"workload": ""},
        corner="Work",
        rows=rows,
        naming=("Keys", "Size"),
        numeric={"Size"},
    )


def _name_leaders(run: Run, leaders: list[Row]) -> str:
    if any("low" not in row for row in leaders if not is_baseline(row)):
        return "not resolved: too few rounds"
    shown = [common.named(run, Subject.of(row)) for row in leaders]
    if len(shown) > _MOST_NAMED:
        shown[_MOST_NAMED - 1 :] = [f"{len(shown) - _MOST_NAMED + 1} more"]
    return shown[0] + (f", or perhaps {text.listing(shown[1:], ' or ')}" if shown[1:] else "")


def _heat_map(
    run: Run,
    palette: Palette,
    what: str,
    keys: str,
    columns: Sequence[Column],
    tip: Callable[[Row], str],
) -> HeatMap:
    baselines = [str(rows[0].get("baseline", "the baseline")) for _, rows in columns]
    usual = Counter(baselines).most_common(1)[0][0]
    headings = [
        heading if own == usual else replace(heading, code=f"{heading.code}, vs {own}")
        for (heading, _), own in zip(columns, baselines)
    ]
    tiles = [{Subject.of(row): _tile(row, tip(row)) for row in rows} for _, rows in columns]
    subjects = sorted({subject for column in tiles for subject in column}, key=palette.order)
    rows = [
        (palette.heading(run, subject), [column.get(subject, NOT_RUN) for column in tiles])
        for subject in subjects
    ]
    return HeatMap(
        title=f"Speed-up over {names.baseline(usual)} by {what}, {names.keys(keys)}",
        code=keys,
        note=_KEY,
        tags={"keys": keys},
        columns=headings,
        rows=rows,
    )


def _tile(row: Row, tip: str) -> Tile:
    status = row.get("status", "ok")
    if status == "failed":
        return Tile("failed", status, tip, "#f08c9a")
    if status != "ok":
        return Tile("n/a", status, tip)
    if "speedup" not in row:
        return Tile("?", "unresolved", f"{tip}\nthe baseline has no time here", _GREY)
    if is_baseline(row):
        return Tile("1", "baseline", tip, "#f6f7f9")
    speedup, verdict = row["speedup"], verdicts.of(row)
    digits = f"{speedup:.2f}" if 0.01 <= speedup < 10 else f"{speedup:.1g}"
    digits = f"{speedup:.0f}" if speedup >= 10 else digits
    if verdict in ("tie", "unresolved"):
        return Tile(("≈" if verdict == "tie" else "?") + digits, verdict, tip, _GREY)
    strength = max(-1, min(1, math.log(speedup, _DARKEST_RATIO)))
    return Tile(digits, verdict, tip, _shade(round(strength, 2)))


@cache
def _shade(strength: float) -> str:
    return str(to_hex(_SHADES((strength + 1) / 2)))
