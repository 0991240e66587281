"""What the page says and draws, on results whose truth is known."""

import colorsys
import csv
import re
import struct
from itertools import combinations
from xml.etree import ElementTree

import pytest
from invented_results import ADDED, ODD_STRUCTURE, ODD_WORKLOAD, Results, class_of_sixty, trial
from report_fixtures import report_on
from report_page import figure


def number_in(words, pattern):
    """The number that stands where the pattern has a #."""
    found = re.search(re.escape(pattern).replace(r"\#", r"([\d.,]*\d)"), words)
    assert found, f"no {pattern!r} in {words!r}"
    return pytest.approx(float(found[1].replace(",", "")), rel=0.015)


def overlap(a, b):
    across = a["left"] < b["right"] and b["left"] < a["right"]
    return across and a["top"] < b["bottom"] and b["top"] < a["bottom"]


def words_in(svg_file):
    return " ".join(ElementTree.parse(svg_file).getroot().itertext())


def test_the_page_opens_with_five_answers_each_beside_one_figure(page):
    questions = ["classic", "p", "spans-arena", "ladder", "threads"]
    assert page.visible("section", "e.id")[:5] == [f"answer-{name}" for name in questions]
    for name in questions:
        (sentences,), (chart,) = (
            page.boxes(f"#answer-{name} {s}") for s in (".sentences", "figure")
        )
        assert sentences["right"] <= chart["left"] and sentences["top"] == chart["top"]
        assert not re.search(r"pugh|u64|\bcells?\b", page.words(f"#answer-{name} .sentences"))
    assert len(page.visible("#answer-classic .bars tr")) == 8 + 2
    assert "Classic + spans at p = 1/2 redis" in page.visible("#answer-classic .bars th")


def test_the_answers_are_the_truth(page):
    classic = page.words("#answer-classic .sentences")
    assert classic.startswith("For lookups at 1M integer keys"), "though avl ran only at 1k"
    assert 2 == number_in(classic, "the classic list at p = 1/4 is #× slower than std::map")
    assert 5 == number_in(classic, "#× slower than absl::btree_map")
    assert "against std::map, all 8 are slower" in classic

    p = page.words("#answer-p .sentences")
    assert "take p = 1/4 at 1k and 8k keys, and p = 1/2 at 64k and 1M keys" in p
    assert "These figures are for the list with an arena." in p
    assert "between 8k and 64k keys" in p and "from 27.0 to 32.4 bytes a key (+20%)" in p

    additions = page.words("#answer-spans-arena .sentences")
    assert 1.2 == number_in(additions, "with spans is #× slower")
    assert 1.25 == number_in(additions, "with an arena is #× faster")
    assert "from 36.0 to 54.0 bytes" in additions and "from 36.0 to 27.0 bytes" in additions

    ladder = page.words("#answer-ladder .sentences")
    assert "the largest step is putting many keys in a node:" in ladder
    assert "Makes no difference: keeping the next key in each link." in ladder

    threads = page.words("#answer-threads .sentences")
    assert 8 == number_in(threads, "on 2 threads, the concurrent blocked list is #× faster")
    assert "4,000 ns in the B-tree behind a mutex" in threads

    markdown = (page.folder / "summary.md").read_text()
    assert "take p = 1/4 at 1k and 8k keys" in markdown


def test_threads_have_throughput_and_the_readers_tail(page):
    tips = page.visible(f"{figure('threads-one-writer-u64')} [data-tip]", "e.dataset.tip")
    assert [8, 16, 16] == [number_in(tip, "# million operations") for tip in tips[-3:]]
    assert ["more threads than cores" in tip for tip in tips[-3:]] == [False, False, True]
    tail = page.visible(f"{figure('readers-tail-u64')} [data-tip]", "e.dataset.tip")
    assert "Concurrent blocked list\np99: 500 ns" in tail


def test_the_table_of_p_has_bytes_and_a_conclusion(page):
    rows = page.table("#contrasts [data-choice=p]")
    row = next(row for row in rows if row["Change"].startswith("Classic list at p = 1/4 → 1/2"))
    assert row["In short"].startswith("slower at 1k and 8k; faster at 64k, 1M and 4M")
    assert row["Bytes a key"] == "36.0 to 43.2 (+20%)"


