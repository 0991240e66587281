"""`skipbench run` from the outside: answers, failures, refusals, interruptions and resuming."""

import json
import os
import resource
import shlex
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
# Several races, the first of them quick.
LONGER = "--structures pugh --workloads insert-sorted --sizes 10,20,30,200k --rounds 2".split()


def run(out, *arguments, program=SKIPBENCH, limits=(), **options):
    def set_limits():
        for kind, value in limits:
            resource.setrlimit(kind, (value, value))

    command = [program, "run", *arguments, *(["--out", out] if out else [])]
    return subprocess.run(command, capture_output=True, text=True, preexec_fn=set_limits, **options)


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
    assert f"{structure} !" in done.stdout


def test_what_a_structure_holds_is_checked_as_well_as_its_answers(out):
    arguments = "--structures two-levels,duplicates,stale --sizes 20 --rounds 2 --workloads"
    run(out, *arguments.split(), "insert-random,find-miss,erase-random", program=FAULTY)
    for workload in ("insert-random", "find-miss", "erase-random"):
        assert cells(out)[workload, "two-levels"]["status"] == "ok"
        name = f"{workload}/absl-btree/u64/20"
        assert checksums(out)[name, 0] != checksums(out)[name, 1]
    assert "wrong contents" in cells(out)["insert-random", "duplicates"]["reason"]
    assert "wrong contents" in cells(out)["erase-random", "stale"]["reason"]


def test_every_shared_map_answers_every_workload_with_more_threads_than_cores(out):
    def two_cores_at_most():
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])

    command = [SKIPBENCH, "run", *"--threads 3 --sizes 500 --rounds 1 --out".split(), out]
    subprocess.run(command, check=True, preexec_fn=two_cores_at_most)
    timed = [row for row in cells(out).values() if row["status"] == "ok"]
    assert {row["structure"] for row in timed} >= {"single-writer", "lock-free", "rwlock-btree"}
    assert all(row["threads"] == 3 and row["oversubscribed"] for row in timed)
    assert all(row["mops"] == pytest.approx(1e3 / row["ns_per_op"], rel=1e-3) for row in timed)
    assert cells(out)["shared-churn", "single-writer"]["status"] == "unsupported"
    assert cells(out)["one-writer", "single-writer"]["latency"]["p999"] > 0


def test_a_shared_map_that_loses_writes_fails(out):
    arguments = "--structures loses-inserts,loses-updates,never-erases --threads 2 --sizes 500"
    workloads = "shared-load,shared-95-5,shared-churn"
    run(out, *arguments.split(), "--rounds", "1", "--workloads", workloads, program=FAULTY)
    assert "wrong contents" in cells(out)["shared-churn", "never-erases"]["reason"]
    assert "not what the inserts" in cells(out)["shared-load", "loses-inserts"]["reason"]
    assert cells(out)["shared-load", "loses-updates"]["status"] == "ok"
    assert "wrong contents" in cells(out)["shared-95-5", "loses-updates"]["reason"]


def test_a_ycsb_mix_with_every_kind_of_operation_runs_on_its_own_thread_count(out, tmp_path):
    kinds = ["read", "update", "insert", "scan", "readmodifywrite", "delete"]
    lines = [f"{kind}proportion=1" for kind in kinds]
    mix = tmp_path / "mix"
    mix.write_text("\n".join([*lines, "minscanlength=0", "maxscanlength=5", "threadcount=2"]))
    done = run(out, "--ycsb", mix, "--sizes", "300", "--rounds", "1")
    assert done.returncode == 0, done.stderr
    assert cells(out)["ycsb-file", "lock-free"]["threads"] == 2


def test_structures_that_do_not_fit_in_memory_together_run_in_heats(out):
    arguments = "--structures pugh,redis,std-map,blocked --workloads find-hit --sizes 200k"
    done = run(out, *arguments.split(), "--rounds", "1", limits=[(resource.RLIMIT_DATA, 130 << 20)])
    assert done.returncode == 0, done.stderr
    samples = load(out)["benchmarks"]
    assert len(samples) == 8
    assert {"baseline_time" in sample for sample in samples} == {True, False}


def test_google_benchmarks_variables_do_not_reach_a_sample(out):
    variables = {"BENCHMARK_MIN_WARMUP_TIME": "0.1", "BENCHMARK_LIST_TESTS": "true"}
    done = run(out, *SMALL, "--workloads", "find-hit", env=os.environ | variables)
    assert done.returncode == 0
    assert all(row["ns_per_op"] > 0.1 for row in cells(out).values())


def test_output_to_a_full_disk_is_a_failure():
    with open("/dev/full", "w") as full:
        assert subprocess.run([SKIPBENCH, "list"], stdout=full).returncode == 1


@pytest.mark.parametrize(
    "arguments, hint",
    [
        ("--structures pug", "pugh-arena"),
        ("--workloads find", "find-hit"),
        ("--keys float", "long-string"),
        ("--preset slow", "full"),
        ("--baseline nothing", "std-map"),
        ("--baseline blocked:p=0.5", "no p"),
        ("--threads 0", "1 to 1024"),
        ("--threads 2 --workloads churn", "YCSB"),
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


def test_the_resume_hint_can_be_pasted_into_a_shell_in_any_folder(tmp_path):
    keys = tmp_path / "it's $HOME.txt"
    keys.write_text("\n".join(map(str, range(200_000))))
    out = tmp_path / "a `b`.json"
    command = [SKIPBENCH, "run", *LONGER, "--keys-file", keys.name, "--out", out.name]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as process:
        wait_until(out.exists)
        process.send_signal(signal.SIGINT)
        hint = process.stderr.read().rpartition("To go on: ")[2]
    assert str(keys) in shlex.split(hint)
    subprocess.run(hint, shell=True, check=True, cwd="/")
    assert load(out)["context"]["complete"] is True


def test_resume_retries_failed_cells(out, uninterrupted):
    results = load(uninterrupted)
    failed = results["summary"][0]
    failed.update(status="failed", reason="timed out")
    results["benchmarks"] = [row for row in results["benchmarks"] if row["name"] != failed["name"]]
    out.write_text(json.dumps(results))
    assert run(None, "--resume", out).returncode == 0
    assert len(load(out)["benchmarks"]) == len(checksums(uninterrupted))
    assert checksums(out) == checksums(uninterrupted)


def test_a_suspended_run_loses_nothing_and_keeps_its_output_to_itself(out, uninterrupted):
    command = [SKIPBENCH, "run", *LONGER, "--timeout", "4", "--out", out]
    with subprocess.Popen(command, start_new_session=True) as process:
        wait_until(lambda: out.exists() and load(out)["summary"])
        os.killpg(process.pid, signal.SIGSTOP)
        second = run(out, *SMALL, "--force")
        time.sleep(4.5)
        os.killpg(process.pid, signal.SIGCONT)
    assert second.returncode == 2 and "another skipbench" in second.stderr
    assert process.returncode == 0
    assert checksums(out) == checksums(uninterrupted)


def test_a_run_that_fills_the_disk_resumes(out, uninterrupted):
    def leads_to_a_full_device(scratch_file):
        try:
            scratch_file.symlink_to("/dev/full")
        except FileExistsError:  # A save is under way, so the next one must do.
            return False
        return True

    with subprocess.Popen([SKIPBENCH, "run", *LONGER, "--out", out]) as process:
        wait_until(lambda: out.exists() and load(out)["summary"])
        wait_until(lambda: leads_to_a_full_device(Path(f"{out}.{process.pid}.tmp")))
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
