"""A download that is made only when it is asked for.

The browser fetches it from a route of ours. Streamlit's own button loses its file when other visitors are
active, and drops the keyboard's focus while it waits.
"""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from weakref import WeakValueDictionary

import streamlit as st

from pages.common.locale import _, language
from pages.common.wording.numbers import decimals

ROUTE = "splitlab-download"

_HTML, _SCRIPT = (Path(__file__).with_suffix(kind).read_text(encoding="utf-8") for kind in (".html", ".js"))
_SAVING = (Path(__file__).parents[1] / "figures" / "files.js").read_text(encoding="utf-8")


@dataclass
class Offer:
    make: Callable[[], bytes | str]
    language: str = "en"
    decimals: int | None = None
    token: str = field(default_factory=secrets.token_urlsafe)  # only its visitor's page knows it
    progress: Callable[[], float] | None = None

    def content(self) -> bytes | str:
        language.set(self.language)
        decimals.set(self.decimals)
        return self.make()


OFFERS: WeakValueDictionary[str, Offer] = WeakValueDictionary()  # by token; each goes with its visit


def download(
    label: str,
    make: Callable[[], bytes | str],
    file_name: str,
    mime: str,
    progress: Callable[[], float] | None = None,
) -> None:
    """`make` runs later, in another thread, so it must not touch Streamlit.

    For "image/png" it gives an SVG, which the browser draws: the server may have no fonts.
    For a slow file, `progress` gives the share that is made, which the button shows while it waits.
    """
    key = "download_" + "".join(filter(str.isalnum, label + file_name))
    # The token outlives a rerun, so a click in the middle of one still finds its file.
    offer = _own_offers().setdefault(key, Offer(make))
    offer.make, offer.language, OFFERS[offer.token] = make, language.get(), offer
    offer.decimals, offer.progress = decimals.get(), progress
    data = {
        "label": label,
        "address": f"{ROUTE}/{offer.token}",
        "name": file_name,
        "type": mime,
        "reports": progress is not None,
        "failure": _("The file could not be made. Try again."),
    }
    button = st.components.v2.component("download", html=_HTML, js=_SAVING + _SCRIPT, isolate_styles=False)
    button(key=key, data=data, width="content")


def withdraw_downloads() -> None:
    """Once a run: let go of what the buttons that have left the screen would have made."""
    offers = _own_offers()
    for key in offers.keys() - st.session_state.keys():
        del offers[key]


def _own_offers() -> dict[str, Offer]:
    return st.session_state.setdefault("offers", {})