def test_a_wide_interval_is_not_called_a_tie(page):
    page.choose(workload="find-hit")
    verdicts = {row["Structure"]: row["Verdict"] for row in page.table("#table")}
    assert (verdicts["ada"], verdicts["grace"]) == ("not resolved", "a tie")
    (tip,) = page.visible(".heat [data-structure=ada] td", "e.dataset.tip")
    assert "rounds would settle it" in tip


def test_tips_and_the_table_give_the_same_figures(page):
    page.choose(workload="find-hit", size=1000)
    row = next(row for row in page.table("#table") if row["Structure"] == "std::map std-map")
    (tip,) = page.visible(".heat [data-structure=std-map] td", "e.dataset.tip")
    time, time_interval = row["Time, ns"], row["Time's interval"]
    speedup, interval = row["Speed-up"], row["Speed-up's interval"]
    assert f"{time} ns ({time_interval})" in tip and f"{speedup}× ({interval}), slower" in tip
    assert 0.4 == number_in(speedup, "#")


def test_the_frontier_has_ticks_around_its_marks_and_clear_labels(page):
    chart = figure("p-frontier-find-hit-u64")
    times = page.visible(f"{chart} [data-tip]", "e.dataset.tip")
    ticks = [float(tick.replace("k", "e3")) for tick in page.visible(f"{chart} .y-tick")]
    assert len(ticks) >= 4
    assert all(ticks[0] <= number_in(tip, "# ns").expected <= ticks[-1] for tip in times)
    labels = page.boxes(f"{chart} .series text")
    obstacles = page.boxes(f"{chart} :is(.whisker, .series use)")
    assert len(labels) == 3
    assert not any(overlap(label, other) for label in labels for other in obstacles)


def test_the_ladders_labels_match_its_bars(page):
    chart = figure("ladder-time-u64")
    labels = page.visible(f"{chart} .value")[:6]
    widths = [box["width"] for box in page.boxes(f"{chart} .bar")]
    changes = [float(re.search(r"\((.*)%\)", label)[1]) for label in labels[1:]]
    drawn = [100 * (after / before - 1) for before, after in zip(widths, widths[1:6])]
    assert changes == pytest.approx(drawn, abs=0.8)


def test_six_added_structures_get_six_colours(page):
    looks = "[e.dataset.structure, getComputedStyle(e).color]"
    colours = dict(page.visible(f"{figure('time-find-hit-u64')} .series", looks))
    shades = [[int(c) / 255 for c in re.findall(r"\d+", colours[name])] for name in ADDED]
    for first, second in combinations([colorsys.rgb_to_hls(*shade) for shade in shades], 2):
        assert abs(first[0] - second[0]) > 0.05 or abs(first[1] - second[1]) > 0.15


def test_odd_names_stay_text(page):
    assert ODD_STRUCTURE in page.visible(f"{figure('time-find-hit-u64')} li")
    assert ODD_WORKLOAD in {row["Workload"] for row in page.table("#table")}
    assert not page.visible("b")
    assert ODD_STRUCTURE in words_in(page.folder / "figures/time-find-hit-u64.svg")
    workloads = {row["workload"] for row in csv.DictReader((page.folder / "summary.csv").open())}
    assert f"'{ODD_WORKLOAD}" in workloads
    assert "<b>" not in (page.folder / "summary.md").read_text()
    files = [file.name for file in page.folder.glob("figures/*")]
    assert all(re.fullmatch(r"[a-z0-9-]+\.(svg|png)", name) for name in files)


def test_a_class_gets_one_ranking_with_ties_and_failures_apart(open_report, tmp_path):
    page = open_report(report_on(tmp_path, {"class.json": class_of_sixty()}))
    names = page.visible("#ranking .bars th")
    assert set(names[1:3]) == {"=2. student-0", "=2. student-1"}
    assert names[3] == "4. student-2 a set"
    assert len(names) == 1 + 58
    assert not any(overlap(a, b) for a, b in combinations(page.boxes("#ranking .label"), 2))
    failed = ["student-58 1 failed", "student-59 1 failed"]
    assert [row["Structure"] for row in page.table("#failures")] == failed
    assert len(page.visible(f"{figure('memory-u64')} .bars tr")) < 12
    page.choose(workload="insert-random")
    assert page.visible("#ranking .bars th")[-2:] == failed


