"""Fills the page's template."""

from collections.abc import Sequence
from pathlib import Path

import jinja2

from . import text
from .chart import Tags
from .render import Rendering, marker_path
from .results import Run, Subject
from .sections import Contents
from .styles import Palette


def make_page(
    runs: Sequence[Run], palette: Palette, contents: Contents, renderings: dict[str, Rendering]
) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        count=text.count,
        probability=text.probability,
        marker_path=marker_path,
        as_data=_as_data,
        kind=lambda block: type(block).__name__,
        style=lambda structure: palette.style(Subject(structure, None)),
    )
    cells = [cell for run in runs for cell in run["summary"]]
    return environment.get_template("report.html").render(
        runs=runs,
        palette=palette,
        contents=contents,
        renderings=renderings,
        cell_count=len(cells),
        workloads=list(dict.fromkeys(cell["workload"] for cell in cells)),
        key_types=list(dict.fromkeys(cell["keys"] for cell in cells)),
        sizes=sorted({cell["size"] for cell in cells}),
    )


def _as_data(tags: Tags) -> dict[str, str]:
    return {f"data-{key}": value for key, value in tags.items()}
