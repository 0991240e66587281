"""How numbers and names are written, in the page, the charts and the tables alike."""

import math
import re
from collections.abc import Iterable


def number(value: float) -> str:
    """Three significant digits, or the whole number with separators if it has more."""
    if value == 0 or abs(value) >= 99.95:
        return f"{value:,.0f}"
    return f"{value:.{max(0, 2 - math.floor(math.log10(abs(value))))}f}"


def count(value: int) -> str:
    """As the command line spells it: 1000 is 1k, and 104334 stays exact."""
    for unit, suffix in ((10**6, "M"), (10**3, "k")):
        if value >= unit and value % unit == 0:
            return f"{value // unit}{suffix}"
    return f"{value:,}"


def capacity(size_in_bytes: float) -> str:
    if size_in_bytes >= 2**20:
        return f"{size_in_bytes / 2**20:.4g} MiB"
    return f"{size_in_bytes / 2**10:.4g} KiB"


def probability(p: float) -> str:
    if math.isclose(p, 1 / math.e, rel_tol=1e-4):
        return "1/e"
    if p >= 2**-10 and math.isclose(1 / p, round(1 / p), rel_tol=1e-6):
        return f"1/{round(1 / p)}"
    return f"{p:.6g}"


def ratio(value: float) -> str:
    return f"{value:.2f}×" if 0.1 <= value < 10 else f"{number(value)}×"


def interval(low: float | None, high: float | None) -> str:
    if low is None or high is None:
        return "no interval"
    return f"{number(low)} to {number(high)}"


def is_tie(low: float | None, high: float | None) -> bool:
    """Whether a speed-up's interval leaves open which side is faster. A missing one does."""
    return low is None or high is None or low <= 1 <= high


def verdict(speedup: float, low: float | None, high: float | None) -> str:
    """A speed-up in words that claim no more than its interval supports."""
    if low is None or high is None:
        return f"undecided ({ratio(speedup)}, too few rounds)"
    if is_tie(low, high):
        return f"a tie ({interval(low, high)})"
    if speedup > 1:
        return f"{ratio(speedup)} faster ({interval(low, high)})"
    return f"{ratio(1 / speedup)} slower ({interval(1 / high, 1 / low)})"


def listing(names: Iterable[str]) -> str:
    *most, last = names
    return f"{', '.join(most)} and {last}" if most else last


def slug(*parts: str) -> str:
    """A file name or element id: lower-case letters, digits and hyphens only."""
    return re.sub(r"[^a-z0-9]+", "-", "-".join(parts).lower())[:100].strip("-")


def printable(text: str) -> str:
    """Replaces what neither XML nor a font can hold."""
    return "".join(c if c.isprintable() else "\N{REPLACEMENT CHARACTER}" for c in text)
