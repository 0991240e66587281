#!/usr/bin/env python3
"""Measures how well `skipbench compare` works as a gate on this machine.

Give it several results files of one build and one plan. Every ordered pair of them should pass, and
should fail once one structure's samples in the second file are made slower.
Prints a Markdown table.
"""

import argparse
import itertools
import json
import subprocess
import sys
import tempfile
from collections import Counter
from multiprocessing import Pool
from pathlib import Path


def slower_structures(skipbench: str, old: Path, new: Path) -> list[str]:
    """Those that `compare` names. Exits on any outcome but a pass or a slowdown."""
    run = subprocess.run([skipbench, "compare", old, new], capture_output=True, text=True)
    verdict = run.stdout.rstrip().rpartition("\n")[2]
    if run.returncode == 0:
        return []
    if run.returncode != 1 or " slower: " not in verdict:
        sys.exit(f"{old} and {new} cannot be used: {run.stderr or verdict}")
    return verdict.partition(" slower: ")[2].rstrip(".").split(", ")


def witnesses_in(skipbench: str, file: Path) -> list[str]:
    run = subprocess.run([skipbench, "compare", file, file], capture_output=True, text=True)
    return run.stdout.partition("\nWitnesses: ")[2].partition(".\n")[0].split(", ")


def is_caught(skipbench: str, old: Path, new: Path, structure: str, factor: float) -> bool:
    """Whether `compare` names the structure once its samples in `new` take `factor` as long."""
    results = json.loads(new.read_bytes())
    for sample in results["benchmarks"]:
        if sample["structure"] == structure:
            sample["real_time"] *= factor
    with tempfile.NamedTemporaryFile("w", suffix=".json") as slowed:
        slowed.write(json.dumps(results))
        slowed.flush()
        return structure in slower_structures(skipbench, old, Path(slowed.name))


def print_row(trial: str, tries: int, misses: list[str]) -> None:
    hits = tries - len(misses)
    names = ", ".join(f"`{name}` {count}" for name, count in Counter(misses).most_common())
    print(f"| {trial} | {hits} of {tries} ({hits / tries:.0%}) | {names or '-'} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE.json")
    parser.add_argument("--skipbench", default="build/skipbench", help="default: %(default)s")
    parser.add_argument("--slowdown", type=float, default=10, help="in percent; default: 10")
    parser.add_argument("--structure", help="the one to slow; default: each in turn")
    options = parser.parse_args()
    pairs = list(itertools.permutations(options.files, 2))
    if not pairs:
        parser.error("give at least two results files")

    cells = json.loads(options.files[0].read_bytes())["summary"]
    measured = {cell["structure"] for cell in cells if cell["status"] == "ok"} - {"control"}
    if options.structure and options.structure not in measured:
        parser.error(f"--structure is one of {', '.join(sorted(measured))}")
    structures = [options.structure] if options.structure else sorted(measured)

    print("| trial | right | wrong for |\n|---|---|---|")
    alarms = [slower_structures(options.skipbench, old, new) for old, new in pairs]
    print_row("one build passes", len(pairs), [" ".join(names) for names in alarms if names])
    factor = 1 + options.slowdown / 100
    witnesses = witnesses_in(options.skipbench, options.files[0])
    for whose, is_witness in (("one of ours", False), ("a witness", True)):
        names = [name for name in structures if (name in witnesses) == is_witness]
        tries = [(options.skipbench, *pair, name, factor) for name in names for pair in pairs]
        with Pool() as pool:
            caught = pool.starmap(is_caught, tries)
        misses = [name for (*_, name, _), hit in zip(tries, caught, strict=True) if not hit]
        if tries:
            print_row(f"{whose}, {options.slowdown:g}% slower, is caught", len(tries), misses)


if __name__ == "__main__":
    main()
