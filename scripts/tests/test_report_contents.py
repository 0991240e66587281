"""The report's parts, checked before anything is rendered."""

import math
import random

import pytest
from report_fixtures import SMALL_RUN, SMALL_STUDY, cell_of, measured, save

from skipbench_report import labels, load_runs, scales, tidy_rows, verdicts
from skipbench_report.chart import Axis, Heading, Point, Series, Style
from skipbench_report.contents import build_contents
from skipbench_report.remarks import noise_line, warnings_about
from skipbench_report.styles import Palette


@pytest.fixture
def runs_of(tmp_path):
    return lambda *files: load_runs([save(f, tmp_path / f"{n}.json") for n, f in enumerate(files)])


@pytest.fixture
def blocks_of(runs_of):
    def build(*files):
        runs = runs_of(*files)
        exhibits = (one for some in build_contents(runs, Palette(runs)).values() for one in some)
        return {block.name or block.title: block for one in exhibits for block in one.blocks}

    return build


@pytest.mark.parametrize(
    "verdict, estimate, words",
    [
        ("faster", (2.0, 1.5, 2.5), "is 2.00× faster than X (1.50 to 2.50)"),
        ("slower", (0.5, 0.4, 0.8), "is 2.00× slower than X (1.25 to 2.50)"),
        ("unresolved", (0.2,), "seems 5.00× slower than X (not resolved: too few rounds)"),
        ("tie", (1.0, 0.97, 1.02), "ties with X (0.970 to 1.02)"),
        (
            "unresolved",
            (1.9, 0.9, 3),
            "may be faster or slower than X (not resolved: speed-up 0.900 to 3.00)",
        ),
    ],
)
def test_a_verdict_claims_no_more_than_its_interval(verdict, estimate, words):
    row = dict(zip(("speedup", "low", "high"), estimate), verdict=verdict)
    assert verdicts.clause(row, "X") == words


def test_a_busy_machine_is_warned_of_and_the_noise_has_its_width(runs_of):
    noise = {"median_distance": 0.02, "median_width": 0.31, "p90_width": 0.9, "covering_one": 0.95}
    (run,) = runs_of(measured(*SMALL_RUN) | {"noise": noise | {"too_busy": True}})
    assert "31.0% wide" in noise_line(run) and "90.0%" in noise_line(run)
    assert ["too busy" in warning for warning in warnings_about(run)] == [True]


def test_curves_show_the_summary_and_leave_a_gap_for_a_failed_cell(blocks_of):
    results = measured(*SMALL_RUN)
    cell_of(results, "pugh").update(status="failed", reason="crashed", ns_per_op=None)
    results["contrasts"] = []
    series = blocks_of(results)["time-find-hit-u64"].series
    good, failed = next(s.points for s in series if s.heading.label == "Classic list at p = 1/4")
    cell = cell_of(results, "pugh", size=100)
    assert (good.x, good.y, good.low) == (100, cell["ns_per_op"], cell["ns_low"])
    assert math.isnan(failed.y)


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
    cell_of(results, "pugh").update(speedup=1.5, verdict="unresolved")
    cell_of(results, "pugh", size=100).update(speedup=1.01, verdict="tie")
    cell_of(results, "pugh", "rank").update(status="failed")
    rows = {heading.label: tiles for heading, tiles in blocks_of(results)["heat-map-u64"].rows}
    texts = [tile.text for tile in rows["Classic list at p = 1/4"]]
    assert texts == ["≈1.01", "?1.50", "n/a", "failed"]


def test_a_levels_study_joins_the_run_of_its_build(blocks_of):
    study = measured(*SMALL_STUDY)
    blocks = blocks_of(study, measured(*SMALL_RUN))
    assert not any(block.run for block in blocks.values())
    theory, marks = blocks["p-comparisons"].series[:2]
    comparisons = {row["p"]: row["comparisons"] for row in study["levels"]}
    assert {p.x: p.y for p in theory.points} == {p: c["expected"] for p, c in comparisons.items()}
    assert {p.x: p.y for p in marks.points} == {p: c["measured"] for p, c in comparisons.items()}


def test_pughs_bound_is_drawn_above_the_measured_tail(blocks_of):
    bound, tail = blocks_of(measured(*SMALL_STUDY))["p-search-tail"].series[:2]
    limits = {point.x: point.y for point in bound.points}
    assert min(limits.values()) < 1
    assert all(point.y <= limits[point.x] for point in tail.points)


def test_an_axis_has_ticks_on_both_sides_of_every_value():
    draw = random.Random(1)
    for _ in range(500):
        low = 10 ** draw.uniform(-8, 6)
        high = low * draw.choice([1, 10 ** draw.uniform(0, 1), 10 ** draw.uniform(0, 9)])
        ticks = scales.fit(Axis("", log=draw.random() < 0.8), [low, high]).ticks
        assert min(ticks) <= low * (1 + 1e-9) and high * (1 - 1e-9) <= max(ticks)
        assert 3 <= len(ticks) == len(set(ticks.values())) <= 10


def test_a_label_avoids_a_neighbours_whisker():
    points = [Point(5, 5, text="1/4", low=4, high=6), Point(5.6, 8, low=1, high=9)]
    scale = scales.Scale(0, 10, False, {})
    (label,) = labels.place([Series(Heading(""), Style("#000000"), points)], scale, scale, 30, 20)
    assert label.x < 0.5


def test_a_label_stays_off_a_long_line():
    points = [Point(1, 5, text="1/4"), Point(9, 5.1, text="1/2")]
    scale = scales.Scale(0, 10, False, {})
    series = [Series(Heading(""), Style("#000000"), points)]
    first, last = labels.place(series, scale, scale, 300, 20)
    assert first.x < 0.1 and last.x > 0.9


def test_a_value_of_p_keeps_its_look_whichever_others_are_shown(blocks_of):
    def looks(ps):
        study = measured("levels", "--p", ps, "--sizes", "200", "--lists", "8")
        series = blocks_of(study)["p-search-tail"].series
        return {one.heading.label: one.style for one in series if one.heading.label}

    few, more = looks("1/2,1/4"), looks("1/2,1/e,1/4,1/8")
    assert few.items() <= more.items() and len(few) == 2
    assert len({style.colour for style in more.values()}) == 4


def test_tidy_rows_are_flat_and_alike(tmp_path):
    results = measured(*SMALL_RUN)
    file = save(results, tmp_path / "results.json")
    rows = tidy_rows(file)
    assert [row["latency_p99"] for row in rows] == [
        cell.get("latency", {}).get("p99") for cell in results["summary"]
    ]
    assert len({tuple(row) for row in rows}) == 1
    assert len(tidy_rows(file, section="benchmarks")) == len(results["benchmarks"])