def test_a_figures_file_has_the_rows_that_the_page_starts_with(page):
    words = words_in(page.folder / "figures" / "heat-map-u64.svg")
    assert "Classic list" in words and "Blocks, plain search" not in words


def test_answers_claim_no_more_than_the_chosen_structures_show(open_report, tmp_path):
    results = Results()
    for structure, ns in {"pugh": 400, "blocked": 50, "absl-btree": 100}.items():
        results.add("find-hit", structure, 1_000, ns, p=0.25 if structure == "pugh" else None)
    for structure in ("blocked", "mutex-btree"):
        results.add("shared-read", structure, 1_000, 100, baseline="mutex-btree", threads=1)
    page = open_report(report_on(tmp_path, {"results.json": results.json}))
    ladder = page.words("#answer-ladder .sentences")
    assert "making the 5 changes from the classic list to the blocked list at once" in ladder
    assert not page.visible("#answer-threads")


def test_the_drift_between_two_runs_is_stated(open_report, tmp_path):
    slower = trial(1)
    for sample in slower["benchmarks"]:
        sample["real_time"] *= 1.2
    page = open_report(report_on(tmp_path, {"a.json": trial(1), "b.json": slower}))
    words = page.words("#changes .sentences")
    assert 20 == number_in(words, "not ours changed by +#% in time")
    assert "classic list" not in words


def test_two_runs_are_told_apart_and_compared(open_report, tmp_path):
    runs = {"old/results.json": trial(1), "new/results.json": trial(2, pugh_slowed_by=1.5)}
    page = open_report(report_on(tmp_path, runs))
    assert page.visible("header .run") == ["Run 1: old/results.json", "Run 2: new/results.json"]
    assert len(set(page.visible("header .run", "getComputedStyle(e).backgroundColor"))) == 2
    assert not page.visible(".warning")
    assert 50 == number_in(page.words("#changes .sentences"), "The classic list is slower (+#%")
    assert page.table("#changes .wide")[0]["Structure"].startswith("Classic list")
    assert page.visible("#table tbody .run")[:4] == ["Run 1", "Run 2"] * 2
    assert page.visible("#table tbody .label")[:2] == ["Blocked list"] * 2
    old, new = (
        page.boxes(f"{figure(name)} .bar") for name in ("answer-classic", "answer-classic-2")
    )
    assert old[0]["width"] == pytest.approx(new[0]["width"], rel=0.05), "one scale for both"


def test_only_like_charts_are_paired_and_other_machines_are_flagged(open_report, tmp_path):
    other = trial(2, sizes=(2_000,))
    other["context"]["cpu_model"] = "Slide rule"
    page = open_report(report_on(tmp_path, {"a.json": trial(1), "b.json": other}))
    assert "different machine" in page.words(".warning") and "Slide rule" in page.words(".warning")
    assert "cannot be compared" in page.words("#changes")
    page.choose(size="")
    pairs = page.visible(".paired", "[...e.querySelectorAll('h3')].map(h => h.textContent)")
    assert pairs and all(left == right for left, right in pairs)
    assert len(page.visible("#time .blank")) == 2


def test_figures_for_a_slide_show_only_the_structures_asked_for(tmp_path):
    options = ("--structures", "pugh:p=1/4,std-map", "--style", "slide")
    folder = report_on(tmp_path, {"results.json": trial(1, sizes=(1_000, 8_000))}, *options)
    for file in folder.glob("figures/*.png"):
        assert struct.unpack(">II", file.read_bytes()[16:24]) == (1920, 1080)
    words = words_in(folder / "figures/time-find-hit-u64.svg")
    assert "(pugh)" in words and "(std-map)" in words and "redis" not in words
    rows = csv.DictReader((folder / "summary.csv").open())
    assert {row["structure"] for row in rows} == {"pugh", "std-map"}
