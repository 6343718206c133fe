"""The language of the interface. It is held per thread, since one server speaks to many people."""

import gettext
import io
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

LANGUAGES = {"en": "English", "es": "Español"}

language: ContextVar[str] = ContextVar("language", default="en")


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """For a caller that shares its thread, as a notebook's views do."""
    if code not in LANGUAGES:
        raise ValueError(f"lang must be one of {', '.join(map(repr, LANGUAGES))}, not {code!r}")
    before = language.set(code)
    try:
        yield
    finally:
        language.reset(before)


@cache
def _translations(code: str) -> gettext.NullTranslations:
    """Compiled in memory, so that a clone needs no build step."""
    if code == "en":
        return gettext.NullTranslations()
    compiled = io.BytesIO()
    with (Path(__file__).parent / code / "messages.po").open("rb") as catalogue:
        write_mo(compiled, read_po(catalogue))
    return gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))


def _(message: str) -> str:
    return _translations(language.get()).gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _translations(language.get()).ngettext(singular, plural, count)


def N_(message: str) -> str:
    """Mark a message in a table of constants; `_` translates it where it is shown."""
    return message
