"""Each structure's colour and marker, and what a crowded page starts with.

Hues follow families. Structures that share a chart differ in marker too, for grey print and for
colour blindness. The dashes of a line tell its p.
"""

import colorsys
import math
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache

from . import names, text
from .chart import Heading, Style, Tags
from .results import CONTROL, Case, Row, Run, Subject, group_by

_FAMILIES = {
    "Classic skip lists": {
        "textbook": Style("#b59a00", "8", hollow=True),
        "pugh": Style("#d98e00", "o", hollow=True),
        "pugh-arena": Style("#d55e00", "o"),
        "pugh-cached": Style("#8c510a", "p"),
        "redis": Style("#cc79a7", "^", hollow=True),
        "redis-arena": Style("#9c1fa8", "^"),
    },
    "Blocked skip lists": {
        "blocked-plain": Style("#5fb5c4", "X", hollow=True),
        "blocked-coin": Style("#3fa0db", "D", hollow=True),
        "blocked": Style("#0068a8", "D"),
        "blocked-ranked": Style("#332288", "X"),
    },
    "Trees and others": {
        "std-map": Style("#7a7a7a", "v", hollow=True),
        "std-map-arena": Style("#7a7a7a", "v"),
        "absl-btree": Style("#111111", "s", hollow=True),
        "absl-btree-arena": Style("#444444", "s"),
        "pbds-tree": Style("#009e73", "P"),
        "avl": Style("#4d7f6a", "P", hollow=True),
        "splay": Style("#6b8e23", ">", hollow=True),
        "judy": Style("#117733", "*"),
        "sorted-vector": Style("#8a8a22", ">"),
        CONTROL: Style("#999999", "x"),
    },
    "Under threads": {
        "mutex-btree": Style("#111111", "s", hollow=True),
        "rwlock-btree": Style("#7a7a7a", "s"),
        "mutex-blocked": Style("#3fa0db", "D", hollow=True),
        "single-writer": Style("#d98e00", "o", hollow=True),
        "lock-free": Style("#882255", "^"),
        "blocked-optimistic": Style("#332288", "X"),
        "tbb-map": Style("#009e73", "P"),
    },
}
_KNOWN = {name: style for family in _FAMILIES.values() for name, style in family.items()}
# Any two are far enough apart in hue or lightness to be named differently.
_SPARE_COLOURS = "#e6194b #3cb44b #7b3fe4 #00b4d8 #f032e6 #9a6324 #c9b400 #00695c".split()
_SPARE_MARKERS = [(m, hollow) for m in "<hd" for hollow in (False, True)]
_SPARE_MARKERS += [("*", True), ("p", True), ("H", False)]
_DASHES = ((4, 2), (1, 1.5), (5, 1.5, 1, 1.5), (8, 2), (2, 3))
_SWEEP_OF_P = ["1/2", "1/e", "1/4", "1/8", "1/16"]

CLASSIC = ("pugh", "pugh-arena", "redis", "redis-arena")
BASELINES = ("std-map", "absl-btree")
_FEATURED = {*CLASSIC, *BASELINES, "blocked", "blocked-ranked", *_FAMILIES["Under threads"]}
_UNCROWDED = 12
_LEAST_BRIGHTNESS = 0.52
USUAL_P = 0.25


def distance_from_usual_p(p: float | None) -> float:
    return abs(math.log((p or USUAL_P) / USUAL_P))


