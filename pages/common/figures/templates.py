"""Whole HTML documents, from Jinja templates. Their sentences stay in Python, for the catalogue."""

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

_TEMPLATES = Environment(
    loader=PackageLoader("pages", "."),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def render(path: str, /, **values: Any) -> Markup:
    """`path` is under `pages/`. All values but Markup are escaped."""
    return Markup(_TEMPLATES.get_template(path).render(values))
