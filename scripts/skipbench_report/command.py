"""The drawing half of `skipbench report`, which checks files and joins shards before calling it."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from .chart import Bars, HeatMap, Plot, Table
from .output import write_files
from .page import make_page
from .render import render_all
from .results import InputError, Run, load_runs
from .sections import build_contents
from .styles import Palette
from .tidy import summary_csv, summary_markdown


def make_report(runs: Sequence[Run], formats: Sequence[str]) -> dict[str, bytes]:
    """The report's files, by their paths within its folder."""
    palette = Palette(runs)
    contents = build_contents(runs, palette)
    blocks = [block for section in contents.values() for block in section]
    renderings = render_all([b for b in blocks if isinstance(b, (Plot, Bars, HeatMap))], formats)
    return {
        "report.html": make_page(runs, palette, contents, renderings).encode(),
        "summary.csv": summary_csv(runs).encode(),
        "summary.md": summary_markdown(b for b in blocks if isinstance(b, Table)).encode(),
        **{
            f"figures/{name}.{extension}": content
            for name, rendering in renderings.items()
            for extension, content in rendering.files.items()
        },
    }


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="skipbench_report", description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--out", required=True, type=Path)
    parser.add_argument("--pdf", action="store_true")
    parser.add_argument("--force", action="store_true")
    options = parser.parse_args(arguments)
    try:
        formats = ["svg", "png", "pdf"] if options.pdf else ["svg", "png"]
        write_files(options.out, make_report(load_runs(options.files), formats), options.force)
    except (InputError, OSError) as error:
        print(f"skipbench: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    print(options.out / "report.html")
    return 0