class Palette:
    """Styles, order and first selection for all the subjects of a report."""

    def __init__(self, runs: Sequence[Run], show_all: bool = False) -> None:
        cells = [cell for run in runs for cell in run["summary"]]
        present = {cell["structure"] for cell in cells}
        added = _best_first(runs, present - set(_KNOWN))
        leading = sorted(added[: len(_SPARE_COLOURS)])
        self._styles = _KNOWN | _spare_styles([*leading, *added[len(leading) :]])
        self._places = {name: place for place, name in enumerate([*_KNOWN, *sorted(added)])}
        families = {family: list(styles) for family, styles in _FAMILIES.items()}
        self.families = {
            family: members
            for family, known in {**families, "Added": sorted(added)}.items()
            if (members := [name for name in known if name in present])
        }
        uses = Counter(cell["p"] for cell in cells if "p" in cell)
        self.probabilities = sorted(uses, reverse=True)
        self._by_use = sorted(uses, key=lambda p: (-uses[p], distance_from_usual_p(p)))

        self.featured_structures = present if show_all else present - {CONTROL}
        self.featured_probabilities = set(uses)
        if not show_all and len({Subject.of(cell) for cell in cells}) > _UNCROWDED:
            self.featured_probabilities = set(self._by_use[:2])
        main = present
        if not show_all and len(present) > _UNCROWDED:
            main = _FEATURED | set(leading)
            baselines = {Subject.parse(cell.get("baseline", "")).structure for cell in cells}
            self.featured_structures &= main | baselines

        tried = {
            (run.label, c["structure"], Case.of(c), c["size"])
            for run in runs
            for c in run["summary"]
            if c["structure"] in main
        }
        self._attendance = Counter((case, size) for _, _, case, size in tried)

    def style(self, subject: Subject) -> Style:
        style = self._styles.get(subject.structure, _KNOWN[CONTROL])
        if subject.p not in self._by_use[1:]:
            return style
        return replace(style, dashes=_DASHES[(self._by_use.index(subject.p) - 1) % len(_DASHES)])

    def heading(self, run: Run, subject: Subject, filtered: bool = True) -> Heading:
        """Names a subject. Unless `filtered`, it shows whichever structures are selected."""
        known = names.structure(subject.structure) != subject.structure
        code = subject.structure if known else ""
        heading = Heading(names.subject(subject), code, flag(run, subject), self.style(subject))
        if filtered:
            heading.tags = subject_tags(subject)
            heading.featured = subject.structure in self.featured_structures and (
                subject.p is None or subject.p in self.featured_probabilities
            )
        return heading

    def order(self, subject: Subject) -> tuple[int, float]:
        """Sorts subjects family by family."""
        return self._places.get(subject.structure, -1), -(subject.p or 1)

    def by_subject(self, rows: Iterable[Row]) -> dict[Subject, list[Row]]:
        groups = group_by(rows, Subject.of)
        return {subject: groups[subject] for subject in sorted(groups, key=self.order)}

    def best_sizes_first(self, case: Case, sizes: Iterable[int]) -> list[int]:
        """The page starts with the largest size at which no main structure is missing."""
        return sorted(set(sizes), key=lambda n: (self._attendance[case, n], n), reverse=True)


def flag(run: Run, subject: Subject) -> str:
    facts = run.structures.get(subject.structure, {})
    failures = facts.get("failed_cells", 0)
    flags = ["a set" if facts.get("set") else "", f"{failures} failed" if failures else ""]
    return ", ".join(filter(None, flags))


def subject_tags(subject: Subject) -> Tags:
    if subject.p is None:
        return {"structure": subject.structure}
    return {"structure": subject.structure, "p": text.probability(subject.p)}


def ordinal_style(position: int, count: int) -> Style:
    """For series that are in an order, such as sizes: light to dark."""
    ramp = ("#c99700", "#4fa83d", "#1f8f9f", "#3b52b0", "#7a1580")
    shade = round(position * (len(ramp) - 1) / (count - 1)) if count > 1 else 3
    return Style(ramp[shade], "osD^vPX"[position % 7])


def p_style(p: float, shown: Iterable[float]) -> Style:
    """Among the presets' values, each p has the same look in every chart and report."""
    labels = [text.probability(one) for one in sorted(shown, reverse=True)]
    order = _SWEEP_OF_P if set(labels) <= set(_SWEEP_OF_P) else labels
    return ordinal_style(order.index(text.probability(p)), len(order))


@cache
def on_dark(colour: str, is_background: bool = False) -> str:
    """The colour's counterpart on a dark page, in the same hue."""
    channels = [c / 255 for c in bytes.fromhex(colour[1:])]
    hue, light, saturation = colorsys.rgb_to_hls(*channels)
    if is_background:
        channels = list(colorsys.hls_to_rgb(hue, 0.1 + 0.55 * (1 - light), 0.8 * saturation))
    elif saturation:
        # Only what is too dark to see is mixed with white, so that the others stay apart.
        brightness = colorsys.rgb_to_yiq(*channels)[0]
        white = max(0, (_LEAST_BRIGHTNESS - brightness) / (1 - brightness))
        channels = [c + white * (1 - c) for c in channels]
    else:
        channels = [max(light, 1 - light)] * 3
    return "#" + bytes(round(255 * c) for c in channels).hex()


def _best_first(runs: Sequence[Run], structures: set[str]) -> list[str]:
    overall = [row for run in runs for row in run["rankings"] if row["kind"] == "overall"]
    speedups = {r["structure"]: r.get("speedup", 0) for r in overall if not r.get("failed_cells")}
    return sorted(structures, key=lambda name: (-speedups.get(name, 0), name))


def _spare_styles(structures: Sequence[str]) -> dict[str, Style]:
    """Chosen by name, so that an added structure tends to keep its look from report to report.

    No colour or marker is used again until all have been.
    """
    styles: dict[str, Style] = {}
    colours: list[str] = []
    markers: list[tuple[str, bool]] = []
    for name in structures:
        colours, markers = colours or list(_SPARE_COLOURS), markers or list(_SPARE_MARKERS)
        digest = zlib.crc32(name.encode())
        colour = colours.pop(digest % len(colours))
        styles[name] = Style(colour, *markers.pop(digest % len(markers)))
    return styles
