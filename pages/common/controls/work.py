"""The user's work on a page: drafts, answers and progress. The browser's tab keeps it; no link does."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from typing import Any

import streamlit as st

from pages.common.controls import state

TYPED = "typed_"  # starts the key of a text box, by which the browser finds what is not yet submitted
_MOST_ENTRIES = 2000
_TOUCHED = "texts_touched"


def digest(*parts: object) -> str:
    """The same for equal values in any process, which `hash` is not."""

    def plain(value: Any) -> Any:
        if is_dataclass(value):
            return [type(value).__name__, *(getattr(value, field.name) for field in fields(value))]
        if isinstance(value, set | frozenset):
            return sorted(map(digest, value))
        if isinstance(value, bytes):
            return hashlib.sha1(value, usedforsecurity=False).hexdigest()
        return value.tolist() if hasattr(value, "tolist") else str(value)

    return hashlib.sha256(json.dumps(parts, default=plain).encode()).hexdigest()[:16]


def get(key: str, default: Any = None) -> Any:
    return state.visit().work.get(key, default)


def put(key: str, value: Any) -> None:
    """Kept as JSON, so a tuple comes back as a list. None removes the entry."""
    work = state.visit().work
    work.pop(key, None)
    if value is not None:
        work[key] = json.loads(json.dumps(value))
    if len(work) > _MOST_ENTRIES:
        del work[next(iter(work))]


def control(widget: Callable[..., Any], label: str, *, key: str, default: Any = None, **options: Any) -> Any:
    """A select box, radio, multiselect or toggle whose value is kept under `key`."""
    value = get(key, default)
    if "options" in options:
        offered = list(options["options"])
        if isinstance(value, list):
            value = [option for option in value if option in offered]
        elif value not in offered:
            value = default
    state.control(widget, label, key=key, value=value, on_change=lambda new: put(key, new), **options)
    return value


def text(widget: Callable[..., Any], label: str, *, key: str, default: str = "", **options: Any) -> str:
    """A text input or area, in a form or not, that keeps its text even before it is submitted."""
    box = text_key(key)
    value = _shown()[box] = typed(key, default)
    if st.session_state.get(box) in (None, value):
        widget(label, value, key=box, **options)
    else:
        st.session_state[box] = value
        widget(label, key=box, **options)
    return value


def text_key(key: str) -> str:
    """Where the text of `key` is in the store."""
    return TYPED + digest(key)


def typed(key: str, default: str = "") -> str:
    """The text of a box, also from within a callback."""
    box = text_key(key)
    sent = st.session_state.get(box, _shown().get(box))
    touched = st.session_state.get(_TOUCHED, {box})
    if box in _shown() and sent != _shown()[box] and box in touched:
        put(box, sent)
        _shown()[box] = sent
    touched.discard(box)
    return kept if isinstance(kept := get(box), str) else default


def note_touched(keys: set[str]) -> None:
    """Any other box may go on reporting a text that the app has replaced, as one in a closed popover does."""
    st.session_state.setdefault(_TOUCHED, set()).update(key for key in keys if key.startswith(TYPED))


def retype(key: str, new: str | None) -> None:
    typed(key)
    put(box := text_key(key), new)
    state.visit().retyped[box] = state.visit().retyped.get(box, 0) + 1


def _shown() -> dict[str, Any]:
    """What each box held when it was last drawn. A form allows no callback, so a change is found by this."""
    return st.session_state.setdefault("texts_shown", {})
