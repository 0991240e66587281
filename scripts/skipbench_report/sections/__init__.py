"""The report's sections, in order. To add one, write its builder and list it here."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from ..chart import Bars, Block, Plot
from ..results import InputError, Run, group_by
from ..styles import Palette
from . import choosing_p, findings, ladder, machine, measures, speedup


@dataclass(frozen=True)
class Section:
    id: str
    title: str
    build: Callable[[Run, Palette], Iterator[Block]]
    introduction: str
    command: str = "skipbench run"  # What would fill the section if it is empty.


SECTIONS = (
    Section(
        "findings",
        "Findings",
        findings.build,
        "Computed from these results, with 95% intervals in brackets. Where the interval of a "
        "speed-up covers 1, the two sides are called a tie.",
    ),
    Section(
        "speedup",
        "Speed-up",
        speedup.overview,
        "A speed-up is the baseline's time divided by the structure's, on the same operations in "
        "the same round. 2× takes half the time.",
    ),
    Section(
        "heat-map",
        "Heat map",
        speedup.heat_maps,
        "The median speed-up of every structure on every workload, at the chosen size.",
    ),
    Section(
        "time",
        "Time against size",
        measures.time,
        "Medians over the rounds, with 95% bands. A dotted line marks the size at which the "
        "baseline fills a cache; a structure with more bytes per key gets there sooner.",
    ),
    Section(
        "memory",
        "Memory",
        measures.memory,
        "What the process holds for the structure, with allocator overhead, arena slack and "
        "string bodies. Point at a mark for the bytes that it asked for.",
    ),
    Section(
        "counts",
        "Counts",
        measures.counts,
        "Counted in a separate, untimed pass, so free of this machine's noise. Textbooks count "
        "comparisons; once a structure outgrows the caches, the lines it reads matter more.",
        "skipbench run --workloads find-hit",
    ),
    Section(
        "latency",
        "Latency",
        measures.latency,
        "Single operations, timed one by one at the largest size. The tail shows what a mean "
        "hides: a block splitting, an arena growing, an unlucky search, or the machine itself.",
        "skipbench run --workloads insert-random,find-hit --latency",
    ),
    Section(
        "choosing-p",
        "Choosing p",
        choosing_p.build,
        "A node reaches each next level with probability p. A smaller p saves links and lengthens "
        "the walk along each level. Theory counts comparisons; the clock also counts cache misses.",
        "skipbench levels; skipbench run --structures pugh-arena --p 1/2,1/e,1/4,1/8,1/16",
    ),
    Section(
        "ladder",
        "From Pugh to B-tree",
        ladder.build,
        "Each rung changes one thing about the one before. The trees follow, on the heap and on "
        "the same arena, so that allocator and algorithm can be told apart.",
        "skipbench run --structures "
        "pugh,pugh-arena,pugh-cached,blocked-coin,blocked,std-map-arena,absl-btree-arena",
    ),
    Section("table", "All results", measures.all_cells, "Choose a column's heading to sort by it."),
    Section("machine", "About this run", machine.build, ""),
)

Contents = dict[Section, list[Block]]


def build_contents(runs: Sequence[Run], palette: Palette) -> Contents:
    """Every section's blocks. Several runs' versions of one block stand next to each other."""
    contents: Contents = {}
    names: set[str] = set()
    for section in SECTIONS:
        blocks = [block for run in runs for block in _build(section, run, palette, len(runs) > 1)]
        versions = group_by(blocks, lambda block: block.name or block.title).values()
        for group in versions:
            _share_scale(group)
        contents[section] = [block for group in versions for block in group]
        for block in contents[section]:
            if block.name:
                block.name = _unused(block.name, names)
    return contents


def _build(section: Section, run: Run, palette: Palette, labelled: bool) -> list[Block]:
    try:
        blocks = list(section.build(run, palette))
    except (KeyError, TypeError, AttributeError, ValueError, ZeroDivisionError) as error:
        # Loading checks each row's own fields; a fault nested deeper surfaces here.
        cause = f"{type(error).__name__}: {error}"
        raise InputError(f"{run.file}: malformed data for {section.title} ({cause})") from error
    for block in blocks:
        block.run = run.label if labelled else ""
    return blocks


def _share_scale(versions: Sequence[Block]) -> None:
    charts = [block for block in versions if isinstance(block, (Plot, Bars))]
    for chart in charts:
        others = [
            other for other in charts if type(other) is type(chart) and other.run != chart.run
        ]
        chart.peers = [point for other in others for one in other.series for point in one.points]


def _unused(name: str, taken: set[str]) -> str:
    candidate, copies = name, 1
    while candidate in taken:
        copies += 1
        candidate = f"{name}-{copies}"
    taken.add(candidate)
    return candidate
