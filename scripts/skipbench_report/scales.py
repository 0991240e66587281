"""Limits and ticks of an axis."""

import math
from collections.abc import Iterable

from matplotlib.axis import Axis as DrawnAxis
from matplotlib.ticker import FixedFormatter, FixedLocator, MaxNLocator, NullLocator

from .chart import Axis

_MOST_TICKS = 7


def fit(drawn: DrawnAxis, axis: Axis, values: Iterable[float | None]) -> None:
    """Scales an axis to hold the values. A linear one with no ticks of its own starts at zero."""
    usable = [v for v in values if v is not None and math.isfinite(v) and (v > 0 or not axis.log)]
    low, high = min([*usable, *axis.ticks], default=1), max([*usable, *axis.ticks], default=1)
    if axis.log:
        margin = max((high / low) ** 0.06, 1.08)
        low, high = low / margin, high * margin
    elif axis.ticks:
        low, high = low - 0.5, high + 0.5
    else:
        low, high = 0, high * 1.08 or 1
    scale = "log" if axis.log else "linear"
    drawn.axes.set(**{f"{drawn.axis_name}scale": scale, f"{drawn.axis_name}lim": (low, high)})

    ticks = axis.ticks or {
        value: _spell(value) + axis.suffix for value in _round_values(low, high, axis.log)
    }
    drawn.set_major_locator(FixedLocator(list(ticks)))
    drawn.set_major_formatter(FixedFormatter(list(ticks.values())))
    drawn.set_minor_locator(NullLocator())
    drawn.set_label_text(axis.label)


def spaced(ticks: dict[float, str]) -> dict[float, str]:
    """Drops those ticks of a logarithmic axis whose labels would collide."""
    least_step = (max(ticks) / min(ticks)) ** (1 / (_MOST_TICKS + 2))
    kept: list[float] = []
    for value in sorted(ticks, reverse=True):
        if not kept or kept[-1] / value >= least_step:
            kept.append(value)
    return {value: ticks[value] for value in kept}


def _round_values(low: float, high: float, log: bool) -> list[float]:
    if not log or high / low < 4:
        candidates = MaxNLocator(_MOST_TICKS - 1, steps=[1, 2, 5, 10]).tick_values(low, high)
        return [value for value in candidates if low <= value <= high]
    decades = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    for steps in ((1, 2, 5), (1, 3), (1,)):
        values = [s * 10.0**d for d in decades for s in steps if low <= s * 10.0**d <= high]
        if len(values) <= _MOST_TICKS:
            break
    return values[:: math.ceil(len(values) / _MOST_TICKS)]


def _spell(value: float) -> str:
    for unit, suffix in ((1e6, "M"), (1e3, "k")):
        if value >= unit:
            return f"{value / unit:g}{suffix}"
    return f"{value:g}" if value >= 1e-4 or value == 0 else f"{value:.0e}".replace("e-0", "e-")
