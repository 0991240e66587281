"""Each structure's colour and marker, and which structures a crowded chart starts with.

Hues follow families and stay apart under the common kinds of colour blindness. No two structures
share a marker, so grey print loses nothing. The dashes of a line tell its p.
"""

import math
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from . import text
from .chart import Point, Series, Style, Tags
from .results import CONTROL, Row, Run, Subject, group_by

_FAMILIES = {
    "Classic skip lists": {
        "pugh": Style("#d98e00", "o", hollow=True),
        "pugh-arena": Style("#d55e00", "o"),
        "pugh-cached": Style("#8c510a", "p"),
        "redis": Style("#cc79a7", "^", hollow=True),
        "redis-arena": Style("#882255", "^"),
    },
    "Blocked skip lists": {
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
        "judy": Style("#117733", "*"),
        "sorted-vector": Style("#8a8a22", ">"),
        CONTROL: Style("#999999", "x"),
    },
}
_KNOWN = {name: style for family in _FAMILIES.values() for name, style in family.items()}
_SPARE_COLOURS = ("#aa3377", "#2a9d8f", "#6f4fc9", "#b8323c", "#5c7a00")
_SPARE_MARKERS = [(m, hollow) for m in "<hd" for hollow in (False, True)] + [
    (m, True) for m in "*PXp>"
]
_DASHES = ((4, 2), (1, 1.5), (5, 1.5, 1, 1.5), (8, 2), (2, 3))
_FEATURED = {"pugh", "pugh-arena", "redis", "blocked", "std-map", "absl-btree"}
_UNCROWDED = 9


class Palette:
    """Styles, order and first selection for all the subjects of a report."""

    def __init__(self, runs: Sequence[Run]) -> None:
        cells = [cell for run in runs for cell in run["summary"]]
        names = {cell["structure"] for cell in cells}
        added = sorted(names - set(_KNOWN))
        self._styles = _KNOWN | _spare_styles(added)
        families = {**{name: list(styles) for name, styles in _FAMILIES.items()}, "Added": added}
        self.families = {
            family: present
            for family, members in families.items()
            if (present := [name for name in members if name in names])
        }
        uses = Counter(cell["p"] for cell in cells if "p" in cell)
        self.probabilities = sorted(uses, reverse=True)
        self._by_use = sorted(uses, key=lambda p: (-uses[p], abs(math.log(4 * p))))

        self.featured_structures = names - {CONTROL}
        self.featured_probabilities = set(uses)
        if len({Subject.of(cell) for cell in cells}) > _UNCROWDED:
            self.featured_probabilities = set(self._by_use[:1])
        if len(names) > _UNCROWDED:
            leading = [row for run in runs for row in run["rankings"] if row.get("fastest")]
            winners = group_by(leading, lambda row: (row["kind"], row["keys"])).values()
            self.featured_structures &= {
                *_FEATURED,
                *added,
                *(cell.get("baseline", "").partition(":")[0] for cell in cells),
                *(tied[0]["structure"] for tied in winners),
            }

    def style(self, subject: Subject) -> Style:
        style = self._styles.get(subject.structure, _KNOWN[CONTROL])
        if subject.p not in self._by_use[1:]:
            return style
        return replace(style, dashes=_DASHES[(self._by_use.index(subject.p) - 1) % len(_DASHES)])

    def has_featured_p(self, subject: Subject) -> bool:
        return subject.p is None or subject.p in self.featured_probabilities

    def is_featured(self, subject: Subject) -> bool:
        return subject.structure in self.featured_structures and self.has_featured_p(subject)

    def by_subject(self, rows: Iterable[Row]) -> dict[Subject, list[Row]]:
        """Groups rows by subject, family by family."""
        places = {name: place for place, name in enumerate(self._styles)}
        groups: dict[Subject, list[Row]] = {}
        for row in sorted(rows, key=lambda r: (places.get(r["structure"], -1), -r.get("p", 1))):
            groups.setdefault(Subject.of(row), []).append(row)
        return groups

    def series(self, subject: Subject, points: list[Point], joined: bool = True) -> Series:
        """A series that follows the structure filter."""
        style = self.style(subject) if joined else replace(self.style(subject), dashes=None)
        return Series(str(subject), style, points, subject_tags(subject), self.is_featured(subject))


def subject_tags(subject: Subject) -> Tags:
    if subject.p is None:
        return {"structure": subject.structure}
    return {"structure": subject.structure, "p": text.probability(subject.p)}


def ordinal_style(position: int, count: int) -> Style:
    """For series that are sizes or values of p, not structures: light to dark."""
    ramp = ("#7fb800", "#2fa37c", "#1f7f93", "#3b528b", "#440154")
    shade = round(position * (len(ramp) - 1) / (count - 1)) if count > 1 else 3
    return Style(ramp[shade], "osD^vPX"[position % 7])


def _spare_styles(names: Sequence[str]) -> dict[str, Style]:
    """Chosen by name, so that an added structure keeps its look from one report to the next."""
    styles: dict[str, Style] = {}
    free: list[tuple[str, bool]] = []
    for name in names:
        free = free or list(_SPARE_MARKERS)
        digest = zlib.crc32(name.encode())
        marker, hollow = free.pop(digest % len(free))
        styles[name] = Style(_SPARE_COLOURS[digest % len(_SPARE_COLOURS)], marker, hollow)
    return styles
