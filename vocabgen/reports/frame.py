"""A report as one HTML file that needs nothing else: its style, script and charts are inside."""

import base64
import hashlib
from functools import cache
from importlib.metadata import version
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined

from vocabgen.exports.controls import remove_controls
from vocabgen.reports import tables

HTML = "text/html; charset=utf-8"
SIMULATED = "Simulated students. These numbers are no evidence about real learners."

_templates = Environment(
    loader=PackageLoader("vocabgen.reports"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters.update(number=tables.number, p_value=tables.p_value)


def render(template: str, *, title: str, simulated: bool, **context: object) -> bytes:
    """Fill a template that extends `frame.html` and defines the block `content`."""
    page = _templates.get_template(template).render(
        title=title,
        banner=SIMULATED if simulated else None,
        style=asset("report.css"),
        script=asset("sorting.js"),
        policy=_policy(),
        version=version("vocabgen"),
        **context,
    )
    return remove_controls(page).encode()


def content_security_policy() -> str:
    """The header for serving a report: the file's own policy, and what only a header can say."""
    return f"{_policy()}; frame-ancestors 'none'"


def _policy() -> str:
    return (
        f"default-src 'none'; style-src {_digest('report.css')}; "
        f"script-src {_digest('sorting.js')}; img-src data:; base-uri 'none'; form-action 'none'"
    )


@cache
def asset(name: str) -> str:
    """The text of the reports' style sheet or script."""
    return (files("vocabgen.reports") / "templates" / name).read_text(encoding="utf-8")


def _digest(name: str) -> str:
    digest = hashlib.sha256(asset(name).encode()).digest()
    return f"'sha256-{base64.b64encode(digest).decode()}'"
