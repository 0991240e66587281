"""Reads results files into runs."""

import json
import math
import os
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from . import text

SCHEMA = 1
CONTROL = "control"

Row = dict[str, Any]
FilePath = str | os.PathLike[str]
Item = TypeVar("Item")
Key = TypeVar("Key", bound=Hashable)


class InputError(Exception):
    """A file that cannot be used. The message names it and the cause."""


class Subject(NamedTuple):
    """A structure, at one p if it has one."""

    structure: str
    p: float | None

    @staticmethod
    def of(row: Row) -> "Subject":
        return Subject(row["structure"], row.get("p"))

    def __str__(self) -> str:
        if self.p is None:
            return self.structure
        return f"{self.structure} p={text.probability(self.p)}"


class Case(NamedTuple):
    """What subjects are compared on: a cell less its subject and its size."""

    workload: str
    keys: str
    variant: str

    @staticmethod
    def of(row: Row) -> "Case":
        spellings = {"pattern": "{}", "skew": "skew {}", "value_bytes": "{}-byte values"}
        parts = [form.format(row[key]) for key, form in spellings.items() if key in row]
        return Case(row["workload"], row["keys"], ", ".join(parts))

    @property
    def title(self) -> str:
        return f"{self.workload} ({self.variant})" if self.variant else self.workload


@dataclass
class Run:
    """One machine's and one build's results. Rows are the file's, less their null fields."""

    file: Path
    context: Row
    sections: dict[str, list[Row]]
    noise: Row
    label: str = ""

    def __getitem__(self, section: str) -> list[Row]:
        return self.sections[section]

    def cells_with(self, measure: str) -> list[Row]:
        """The good cells that have this measure, without the control's."""
        return [
            cell
            for cell in self["summary"]
            if cell["status"] == "ok" and measure in cell and cell["structure"] != CONTROL
        ]


def is_baseline(row: Row) -> bool:
    """Whether a cell or a ranking is its own baseline, which is named like `pugh:p=0.25`."""
    structure, _, p = row.get("baseline", "").partition(":p=")
    same_p = not p.replace(".", "", 1).isdecimal() or math.isclose(
        float(p), row.get("p", 0), rel_tol=1e-3
    )
    return bool(structure == row["structure"]) and same_p


def group_by(items: Iterable[Item], key: Callable[[Item], Key]) -> dict[Key, list[Item]]:
    groups: dict[Key, list[Item]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups


def load_runs(files: Sequence[FilePath]) -> list[Run]:
    """A run for each file, except that a `levels` study joins a run of the same build.

    Shards stay apart: joining them takes statistics, which `skipbench report` does beforehand.
    """
    runs: list[Run] = []
    for run in sorted((_load(Path(file)) for file in files), key=lambda run: not run["summary"]):
        host = next((other for other in runs if _can_join(other, run)), None)
        if host is None:
            runs.append(run)
        else:
            rows = {(row["size"], row["p"]): row for row in host["levels"] + run["levels"]}
            host.sections["levels"] = list(rows.values())
            host.context.setdefault("joined_commands", []).append(run.context.get("command", ""))
    for position, run in enumerate(runs, start=1):
        # Joined shards arrive under a name that means nothing to the reader.
        name = text.printable(run.file.name) if run.file.suffix == ".json" else ""
        facts = (name, run.context.get("host_name"), run.context.get("commit"))
        run.label = f"Run {position}: " + ", ".join(str(fact) for fact in facts if fact)
    return runs


def _can_join(host: Run, study: Run) -> bool:
    same_origin = all(
        host.context.get(k) == study.context.get(k) for k in ("build_id", "cpu_model")
    )
    return same_origin and bool(study["levels"]) and not study["summary"]


def _is_number(value: Any) -> bool:
    return isinstance(value, (int, float)) and math.isfinite(value) and abs(value) < 1e18


def _is_positive(value: Any) -> bool:
    return _is_number(value) and value > 0


def _is_text(value: Any) -> bool:
    return isinstance(value, str)


def _is_object(value: Any) -> bool:
    return isinstance(value, dict)


_REQUIRED = {
    "structures": "name",
    "workloads": "name",
    "benchmarks": "",
    "summary": "workload structure keys size status",
    "contrasts": "kind from to keys",
    "rankings": "kind keys structure baseline",
    "best_p": "workload structure keys size best tied",
    "levels": "p size links_per_node height comparisons distinct_nodes",
}

# A field's name has one meaning wherever it appears in a row.
_VALID: dict[str, Callable[[Any], bool]] = {
    **dict.fromkeys("name workload structure keys status kind baseline reason".split(), _is_text),
    **dict.fromkeys("size p best ns_per_op speedup speedup_low speedup_high".split(), _is_positive),
    **dict.fromkeys("ns_low ns_high low high".split(), _is_number),
    **dict.fromkeys("comparisons_per_op lines_per_op requested_bytes_per_key".split(), _is_number),
    **dict.fromkeys("from to latency links_per_node height comparisons".split(), _is_object),
    "bytes_per_key": lambda value: _is_number(value) or _is_object(value),
}


def _load(file: Path) -> Run:
    try:
        document = json.loads(file.read_bytes(), object_hook=_tidy_object)
    except OSError as error:
        raise InputError(f"{file}: {error.strerror}") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{file}: empty, cut short or not JSON: {error}") from error
    context = document.get("context") if isinstance(document, dict) else None
    if not isinstance(context, dict) or "skipbench_schema" not in context:
        raise InputError(f"{file}: not a skipbench results file: no context.skipbench_schema")
    if context["skipbench_schema"] != SCHEMA:
        raise InputError(
            f"{file}: has schema {context['skipbench_schema']!r}, and this skipbench reads {SCHEMA}"
        )
    sections = {name: _checked(file, name, document.get(name, [])) for name in _REQUIRED}
    return Run(file, context, sections, document.get("noise", {}))


def _tidy_object(fields: Row) -> Row:
    return {
        key: text.printable(value) if isinstance(value, str) and not value.isprintable() else value
        for key, value in fields.items()
        if value is not None
    }


def _checked(file: Path, section: str, rows: Any) -> list[Row]:
    if not isinstance(rows, list) or not all(map(_is_object, rows)):
        raise InputError(f"{file}: {section} is not a list of objects")
    for position, row in enumerate(rows):
        for key in _REQUIRED[section].split():
            if key not in row:
                raise InputError(f"{file}: {section}[{position}] has no {key}")
        for key, value in row.items():
            if key in _VALID and not _VALID[key](value):
                raise InputError(f"{file}: {section}[{position}].{key} cannot be {value!r:.40}")
    return rows
