#!/usr/bin/env python3
"""Compares lookup times taken in turns with long runs of one structure alone.

The machine's speed drifts, so the two ways alternate, and each try gives one ratio: the time in
turns over the time alone. Prints a Markdown table of their medians and quartiles.
"""

import argparse
import json
import statistics
import subprocess
import tempfile
from pathlib import Path

STRUCTURES = ["pugh", "blocked", "absl-btree"]


def in_turns(build: Path, company: str, size: int, seed: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder) / "results.json"
        names = ",".join([*STRUCTURES, *company.split(",")]).rstrip(",")
        options = f"--p 1/4 --workloads find-hit --rounds 1 --sizes {size} --seed {seed}".split()
        command = [str(build / "skipbench"), "run", "--structures", names, "--out", str(out)]
        subprocess.run(command + options, check=True, capture_output=True)
        return {
            row["structure"]: row["ns_per_op"] for row in json.loads(out.read_text())["summary"]
        }


def alone(build: Path, structure: str, size: int, seed: int) -> float:
    program = build / "harness" / "long_run"
    return float(subprocess.check_output([program, structure, str(size), str(seed)]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="+", type=int, metavar="SIZE")
    parser.add_argument("--build", type=Path, default=Path("build"), help="default: %(default)s")
    parser.add_argument("--tries", type=int, default=9, help="default: %(default)s")
    parser.add_argument("--company", default="std-map", help="others that take turns too")
    options = parser.parse_args()

    print("| keys |", *(f"`{structure}` |" for structure in STRUCTURES))
    print("|---" * (1 + len(STRUCTURES)) + "|")
    for size in options.sizes:
        ratios: dict[str, list[float]] = {structure: [] for structure in STRUCTURES}
        for seed in range(options.tries):
            turns = in_turns(options.build, options.company, size, seed)
            for structure in STRUCTURES:
                long = alone(options.build, structure, size, seed)
                ratios[structure].append(turns[structure] / long)
        line = f"| {size:,} |"
        for values in ratios.values():
            low, middle, high = statistics.quantiles(values)
            line += f" {middle:.2f} ({low:.2f}–{high:.2f}) |"
        print(line, flush=True)


if __name__ == "__main__":
    main()
