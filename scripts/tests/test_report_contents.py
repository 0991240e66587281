"""What the report says and draws, checked before anything is rendered."""

import math

import pytest
from report_fixtures import SMALL_RUN, SMALL_STUDY, cell_of, measured, save

from skipbench_report import load_runs, text, tidy_rows
from skipbench_report.results import Subject
from skipbench_report.sections import build_contents
from skipbench_report.styles import Palette


@pytest.fixture
def blocks_of(tmp_path):
    def build(*files):
        runs = load_runs([save(f, tmp_path / f"{n}.json") for n, f in enumerate(files)])
        sections = build_contents(runs, Palette(runs)).values()
        return {block.name or block.title: block for section in sections for block in section}

    return build


def points_of(chart, label):
    return next(series.points for series in chart.series if series.label == label)


@pytest.mark.parametrize(
    "estimate, words",
    [
        ((2.0, 1.5, 2.5), "2.00× faster (1.50 to 2.50)"),
        ((0.5, 0.4, 0.8), "2.00× slower (1.25 to 2.50)"),
        ((1.9, 0.99, 3.0), "a tie (0.990 to 3.00)"),
        ((5.0, None, None), "undecided (5.00×, too few rounds)"),
    ],
)
def test_a_verdict_claims_no_more_than_its_interval(estimate, words):
    assert text.verdict(*estimate) == words


@pytest.mark.parametrize(
    "leaders, low, words",
    [
        ({"redis"}, 2, "redis p=1/4"),
        ({"redis", "pugh"}, 2, "a tie: redis p=1/4 and pugh p=1/4"),
        ({"redis"}, None, "undecided: too few rounds"),
    ],
)
def test_the_findings_follow_the_data(blocks_of, leaders, low, words):
    results = measured(*SMALL_RUN)
    for row in results["rankings"]:
        fastest = row["structure"] in leaders and row["p"] == 0.25
        row.update(fastest=fastest, speedup=2 + len(row["structure"]), low=low, high=low and 50)
    table = blocks_of(results)["The fastest structure for each kind of work"]
    assert {row.values[0]: row.values[1] for row in table.rows}["lookup, u64"] == words


def test_curves_show_the_summary_and_leave_a_gap_for_a_failed_cell(blocks_of):
    results = measured(*SMALL_RUN)
    cell_of(results, "pugh").update(status="failed", reason="crashed", ns_per_op=None)
    blocks = blocks_of(results)
    good, failed = points_of(blocks["time-find-hit-u64"], "pugh p=1/4")
    cell = cell_of(results, "pugh", size=100)
    assert (good.x, good.y, good.low) == (100, cell["ns_per_op"], cell["ns_low"])
    assert math.isnan(failed.y)
    assert blocks["Failed cells"].rows[0].values[2] == "crashed"


def test_a_cache_is_marked_where_the_baseline_fills_it(blocks_of):
    results = measured(*SMALL_RUN)
    results["context"]["caches"] = [
        {"type": "Data", "level": 1, "size": 4096},
        {"type": "Instruction", "level": 1, "size": 2048},
    ]
    cell_of(results, "absl-btree")["bytes_per_key"] = 32
    assert blocks_of(results)["time-find-hit-u64"].guides == {128: "L1 4 KiB"}


def test_the_heat_map_tells_outcomes_apart(blocks_of):
    results = measured(*SMALL_RUN)
    cell_of(results, "pugh").update(speedup=1.5, speedup_low=0.9, speedup_high=2)
    cell_of(results, "pugh", size=100).update(speedup=1.5, speedup_low=1.1, speedup_high=2)
    cell_of(results, "pugh", "rank").update(status="failed")
    rows = {heading.label: tiles for heading, tiles in blocks_of(results)["heat-map-u64"].rows}
    assert [tile.text for tile in rows["pugh p=1/4"]] == ["1.50", "≈1.50", "n/a", "failed"]


def test_a_levels_study_joins_the_run_of_its_build(blocks_of):
    study = measured(*SMALL_STUDY)
    blocks = blocks_of(study, measured(*SMALL_RUN))
    assert not any(block.run for block in blocks.values())
    theory, marks = blocks["p-comparisons"].series[:2]
    comparisons = {row["p"]: row["comparisons"] for row in study["levels"]}
    assert {p.x: p.y for p in theory.points} == {p: c["expected"] for p, c in comparisons.items()}
    assert {p.x: p.y for p in marks.points} == {p: c["measured"] for p, c in comparisons.items()}


def test_the_ladder_gives_each_rung_its_change(blocks_of):
    results = measured(*SMALL_RUN)
    cell_of(results, "pugh")["bytes_per_key"] = 40
    cell_of(results, "pugh-arena")["bytes_per_key"] = 30
    cell_of(results, "absl-btree")["bytes_per_key"] = 20
    bars = blocks_of(results)["ladder-bytes-u64"].series
    assert [(bar.label, bar.points[0].text) for bar in bars] == [
        ("pugh p=1/4", "40.0"),
        ("pugh-arena p=1/4", "30.0 (-25%)"),
        ("absl-btree", "20.0"),
    ]


def test_the_best_p_is_named_only_without_a_tie(blocks_of):
    results = measured(*SMALL_RUN)
    row = {"workload": "find-hit", "structure": "pugh", "keys": "u64", "best": 0.25}
    results["best_p"] = [{**row, "size": 100, "tied": [0.5]}, {**row, "size": 300, "tied": []}]
    table = blocks_of(results)["The best p on this machine"]
    assert table.rows[0].values[2:] == ["tie: 1/2, 1/4", "1/4"]


def test_other_machines_stand_side_by_side(blocks_of):
    ours, theirs = measured(*SMALL_RUN), measured(*SMALL_RUN)
    theirs["context"]["host_name"] = "elsewhere"
    cell_of(theirs, "pugh")["ns_per_op"] = 12345
    blocks = blocks_of(ours, theirs)
    first, second = blocks["time-find-hit-u64"], blocks["time-find-hit-u64-2"]
    assert "elsewhere" in second.run and "elsewhere" not in first.run
    assert [points_of(c, "pugh p=1/4")[1].y == 12345 for c in (first, second)] == [False, True]


def test_added_structures_start_shown_with_markers_of_their_own(tmp_path):
    results = measured(*SMALL_RUN)
    added = [f"mine-{n}" for n in range(8)]
    results["summary"] += [{**cell_of(results, "absl-btree"), "structure": n} for n in added]
    palette = Palette(load_runs([save(results, tmp_path / "results.json")]))
    names = [name for family in palette.families.values() for name in family]
    styles = [palette.style(Subject(name, None)) for name in names]
    assert len({(style.marker, style.hollow) for style in styles}) == len(names)
    assert set(added) <= palette.featured_structures


def test_tidy_rows_are_flat_and_alike(tmp_path):
    results = measured(*SMALL_RUN)
    file = save(results, tmp_path / "results.json")
    rows = tidy_rows(file)
    assert [row["latency_p99"] for row in rows] == [
        cell.get("latency", {}).get("p99") for cell in results["summary"]
    ]
    assert len({tuple(row) for row in rows}) == 1
    assert len(tidy_rows(file, section="benchmarks")) == len(results["benchmarks"])
