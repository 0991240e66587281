"""Speed-ups over the baseline: by kind of work, and cell by cell as a heat map."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence

from matplotlib.colors import LinearSegmentedColormap, to_hex

from .. import text
from ..chart import Axis, Block, Heading, HeatMap, Plot, Point, Tile
from ..results import CONTROL, Case, Row, Run, group_by, is_baseline
from ..styles import Palette, subject_tags
from .common import by_case, case_tags, common_first, size_tags, tip_of
from .findings import outcome_of

_SHADES = LinearSegmentedColormap.from_list(
    "speedup", ["#e0863a", "#f7c999", "#fcfaf7", "#9cc7e6", "#4a94cb"]
)
_DARKEST_RATIO = 10
_APPLICATIONS = ("ycsb", "scenario", "sorted-set")


def overview(run: Run, palette: Palette) -> Iterator[Block]:
    ranked = [r for r in run["rankings"] if "speedup" in r and r["structure"] != CONTROL]
    for keys in common_first(row["keys"] for row in ranked):
        yield _by_kind(palette, keys, [row for row in ranked if row["keys"] == keys])


def heat_maps(run: Run, palette: Palette) -> Iterator[Block]:
    applications = {row["name"] for row in run["workloads"] if row.get("kind") in _APPLICATIONS}
    cases = by_case(run, run["summary"])
    maps = group_by(cases, lambda case: (case.keys, case.workload in applications))
    for (keys, is_application), group in maps.items():
        topic = "application" if is_application else "workload"
        yield _heat_map(palette, keys, topic, {case: cases[case] for case in group})


def _usual_baseline(rows: Sequence[Row]) -> str:
    return str(Counter(row.get("baseline", "the baseline") for row in rows).most_common(1)[0][0])


def _by_kind(palette: Palette, keys: str, rankings: list[Row]) -> Plot:
    baseline = _usual_baseline(rankings)
    kinds = list(dict.fromkeys((row["kind"], row["baseline"]) for row in rankings))
    subjects = palette.by_subject(rankings)
    series = []
    for subject, rows in subjects.items():
        # Each subject keeps to its own lane, so that equal speed-ups do not hide each other.
        alike = [s for s in subjects if palette.is_featured(s) == palette.is_featured(subject)]
        lane = 0.8 * ((alike.index(subject) + 0.5) / len(alike) - 0.5)
        points = [
            Point(
                row["speedup"],
                kinds.index((row["kind"], row["baseline"])) + lane,
                f"{subject}\n{row['kind']}, {row.get('cells')} cells\n"
                + f"against {row['baseline']}: {outcome_of(row)}",
                row.get("low"),
                row.get("high"),
            )
            for row in rows
        ]
        series.append(palette.series(subject, points, joined=False))
    labels = [kind if own == baseline else f"{kind}\nvs {own}" for kind, own in kinds]
    return Plot(
        name=text.slug("speedup", keys),
        title=f"Speed-up over {baseline}, {keys} keys",
        note="Geometric mean over each kind's workloads and sizes, with its 95% interval.",
        tags={"keys": keys},
        x=Axis("speed-up (higher is better)", log=True, suffix="×"),
        y=Axis("", ticks=dict(enumerate(labels))),
        series=series,
        guides={1: "baseline"},
        sideways=True,
    )


def _heat_map(palette: Palette, keys: str, topic: str, cases: dict[Case, list[Row]]) -> HeatMap:
    cells = [cell for group in cases.values() for cell in group]
    baseline = _usual_baseline(cells)
    columns: dict[tuple[Case, int], Heading] = {}
    for case, group in cases.items():
        sizes = sorted({cell["size"] for cell in group})
        own = _usual_baseline([cell for cell in group if "baseline" in cell] or cells)
        for size in sizes:
            detail = text.count(size) + ("" if own == baseline else f" vs {own}")
            tags = case_tags(case) | size_tags(size, sizes)
            columns[case, size] = Heading(case.title, detail, tags, size == sizes[-1])
    rows = []
    for subject, group in palette.by_subject(cells).items():
        tiles = {(Case.of(cell), cell["size"]): _tile(cell) for cell in group}
        heading = Heading(str(subject), "", subject_tags(subject), palette.has_featured_p(subject))
        rows.append((heading, [tiles.get(column, Tile("", "absent")) for column in columns]))
    return HeatMap(
        name=text.slug("heat-map", "" if topic == "workload" else "applications", keys),
        title=f"Speed-up over {baseline} by {topic}, {keys} keys",
        note="Higher is better: blue is faster than the baseline and orange slower. "
        "≈ is a tie, ? has too few rounds to tell, n/a is unsupported, and a blank was not run.",
        tags={"keys": keys},
        columns=list(columns.values()),
        rows=rows,
    )


def _tile(cell: Row) -> Tile:
    tip = tip_of(cell)
    if cell["status"] == "failed":
        return Tile("failed", "failed", tip, fill="#1b1f24", ink="#ffffff")
    if cell["status"] != "ok":
        return Tile("n/a", "unsupported", tip, ink="#6e7781")
    if "speedup" not in cell:
        return Tile("?", "tie", f"{tip}\nthe baseline has no time here", fill="#eceef1")
    if is_baseline(cell):
        return Tile("1", "baseline", tip, fill="#f6f7f9", ink="#57606a")
    speedup = cell["speedup"]
    digits = f"{speedup:.2f}" if 0.01 <= speedup < 10 else f"{speedup:.1g}"
    digits = f"{speedup:.0f}" if speedup >= 10 else digits
    if text.is_tie(cell.get("speedup_low"), cell.get("speedup_high")):
        mark = "≈" if "speedup_low" in cell else "?"
        return Tile(mark + digits, "tie", tip, fill="#eceef1", ink="#57606a")
    strength = max(-1, min(1, math.log(speedup, _DARKEST_RATIO)))
    return Tile(digits, "decided", tip, to_hex(_SHADES((strength + 1) / 2)))
