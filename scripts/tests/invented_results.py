"""Results files whose truth is known, because their samples come from a formula.

They hold only what a run measures. `skipbench report` derives everything else.
"""

import random

ROUNDS = 9
SIZES = (1_000, 8_000, 64_000, 1_000_000)
LARGEST = 4_000_000  # Only a few structures run at this size, and redis is not among them.

# Names that a page, a chart, a spreadsheet or a file system could take for something else.
ODD_STRUCTURE = '_$x^$ <b>&"'
ODD_WORKLOAD = "=1+1 ../</script>"
ADDED = (ODD_STRUCTURE, "ada", "grace", "edsger", "barbara", "donald")

# Time as a multiple of absl-btree's, and bytes per key, at p = 1/4.
COSTS = {
    "pugh": (5, 36),
    "pugh-arena": (4, 27),
    "redis": (6, 54),
    "redis-arena": (4.8, 45),
    "pugh-cached": (4, 39),
    "blocked-plain": (1.25, 21),
    "blocked-coin": (0.8, 21),
    "blocked": (0.5, 22),
    "std-map": (2.5, 64),
    "absl-btree": (1, 23),
    "control": (1, 23),
}
# Million operations a second on 1, 2 and 4 threads.
THROUGHPUTS = {
    "mutex-btree": (4, 2, 1),
    "single-writer": (2, 3, 3),
    "blocked-optimistic": (8, 16, 16),
}


class Results:
    def __init__(self, seed=1):
        self.random = random.Random(seed)
        context = {"skipbench_schema": 1, "complete": True, "num_cpus": 2, "cpu_model": "Abacus"}
        context |= {"seed": 1, "settings": {"options": {}}, "shard": None, "notes": []}
        self.json = {"context": context, "benchmarks": [], "summary": [], "levels": []}
        self.json |= {"structures": [], "workloads": []}

    def describe(self, section, name, **facts):
        if all(row["name"] != name for row in self.json[section]):
            self.json[section].append({"name": name, "description": "", **facts})

    def add(self, workload, structure, size, ns, *, p=None, held=30, noise=0.004, **fields):
        self.describe("structures", structure)
        self.describe("workloads", workload, kind="threads" if "threads" in fields else "lookup")
        keys = fields.pop("keys", "u64")
        name = f"{workload}/{structure}{f':p={p}' if p else ''}/{keys}/{size}"
        name += f"/threads={fields['threads']}" if "threads" in fields else ""
        cell = {"name": name, "workload": workload, "structure": structure, "p": p}
        cell |= {"keys": keys, "size": size}
        row = cell | {"status": "ok", "baseline": "absl-btree"} | fields
        self.json["summary"].append(row)
        for index in range(ROUNDS if row["status"] == "ok" else 0):
            time = ns * (1 + self.random.uniform(-noise, noise))
            sample = {"repetition_index": index, "real_time": time, "bytes_per_key": held}
            self.json["benchmarks"].append(cell | sample | {"threads": fields.get("threads", 1)})


def _effect_of(p, size):
    """On time and on memory. p = 1/2 is slower in a small list and faster in a large one."""
    return {0.5: (1.25 if size < 64_000 else 0.8, 1.2), 0.125: (1.5, 0.9)}.get(p, (1, 1))


def _ps_of(structure):
    if structure == "pugh-arena":
        return (0.5, 0.25, 0.125)
    return (0.5, 0.25) if structure.startswith(("pugh", "redis")) else (None,)


def survey():
    """A little of everything. ada is too noisy to resolve."""
    results = Results()
    for workload in ("find-hit", "insert-random", "churn", ODD_WORKLOAD):
        for place, size in enumerate([*SIZES, LARGEST], start=1):
            for structure, (slowness, held) in COSTS.items():
                if size == LARGEST and structure not in ("pugh", "blocked", "absl-btree"):
                    continue
                for p in _ps_of(structure):
                    time, memory = _effect_of(p, size)
                    ns = 100 * place * slowness * time
                    results.add(workload, structure, size, ns, p=p, held=held * memory)
    for structure in ADDED:
        for place, size in enumerate(SIZES, start=1):
            results.add("find-hit", structure, size, 100 * place, noise=0.3 * (structure == "ada"))
    results.add("find-hit", "avl", SIZES[0], 200)  # Not one of the main structures.
    results.add("zrank", "redis", 1_000, 300, p=0.25, keys="short-string")
    results.add("zrank", "absl-btree", 1_000, 100, keys="short-string")
    for structure, rates in THROUGHPUTS.items():
        for threads, rate in zip((1, 2, 4), rates):
            latency = {"p50": 100, "p99": 8000 / rate, "p999": 9000, "max": 10_000, "clock_ns": 20}
            fields = {"threads": threads, "oversubscribed": threads > 2, "latency": latency}
            results.add(
                "one-writer", structure, 1_000, 1000 / rate, baseline="mutex-btree", **fields
            )
    return results.json


def class_of_sixty():
    """Students 0 and 1 are equally fast, 2 wrote a set, and 58 and 59 fail."""
    results = Results()
    for number in range(60):
        results.describe("structures", f"student-{number}", user=True, set=number == 2)
    for workload in ("find-hit", "insert-random"):
        results.add(workload, "absl-btree", 1_000, 100)
        for number in range(60):
            fails = number >= 58 and workload == "find-hit"
            fields = {"status": "failed", "reason": "crashed"} if fails else {}
            ns = 200 * 1.08 ** max(number - 1, 0)
            results.add(workload, f"student-{number}", 1_000, ns, noise=0.01, **fields)
    return results.json


def trial(seed, sizes=(1_000,), pugh_slowed_by=1):
    """One of a pair of runs to compare."""
    results = Results(seed)
    for size in sizes:
        for structure in ("pugh", "redis", "blocked", "std-map", "absl-btree", "control"):
            ns = 100 * COSTS[structure][0] * (pugh_slowed_by if structure == "pugh" else 1)
            p = 0.25 if structure in ("pugh", "redis") else None
            results.add("find-hit", structure, size, ns, p=p)
    return results.json
