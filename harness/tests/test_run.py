"""`skipbench run` from the outside: answers, failures, refusals, interruptions and resuming."""

import json
import os
import resource
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

SKIPBENCH = Path(os.environ.get("SKIPBENCH", "build/skipbench")).resolve()
FAULTY = SKIPBENCH.parent / "harness" / "skipbench_faulty"
SMALL = "--sizes 100 --rounds 1 --structures pugh --p 1/4".split()
# Several groups, the first of them quick.
LONGER = "--structures pugh --workloads insert-sorted --sizes 10,20,30,200k --rounds 2".split()


def run(out, *arguments, program=SKIPBENCH, limits=()):
    def set_limits():
        for kind, value in limits:
            resource.setrlimit(kind, (value, value))

    command = [program, "run", *arguments, *(["--out", out] if out else [])]
    return subprocess.run(command, capture_output=True, text=True, preexec_fn=set_limits)


def load(path):
    return json.loads(path.read_text(), parse_constant=lambda name: pytest.fail(name))


def cells(path):
    return {(row["workload"], row["structure"]): row for row in load(path)["summary"]}


def checksums(path):
    rows = load(path)["benchmarks"]
    return {(row["name"], row["repetition_index"]): row["checksum"] for row in rows}


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


@pytest.fixture
def out(tmp_path):
    return tmp_path / "results.json"


def test_every_structure_answers_every_core_workload_on_one_key(out):
    done = run(out, "--sizes", "1", "--rounds", "1", "--p", "1/2")
    assert done.returncode == 0, done.stderr
    assert {row["status"] for row in cells(out).values()} == {"ok", "unsupported"}
    assert load(out)["context"]["complete"] is True
    assert str(out.parent) not in out.read_text()


def test_memory_is_what_is_held_beside_what_is_requested(out):
    arguments = "--structures std-map,pugh-arena --p 1/2 --workloads find-hit --sizes 200k"
    run(out, *arguments.split(), "--rounds", "1", "--latency")
    tree, skip_list = cells(out)["find-hit", "std-map"], cells(out)["find-hit", "pugh-arena"]
    assert tree["requested_bytes_per_key"] == pytest.approx(48, abs=0.1)
    assert tree["bytes_per_key"] == pytest.approx(64, abs=1)
    assert skip_list["bytes_per_key"] == pytest.approx(16 + 2 * 8, rel=0.07)
    assert tree["comparisons_per_op"] == pytest.approx(19, abs=1)
    assert 10 < tree["lines_per_op"] < 21
    latency = tree["latency"]
    assert latency["p50"] <= latency["p99"] <= latency["p999"] <= latency["max"]


def test_a_cells_stream_depends_on_the_seed_and_not_on_the_plan(tmp_path):
    alone, among, reseeded = (tmp_path / name for name in "abc")
    run(alone, *SMALL, "--workloads", "find-miss")
    run(among, *SMALL, "--workloads", "insert-random,find-hit,churn,find-miss,scan-100")
    run(reseeded, *SMALL, "--workloads", "insert-random,find-hit", "--seed", "2")
    assert checksums(alone).items() <= checksums(among).items()
    cell = ("find-hit/pugh:p=0.25/u64/100", 0)
    assert checksums(reseeded)[cell] != checksums(among)[cell]


@pytest.mark.parametrize(
    "structure, reason",
    [
        ("wrong", "wrong answer"),
        ("crashing", "crashed"),
        ("hanging", "timed out"),
        ("hoarding", "out of memory"),
    ],
)
def test_a_fault_fails_its_cell_alone(out, structure, reason):
    arguments = f"--structures {structure} --workloads find-hit,scan-100,erase-random --sizes 100"
    done = run(out, *arguments.split(), "--rounds", "2", "--timeout", "2", program=FAULTY)
    assert done.returncode == 1
    name = f"scan-100/{structure}/u64/100"
    assert name in done.stderr
    failed = [row for row in cells(out).values() if row["status"] != "ok"]
    assert [row["name"] for row in failed] == [name]
    assert reason in failed[0]["reason"] and failed[0]["ns_per_op"] is None
    assert len(load(out)["benchmarks"]) == 8 * 2


