"""What a reader must know of a run before trusting its figures."""

from collections.abc import Iterator

from .results import Run


def warnings_about(run: Run) -> Iterator[str]:
    if not run.context.get("complete", True):
        yield "This run is incomplete: it was interrupted, or some of its shards are missing."
    elif run.context.get("shard"):
        yield "This is one shard of a plan. Give all of them to skipbench report."
    if run.noise.get("too_busy"):
        yield "The machine was too busy to tell small differences. Repeat the run when it is idle."
    if differences := run.changes.get("machine_differences"):
        yield (
            "Measured on a different machine or build from run 1, so times may differ for that "
            f"reason alone: {'; '.join(differences)}."
        )


def noise_line(run: Run) -> str:
    noise = run.noise
    if "median_distance" not in noise:
        return ""
    line = (
        "Noise: one structure was timed twice as a check, and the two times typically differed by"
        f" {noise['median_distance']:.1%}."
    )
    if "p90_width" in noise:
        line += (
            f" The margin of doubt on that was typically {noise['median_width']:.1%} wide, and nine"
            f" times in ten under {noise['p90_width']:.1%}."
        )
    return line
