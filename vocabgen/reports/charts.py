"""Charts as SVG elements, to set inside a report."""

import hashlib
import io
import re
import threading
import warnings
from collections.abc import Callable
from typing import Any

from lxml import etree
from markupsafe import Markup
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler

from vocabgen.exports.controls import remove_controls
from vocabgen.reports.colours import COLOURS, INK, LINE, MUTED

_STYLE: dict[Any, Any] = {
    "axes.edgecolor": MUTED,
    "axes.labelcolor": INK,
    "axes.prop_cycle": cycler(color=COLOURS),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "font.family": "sans-serif",
    "font.sans-serif": ["DejaVu Sans"],
    "font.size": 9.5,
    "grid.color": LINE,
    "legend.frameon": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "vocabgen",
    "text.color": INK,
    # An option such as "$5 or $6" is not a formula.
    "text.parse_math": False,
    "text.usetex": False,
}
# matplotlib's settings and fonts are shared by all threads.
_drawing = threading.Lock()
# The browser draws the text, so it is no matter if matplotlib's font lacks a letter.
warnings.filterwarnings("ignore", r"Glyph \d+ .* missing from")


def chart(
    description: str, draw: Callable[[Axes], object], size: tuple[float, float] = (4.6, 3.2)
) -> Markup:
    """What `draw` puts on the axes. `description` is read out in its place; `size` is in inches.

    The default size is legible on a phone, and two fit side by side on a page.
    """
    svg = io.StringIO()
    with _drawing, rc_context(_STYLE):
        figure = Figure(figsize=size, layout="constrained")
        draw(figure.add_subplot())
        figure.savefig(
            svg, format="svg", metadata=dict.fromkeys(("Creator", "Date", "Format", "Type"))
        )
    return _inline(svg.getvalue(), description)


def _inline(document: str, description: str) -> Markup:
    source = remove_controls(document[document.index("<svg") :])
    svg = etree.fromstring(source)
    # Ids must differ between the charts of a page.
    prefix = "c" + hashlib.sha256(f"{description}{source}".encode(errors="replace")).hexdigest()[:8]
    etree.strip_elements(svg, "{*}style", "{*}metadata", etree.Comment)
    for element in svg.iter("{*}*"):
        attributes = {str(name): str(value) for name, value in element.items()}
        # The page's policy allows no style attributes, so each rule becomes an attribute.
        attributes.update(re.findall(r"([\w-]+): *([^;]+)", attributes.pop("style", "")))
        if element.tag.endswith("}g"):
            attributes.pop("id", "")
        element.attrib.clear()
        for name, value in attributes.items():
            if name == "id":
                value = f"{prefix}{value}"
            elif name.endswith("}href") or value.startswith("url(#"):
                value = value.replace("#", f"#{prefix}")
            element.set(name, value)
    del svg.attrib["width"], svg.attrib["height"]
    svg.attrib.update({"class": "chart", "role": "img", "aria-label": remove_controls(description)})
    return Markup(etree.tostring(svg, encoding="unicode"))
