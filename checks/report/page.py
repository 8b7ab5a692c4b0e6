"""A run as one HTML page that needs no other file, no script and no network."""

import re
from functools import cache
from html import escape

from jinja2 import Environment, PackageLoader, StrictUndefined, Template
from markupsafe import Markup

from checks.deciding.results import cases, tightness
from checks.display.printing import printable
from checks.report.entries import ending
from checks.report.figures import Figure
from checks.report.mathml import typeset
from checks.report.model import Report
from checks.report.prose import marked_up
from checks.report.text import headline


def render(report: Report) -> str:
    return printable(_template().render(report=report, headline=headline(report.run)))


@cache
def _template() -> Template:
    environment = Environment(
        loader=PackageLoader("checks.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"cases": cases, "tightness": tightness, "ending": ending}
    environment.filters |= {"prose": _prose, "formula": _formula, "inline": _inline}
    return environment.get_template("report.html")


def _prose(text: str, own: bool) -> str:
    """Our own text has subscripts and code. A user's is shown as it was typed."""
    return Markup(marked_up(text, escape)) if own else text


def _formula(latex: object) -> Markup:
    source = Markup('<code title="This could not be typeset">{}</code>').format(str(latex))
    return Markup(typeset(str(latex)) or source)


def _inline(figure: Figure) -> Markup:
    """The picture without its XML prologue, and with ids that no other picture has."""
    svg = figure.svg[figure.svg.index("<svg") :]
    svg = re.sub(r'\bid="|href="#|url\(#', rf"\g<0>figure:{figure.name}:", svg)
    svg = re.sub(r' xmlns(:\w+)?="[^"]*"', "", svg)
    return Markup(svg.replace("<svg", f'<svg role="img" aria-label="{escape(figure.title)}"', 1))
