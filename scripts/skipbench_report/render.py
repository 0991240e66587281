"""Turns charts into figure files, and into SVG that the page can filter and point at."""

import io
import math
import os
import re
import warnings
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cache, partial
from xml.etree import ElementTree

import matplotlib.style
from matplotlib.figure import Figure
from matplotlib.markers import MarkerStyle
from PIL import Image

from . import draw
from .chart import Bars, Chart, HeatMap, Plot

_PNG_DPI = 160
_MOST_WORKERS = 8
# Dates would make two reports of the same results differ.
_METADATA = {"svg": {"Date": None}, "pdf": {"CreationDate": None}, "png": {}}


@dataclass
class Rendering:
    inline: str  # Empty for a heat map, which the page sets as a table.
    files: dict[str, bytes]  # By extension.


def render_all(charts: Sequence[Chart], formats: Sequence[str]) -> dict[str, Rendering]:
    """Each chart's rendering, by the chart's name."""
    with ProcessPoolExecutor(min(os.cpu_count() or 1, _MOST_WORKERS)) as pool:
        renderings = pool.map(partial(_render, formats=formats), charts)
        return {chart.name: rendering for chart, rendering in zip(charts, renderings)}


@cache
def marker_path(marker: str) -> str:
    """A marker as SVG path data about the origin, for the page's legends."""
    style = MarkerStyle(marker)
    scale = 6.4 if marker in "Dd" else 10 if marker == "*" else 8
    path = style.get_path().transformed(style.get_transform().frozen().scale(scale * 10))
    return "".join(
        "M" + "L".join(f"{x / 10:.1f} {-y / 10:.1f}" for x, y in outline) + "Z"
        for outline in path.to_polygons(closed_only=False)
    )


def _render(chart: Chart, formats: Sequence[str]) -> Rendering:
    with matplotlib.style.context(["default", draw.SETTINGS]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = draw.for_file(chart)
        files = {extension: _save(figure, extension) for extension in formats}
        return Rendering("" if isinstance(chart, HeatMap) else _inline(chart), files)


def _save(figure: Figure, extension: str) -> bytes:
    out = io.BytesIO()
    figure.savefig(out, format=extension, dpi=_PNG_DPI, metadata=_METADATA[extension])
    if extension == "png":
        # A chart has few colours, and a palette cuts its size to a third.
        image = Image.open(out).convert("RGB").quantize()
        out = io.BytesIO()
        image.save(out, "png")
    return out.getvalue()


def _inline(chart: Plot | Bars) -> str:
    """Gathers each series' artists in one tagged group, with a target for each point's tip."""
    axes = draw.for_page(chart)
    root = ElementTree.fromstring(_save(axes.figure, "svg"))
    _make_embeddable(root, chart.name)
    parent = root.find(".//g[@id='axes_1']")
    assert parent is not None
    members = list(parent)
    for position, series in enumerate(chart.series):
        tags = {f"data-{key}": value for key, value in series.tags.items()}
        group = ElementTree.SubElement(parent, "g", {"class": "series", **tags})
        for member in members:
            if member.get("id") == draw.series_id(position):
                parent.remove(member)
                group.append(member)
        for point in series.points:
            if point.tip and math.isfinite(point.x + point.y):
                x, y = axes.transData.transform((point.x, point.y))
                place = {"cx": f"{x:.1f}", "cy": f"{axes.figure.bbox.height - y:.1f}", "r": "6"}
                ElementTree.SubElement(group, "circle", {**place, "data-tip": point.tip})
    for element in root.iter("g"):
        element.attrib.pop("id", None)
    if isinstance(chart, Bars):
        root.set("data-row-height", str(draw.ROW_HEIGHT))
    return ElementTree.tostring(root, encoding="unicode")


def _make_embeddable(root: ElementTree.Element, prefix: str) -> None:
    """Drops what only a file needs, and makes ids unique among the page's charts."""
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        element.tail = None
        if element.tag != "text":
            element.text = None
        attributes = {key.rpartition("}")[2]: value for key, value in element.items()}
        for key, value in attributes.items():
            if key in ("d", "x", "y", "transform"):
                attributes[key] = " ".join(re.sub(r"(\.\d\d)\d+", r"\1", value).split())
            elif key in ("href", "clip-path"):
                attributes[key] = value.replace("#", f"#{prefix}-")
            elif key == "id" and element.tag != "g":
                attributes[key] = f"{prefix}-{value}"
        element.attrib = attributes
    for metadata in root.findall("metadata"):
        root.remove(metadata)
    root.attrib = {"viewBox": root.attrib["viewBox"], "aria-hidden": "true"}