@pytest.mark.parametrize(
    "arguments, hint",
    [
        ("--structures pug", "pugh-arena"),
        ("--workloads find", "find-hit"),
        ("--keys int", "long-string"),
        ("--preset slow", "full"),
        ("--baseline nothing", "std-map"),
        ("--pattern wavy", "clustered"),
        ("--p 1", "between 0 and 1"),
        ("--sizes 0", "1 to 1000M"),
        ("--rounds 1M", "1 to 1000"),
        ("--shard 3/2", "K/N"),
        ("--keys long-string --value-bytes 64", "integer keys"),
        ("--sizes 100M", "memory"),
        ("--frobnicate", "--structures"),
    ],
)
def test_bad_usage_is_refused_before_anything_is_written(out, arguments, hint):
    done = run(out, *arguments.split(), limits=[(resource.RLIMIT_AS, 500_000_000)])
    assert done.returncode == 2
    assert hint in done.stderr
    assert not list(out.parent.iterdir())


def test_out_is_never_overwritten_unasked(out):
    out.write_text("precious")
    assert run(out, *SMALL).returncode == 2
    assert run(out / "below-a-file.json", *SMALL).returncode == 2
    assert run(out, *SMALL, "--dry-run").returncode == 0
    assert out.read_text() == "precious"
    assert run(out, *SMALL, "--workloads", "iterate", "--force").returncode == 0
    assert cells(out)


@pytest.fixture(scope="module")
def uninterrupted(tmp_path_factory):
    path = tmp_path_factory.mktemp("whole") / "results.json"
    run(path, *LONGER)
    return path


def assert_resumes(out, uninterrupted):
    saved = load(out)
    assert saved["context"]["complete"] is False and saved["summary"]
    assert run(None, "--resume", out).returncode == 0
    finished = load(out)
    assert finished["context"]["complete"] is True
    assert finished["benchmarks"][: len(saved["benchmarks"])] == saved["benchmarks"]
    assert len(finished["benchmarks"]) == len(checksums(uninterrupted))
    assert checksums(out) == checksums(uninterrupted)


@pytest.mark.parametrize("stop, status", [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_a_stopped_run_resumes(out, uninterrupted, stop, status):
    with subprocess.Popen([SKIPBENCH, "run", *LONGER, "--out", out]) as process:
        wait_until(lambda: out.exists() and load(out)["summary"])
        process.send_signal(stop)
    assert process.returncode == status
    assert_resumes(out, uninterrupted)


def test_a_run_that_fills_the_disk_resumes(out, uninterrupted):
    # The scratch file of the next save is made to lead to a full device.
    with subprocess.Popen([SKIPBENCH, "run", *LONGER, "--out", out]) as process:
        wait_until(lambda: out.exists() and load(out)["summary"])
        Path(f"{out}.{process.pid}.tmp").symlink_to("/dev/full")
    assert process.returncode == 1
    assert list(out.parent.iterdir()) == [out]
    assert_resumes(out, uninterrupted)


def test_resume_refuses_another_build_machine_or_plan(out, uninterrupted):
    shutil.copy(uninterrupted, out)
    assert "another build" in run(None, "--resume", out, program=FAULTY).stderr
    assert "--sizes differs" in run(None, "--resume", out, "--sizes", "5").stderr
    moved = load(out)
    moved["context"]["cpu_model"] = "another"
    out.write_text(json.dumps(moved))
    refused = run(None, "--resume", out)
    assert refused.returncode == 2 and "cpu_model" in refused.stderr


def test_no_sample_outlives_a_killed_run(out):
    def hanging_samples():
        found = []
        for path in Path("/proc").glob("[0-9]*/cmdline"):
            try:
                if path.read_bytes().endswith(b"--sample\0hanging\0"):
                    found.append(path)
            except OSError:
                continue
        return found

    arguments = "--structures hanging --workloads scan-100 --sizes 100".split()
    with subprocess.Popen([FAULTY, "run", *arguments, "--out", out]) as process:
        wait_until(hanging_samples)
        process.kill()
    wait_until(lambda: not hanging_samples())


def test_google_benchmarks_compare_reads_two_results(uninterrupted):
    script = Path("/usr/share/benchmark/compare.py")
    if not script.exists() and "CI" not in os.environ:
        pytest.skip("needs Debian's libbenchmark-tools")
    command = [sys.executable, script, "--no-color", "benchmarks", uninterrupted, uninterrupted]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "insert-sorted/pugh:p=0.25/u64/200000" in done.stdout
