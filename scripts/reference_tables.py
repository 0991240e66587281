#!/usr/bin/env python3
"""Writes the tables of docs/results.md from a folder of what `scripts/reference` has measured.

Each table replaces what stands between `<!-- NAME -->` and `<!-- end -->`, and one that the folder
has nothing for is left as it is. Every figure and interval is copied or counted from these files:

    results.json    the full preset
    table-ii.json   Pugh's Table II
    quick-N.json    runs of the quick preset
    NAME.md         a finished table
"""

import argparse
import json
from collections.abc import Callable, Iterable
from operator import itemgetter
from pathlib import Path
from typing import Any

Row = dict[str, Any]

MILLION = 1_000_000
OPERATIONS = {
    "insert-random": "insert",
    "find-hit": "find",
    "scan-100": "scan 100",
    "erase-random": "erase",
}


def count(size: int) -> str:
    return f"{size // MILLION}M" if size >= MILLION else f"{size // 1000}k"


def estimate(row: Row | None, value: str, low: str, high: str) -> str:
    if row is None or row.get(value) is None:
        return "-"
    digits = 1 if row[value] >= 10 else 2
    return f"{row[value]:.{digits}f} ({row[low]:.{digits}f}–{row[high]:.{digits}f})"


def speedup(cell: Row | None) -> str:
    return estimate(cell, "speedup", "speedup_low", "speedup_high")


def bytes_per_key(cell: Row | None) -> str:
    return f"{cell['bytes_per_key']:.1f}" if cell and cell["bytes_per_key"] else "-"


