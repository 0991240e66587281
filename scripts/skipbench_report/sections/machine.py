"""Where and how a run was made."""

from collections.abc import Iterator

from .. import text
from ..chart import Block, Table, TableRow
from ..results import Run
from ..styles import Palette

_FIELDS = {
    "Date": "date",
    "Host": "host_name",
    "Processor": "cpu_model",
    "Cores": "num_cpus",
    "Vector instructions": "vector_isa",
    "Huge pages": "huge_pages",
    "Version": "version",
    "Commit": "commit",
    "Compiler": "compiler",
    "Build type": "build_type",
    "Flags": "flags",
    "Seed": "seed",
}


def build(run: Run, palette: Palette) -> Iterator[Block]:
    context = run.context
    facts = {
        "To repeat it": "; ".join(
            [context.get("command", ""), *context.get("joined_commands", [])]
        ),
        **{label: str(context.get(key, "")) for label, key in _FIELDS.items()},
        "Caches": ", ".join(
            f"L{cache['level']} {cache['type'].lower()} {text.capacity(cache['size'])}"
            for cache in context.get("caches", [])
        ),
        "Libraries": ", ".join(f"{k} {v}" for k, v in context.get("libraries", {}).items()),
    }
    rows = [TableRow([label, value]) for label, value in facts.items() if value]
    rows += [TableRow(["Note", str(note)]) for note in context.get("notes", [])]
    yield Table(title="Machine and build", columns=["Fact", "Value"], rows=rows)
    for section in ("structures", "workloads"):
        rows = [TableRow([row["name"], row.get("description", "")]) for row in run[section]]
        if rows:
            yield Table(title=section.capitalize(), columns=["Name", "What it is"], rows=rows)
