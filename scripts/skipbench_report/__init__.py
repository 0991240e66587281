"""Draws skipbench results. Every statistic comes from the results file; nothing is computed here.

In a notebook:

    import pandas, skipbench_report
    cells = pandas.DataFrame(skipbench_report.tidy_rows("results.json"))
"""

from .results import InputError, Run, load_runs
from .tidy import tidy_rows

__all__ = ["InputError", "Run", "load_runs", "tidy_rows"]