def table(header: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    names = list(header)
    lines = [f"| {' | '.join(cells)} |" for cells in [names, *rows]]
    return "\n".join([lines[0], "|---" * len(names) + "|", *lines[1:]])


def matching(rows: list[Row], **fields: Any) -> list[Row]:
    return [row for row in rows if all(row.get(name) == fields[name] for name in fields)]


def first(rows: list[Row], **fields: Any) -> Row | None:
    return next(iter(matching(rows, **fields)), None)


def distinct(rows: list[Row], field: str) -> list[Any]:
    return list(dict.fromkeys(row[field] for row in rows))


class Tables:
    def __init__(self, results: Row) -> None:
        self.results = results
        timed = matching(results["summary"], status="ok")
        self.cells = [cell for cell in timed if "threads" not in cell]
        self.shared = [cell for cell in timed if "threads" in cell]
        self.kind_of = {workload["name"]: workload["kind"] for workload in results["workloads"]}

    def machine(self) -> str:
        context, noise = self.results["context"], self.results["noise"]
        processor = f"{context['num_cpus']} cores, {context['cpu_model']}, {context['vector_isa']}"
        return table(
            ["processor", "compiler", "Abseil", "the control's median interval width"],
            [
                [
                    processor,
                    f"{context['compiler']}, `{context['flags']}`",
                    context["libraries"]["abseil"],
                    f"{noise['median_width']:.1%}",
                ]
            ],
        )

    def million(self) -> str:
        cells = matching(self.cells, keys="u64", size=MILLION)
        rows = []
        for find in sorted(
            matching(cells, workload="find-hit"), key=itemgetter("speedup"), reverse=True
        ):
            if find["p"] not in (None, 0.25, 0.5):
                continue
            own = matching(cells, structure=find["structure"], p=find["p"])
            name = f"`{find['structure']}`" + (f", p = 1/{1 / find['p']:.0f}" if find["p"] else "")
            figures = [speedup(first(own, workload=workload)) for workload in OPERATIONS]
            rows.append([name, *figures, bytes_per_key(find)])
        return table(["structure", *OPERATIONS.values(), "bytes a key"], rows)

    def contrast(self, kind: str, p: float) -> str:
        to = {"structure": "pugh", "p": p}
        found = matching(self.results["contrasts"], kind=kind, to=to, keys="u64", pooled=False)
        rows = []
        for size in sorted(distinct(found, "size")):
            rows.append([count(size)])
            for workload in ("insert-random", "find-hit"):
                row = first(found, size=size, workload=workload)
                verdict = row["verdict"].replace("unresolved", "not resolved") if row else ""
                rows[-1].append(f"{estimate(row, 'speedup', 'low', 'high')} {verdict}".strip())
        return table(["keys", "insert", "find"], rows)

    def blocked_by_keys(self) -> str:
        rows = []
        for find in matching(self.cells, structure="blocked", workload="find-hit"):
            if (find["keys"], find["size"]) == ("u64", MILLION):
                continue
            rivals = matching(self.cells, keys=find["keys"], size=find["size"])
            figures = [speedup(first(rivals, structure="blocked", workload=w)) for w in OPERATIONS]
            theirs = first(rivals, structure="absl-btree", workload="find-hit")
            memory = f"{bytes_per_key(find)} against {bytes_per_key(theirs)}"
            rows.append([f"`{find['keys']}`", count(find["size"]), *figures, memory])
        rows.sort(key=lambda row: (row[0] != "`u64`", row[0]))
        return table(["keys", "size", *OPERATIONS.values(), "bytes a key"], rows)

    def blocked_by_workload(self) -> str:
        sizes = [1000, 32_000, MILLION]
        rows = []
        for workload in distinct(matching(self.cells, keys="u64", size=1000), "workload"):
            structure = "blocked-ranked" if self.kind_of[workload] == "rank" else "blocked"
            own = matching(self.cells, structure=structure, workload=workload, keys="u64")
            if workload not in OPERATIONS:
                rows.append([f"`{workload}`", *(speedup(first(own, size=n)) for n in sizes)])
        return table(["workload", *map(count, sizes)], rows)

    def applications(self, kinds: set[str], structures: list[str]) -> str:
        cells = [cell for cell in self.cells if self.kind_of[cell["workload"]] in kinds]
        rows = []
        for workload in sorted(distinct(cells, "workload")):
            own = matching(cells, workload=workload)
            figures = [speedup(first(own, structure=structure)) for structure in structures]
            rows.append([f"`{workload}`", count(own[0]["size"]), own[0]["baseline"], *figures])
        return table(["workload", "size", "baseline", *(f"`{s}`" for s in structures)], rows)

    def throughput(self, size: int) -> str:
        cells = [cell for cell in matching(self.shared, size=size) if "latency" not in cell]
        workloads = distinct(cells, "workload")
        rows = []
        for structure in sorted(set(distinct(cells, "structure")) - {"control"}):
            own = matching(cells, structure=structure)
            for threads in distinct(own, "threads"):
                found = [first(own, threads=threads, workload=name) for name in workloads]
                figures = [estimate(cell, "mops", "mops_low", "mops_high") for cell in found]
                memory = bytes_per_key(first(own, threads=threads))
                rows.append([f"`{structure}`", str(threads), *figures, memory])
        return table(["structure", "threads", *(f"`{w}`" for w in workloads), "bytes a key"], rows)

    def readers(self) -> str:
        cells = matching(self.shared, workload="one-writer", threads=2)
        rows = [
            [
                f"`{cell['structure']}`",
                estimate(cell, "mops", "mops_low", "mops_high"),
                *(f"{cell['latency'][name]:,.0f}" for name in ("p50", "p99", "p999")),
            ]
            for cell in sorted(cells, key=itemgetter("mops"), reverse=True)
        ]
        return table(["structure", "millions a second", "p50", "p99", "p99.9"], rows)

    def by_name(self) -> dict[str, Callable[[], str]]:
        return {
            "machine": self.machine,
            "million": self.million,
            "half against quarter": lambda: self.contrast("p", 0.5),
            "against std::map": lambda: self.contrast("std-map", 0.25),
            "blocked by keys": self.blocked_by_keys,
            "blocked by workload": self.blocked_by_workload,
            "applications": lambda: self.applications(
                {"ycsb", "scenario"}, ["pugh-arena", "blocked"]
            ),
            "sorted sets": lambda: self.applications({"sorted-set"}, ["redis", "blocked-ranked"]),
            "threads at 1M": lambda: self.throughput(MILLION),
            "threads at 100k": lambda: self.throughput(100_000),
            "readers": self.readers,
        }


def table_ii(results: Row) -> str:
    workloads = {"find-hit": "search", "insert-random": "insert", "erase-random": "erase"}
    rows = []
    for structure in ("avl", "splay"):
        own = matching(results["summary"], structure=structure)
        rows.append([f"`{structure}`", *(speedup(first(own, workload=w)) for w in workloads)])
    return table(["structure", *workloads.values()], rows)


def sharpness(runs: list[Row]) -> str:
    rows = []
    for results in runs:
        noise = results["noise"]
        contrasts = matching(results["contrasts"], kind="p", pooled=False)
        halves = [row for row in contrasts if row["to"]["p"] == 0.5]
        settled = [r for r in halves if r["verdict"] != "unresolved" or r["high"] - r["low"] < 0.1]
        rows.append(
            [
                str(results["context"]["seed"]),
                *(f"{noise[name]:.1%}" for name in ("median_width", "p90_width")),
                f"{noise['covering_one']:.0%}",
                f"{len(settled)} of {len(halves)}",
            ]
        )
    return table(["seed", "median width", "90th percentile", "cover 1", "1/4 against 1/2"], rows)


def tables_in(folder: Path) -> dict[str, str]:
    def read(pattern: str) -> list[Row]:
        return [json.loads(path.read_bytes()) for path in sorted(folder.glob(pattern))]

    tables = {path.stem: path.read_text(encoding="utf-8").strip() for path in folder.glob("*.md")}
    for results in read("results.json"):
        tables |= {name: make() for name, make in Tables(results).by_name().items()}
    for results in read("table-ii.json"):
        tables["table ii"] = table_ii(results)
    if runs := read("quick-*.json"):
        tables["sharpness"] = sharpness(runs)
    return tables


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    parser.add_argument("page", type=Path, metavar="PAGE.md")
    options = parser.parse_args()
    page = options.page.read_text(encoding="utf-8")
    for name, text in tables_in(options.folder).items():
        marked = f"<!-- {name} -->\n"
        before, found, rest = page.partition(marked)
        if not found:
            parser.error(f"{options.page} has no place for the table '{name}'")
        page = f"{before}{marked}\n{text}\n\n{rest[rest.index('<!-- end -->'):]}"
    options.page.write_text(page, encoding="utf-8")


if __name__ == "__main__":
    main()
