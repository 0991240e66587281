"""Results as flat rows, and the summary as CSV and Markdown."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import Any

from .chart import Table
from .results import FilePath, Row, Run, load_runs

_LEADING_COLUMNS = (
    "run workload structure p keys size status ns_per_op ns_low ns_high "
    "baseline speedup speedup_low speedup_high bytes_per_key"
).split()


def tidy_rows(*files: FilePath, section: str = "summary") -> list[Row]:
    """One flat dictionary per row of a section, all with the same keys.

    `section` is summary (a row per cell), benchmarks (per sample), contrasts, rankings, best_p or
    levels. Nested fields are joined by an underscore, as in `latency_p99`; an absent measure is
    None; `run` tells the files apart. Raises InputError.
    """
    return _rows_of(load_runs(files), section)


def summary_csv(runs: Sequence[Run]) -> str:
    rows = _rows_of(runs, "summary")
    out = io.StringIO()
    writer = csv.writer(out)
    columns = list(rows[0]) if rows else _LEADING_COLUMNS
    for values in [columns, *(row.values() for row in rows)]:
        writer.writerow(map(_not_a_formula, values))
    return out.getvalue()


def summary_markdown(tables: Iterable[Table]) -> str:
    lines = ["# skipbench results"]
    for table in tables:
        lines += ["", f"## {_escape_markdown(table.title)}", ""]
        lines += [f"{_escape_markdown(remark)}\n" for remark in (table.run, table.note) if remark]
        lines += [_markdown_row(table.columns), "|" + "---|" * len(table.columns)]
        lines += [_markdown_row(row.values) for row in table.rows]
    return "\n".join(lines) + "\n"


def _rows_of(runs: Sequence[Run], section: str) -> list[Row]:
    rows = [{"run": run.label, **_flatten(row)} for run in runs for row in run[section]]
    leading = _LEADING_COLUMNS if section == "summary" else []
    columns = dict.fromkeys([*leading, *(key for row in rows for key in row)])
    return [{column: row.get(column) for column in columns} for row in rows]


def _flatten(row: Row, prefix: str = "") -> Row:
    flat: Row = {}
    for key, value in row.items():
        if isinstance(value, dict):
            flat |= _flatten(value, f"{prefix}{key}_")
        else:
            flat[prefix + key] = value
    return flat


def _not_a_formula(value: Any) -> Any:
    is_formula = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{value}" if is_formula else value


def _markdown_row(values: Iterable[str]) -> str:
    return "| " + " | ".join(map(_escape_markdown, values)) + " |"


def _escape_markdown(value: str) -> str:
    return re.sub(r"([\\`*_\[\]<>|&$~#])", r"\\\1", value)
