"""The language of the interface. It is held per thread, since one server speaks to many people."""

import gettext
import io
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

LANGUAGES = {"en": "English", "es": "Español"}

language: ContextVar[str] = ContextVar("language", default="en")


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
