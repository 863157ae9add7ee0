"""The templates, in which all outside text is escaped, and the files that a page carries inline."""

import base64
import hashlib
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from hexreason.explain.wording import listed, numbered
from hexreason.logic.printer import show
from hexreason.ui.console import plain
from hexreason.ui.html import hexagon_figure
from hexreason.ui.plurals import counted
from hexreason.version import __version__


def fragment(template: str, **values: object) -> Markup:
    return Markup(_environment().get_template(template).render(values))


def document(
    template: str,
    styles: Sequence[str],
    scripts: Sequence[str],
    *,
    served: bool = False,
    **values: object,
) -> str:
    """A whole page, whose policy admits its own style and script and, if `served`, its server."""
    style, script = static(*styles), static(*scripts)
    policy = (
        f"default-src 'none'; style-src '{_digest(style)}'; script-src '{_digest(script)}'; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )
    policy += "; connect-src 'self'" * served
    values |= {"style": style, "script": script, "policy": Markup(policy), "served": served}
    return str(fragment(template, **values))


@cache
def static(*names: str) -> Markup:
    folder = files(__package__) / "static"
    return Markup("\n".join((folder / name).read_text(encoding="utf-8") for name in names))


def visible(text: str) -> str:
    """Text with its terminal escapes and changes of direction spelled out."""
    return text if text.isprintable() else plain(text.replace("\r\n", "\n"), lines=True)


def _digest(text: str) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}"


def _finalized(value: object) -> object:
    return visible(value) if isinstance(value, str) and not isinstance(value, Markup) else value


def _duration(seconds: float) -> str:
    if seconds < 0.001:
        return "<1\N{NBSP}ms"
    return f"{seconds * 1000:.0f}\N{NBSP}ms" if seconds < 1 else f"{seconds:.1f}\N{NBSP}s"


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        finalize=_finalized,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals.update(version=__version__, geometry=hexagon_figure)
    environment.filters.update(
        formula=show,
        counted=counted,
        duration=_duration,
        listed=listed,
        spaced=lambda name: name.replace("_", " "),
        premises=lambda places: numbered("premise", [place + 1 for place in places]),
    )
    return environment
