"""What the run found, in words that its intervals support."""

from collections.abc import Iterator
from operator import itemgetter

from .. import text
from ..chart import Block, Table, TableRow
from ..results import CONTROL, Row, Run, Subject, group_by, is_baseline
from ..styles import Palette
from .common import common_first, place_of

_CHOICES = {
    "p": "What changing p does",
    "spans": "What adding spans does",
    "arena": "What the arena does",
}
_MOST_NAMED = 4


def build(run: Run, palette: Palette) -> Iterator[Block]:
    choices = (_design_choice(run, palette, kind) for kind in _CHOICES)
    tables = (_failures(run), _fastest(run), *choices, _noise(run))
    return (table for table in tables if table.rows)


def outcome_of(row: Row) -> str:
    """A contrast or a ranking in words."""
    return text.verdict(row["speedup"], row.get("low"), row.get("high"))


def _failures(run: Run) -> Table:
    return Table(
        title="Failed cells",
        note="These gave a wrong answer or crashed. They have no time, and no chart draws them.",
        columns=["Structure", "Cell", "Reason"],
        rows=[
            TableRow([str(Subject.of(cell)), place_of(cell), cell.get("reason", "")])
            for cell in run["summary"]
            if cell["status"] == "failed"
        ],
    )


def _fastest(run: Run) -> Table:
    ranked = [r for r in run["rankings"] if "speedup" in r and r["structure"] != CONTROL]
    key_types = common_first(row["keys"] for row in ranked)
    ranked.sort(key=lambda row: key_types.index(row["keys"]))
    rows = []
    for (keys, kind, _), group in group_by(ranked, itemgetter("keys", "kind", "baseline")).items():
        leaders = sorted((r for r in group if r.get("fastest")), key=lambda r: -float(r["speedup"]))
        if leaders:
            rows.append(TableRow([f"{kind}, {keys}", _name_leaders(leaders), _margin(leaders)]))
    return Table(
        title="The fastest structure for each kind of work",
        emphasis=1,
        note="Geometric means over each kind's workloads and sizes, with 95% intervals.",
        columns=["Work and keys", "Fastest", "Against the baseline"],
        rows=rows,
    )


def _name_leaders(leaders: list[Row]) -> str:
    if any("low" not in row for row in leaders if not is_baseline(row)):
        return "undecided: too few rounds"
    names = [str(Subject.of(row)) for row in leaders]
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = [f"{len(names) - _MOST_NAMED + 1} more"]
    return names[0] if len(names) == 1 else f"a tie: {text.listing(names)}"


def _margin(leaders: list[Row]) -> str:
    first = leaders[0]
    if is_baseline(first):
        return f"{first['baseline']} is the baseline"
    return f"{Subject.of(first)} against {first['baseline']}: {outcome_of(first)}"


def _design_choice(run: Run, palette: Palette, kind: str) -> Table:
    pooled = [
        row
        for row in run["contrasts"]
        if row["kind"] == kind and row.get("pooled") and "size" not in row and "speedup" in row
    ]
    usual = [row for row in pooled if palette.has_featured_p(Subject.of(row["from"]))] or pooled
    usual.sort(key=lambda row: (str(row["from"]["structure"]), -row["to"].get("p", 0)))
    key_types = common_first(row["keys"] for row in usual)
    steps = group_by(usual, lambda row: (Subject.of(row["from"]), Subject.of(row["to"])))
    rows = []
    for (before, after), group in steps.items():
        outcomes = {row["keys"]: outcome_of(row) for row in group}
        target = text.probability(after.p) if kind == "p" and after.p else after.structure
        rows.append(TableRow([f"{before} → {target}", *(outcomes.get(k, "") for k in key_types)]))
    return Table(
        title=_CHOICES[kind],
        note="Pooled over the cells that both sides ran.",
        columns=["Change", *(f"{keys} keys" for keys in key_types)],
        rows=rows,
    )


def _noise(run: Run) -> Table:
    meanings = {
        "median_distance": "Typical difference between the two",
        "median_width": "Typical width of one cell's 95% interval",
        "covering_one": "Rightly called a tie (95% or more expected)",
    }
    return Table(
        title="This machine's noise",
        note=f"The baseline against itself, in {run.noise.get('cells')} cells.",
        columns=["Measure", "Value"],
        rows=[
            TableRow([meaning, f"{run.noise[key]:.1%}"])
            for key, meaning in meanings.items()
            if key in run.noise and run.noise.get("cells")
        ],
        numeric=range(1, 2),
    )
