"""The choice among the samples, the generators and the user's own table."""

from dataclasses import replace
from typing import Any

import streamlit as st

from engine.reading import Edits
from pages.controls.data_choice import MAX_SEED, DataChoice, Generated, Sample, Source, Upload, title
from pages.controls.data_release import release_on_leaving
from pages.controls.state import change_data, control, lesson
from pages.locale import _
from sample_data import GENERATORS, SAMPLES

_OWN = "own"
_LEFT_BEHIND = "data_left_behind"


def pick_data() -> None:
    """The sidebar's part."""
    pick_source("sidebar_source")
    if lesson().data.private:
        release_on_leaving()
    source = lesson().data.source
    if isinstance(source, Generated):
        _tune(source)


def pick_source(key: str) -> None:
    choice = lesson().data
    # Looking at a sample must lose neither an upload nor the edits made to another sample.
    left_behind: dict[str, DataChoice] = st.session_state.setdefault(_LEFT_BEHIND, {})
    left_behind[_id(choice.source)] = choice
    choices = {_OWN: left_behind[_OWN]} if _OWN in left_behind else {}
    choices |= {name: DataChoice(Sample(name)) for name in SAMPLES}
    choices |= {name: DataChoice(Generated(name)) for name in GENERATORS}
    choices |= left_behind
    titles = {name: title(option) for name, option in choices.items()}
    control(
        st.selectbox,
        _("Data set"),
        key=key,
        value=_id(choice.source),
        on_change=lambda name: change_data(choices[name]),
        options=list(choices),
        format_func=titles.get,
    )


def _id(source: Source) -> str:
    match source:
        case Sample(name) | Generated(name):
            return name
        case Upload():
            return _OWN


def _tune(source: Generated) -> None:
    def setting(name: str) -> dict[str, Any]:
        def redraw(value: Any) -> None:
            # Edits name their rows by position, which means nothing among other points.
            choice = lesson().data
            change_data(replace(choice, source=replace(source, **{name: value}), edits=Edits()))

        return {"key": f"generator_{name}", "value": getattr(source, name), "on_change": redraw}

    control(st.slider, _("Points"), min_value=10, max_value=2000, step=10, **setting("size"))
    control(st.slider, _("Noise"), min_value=0.0, max_value=1.0, step=0.05, **setting("noise"))
    if GENERATORS[source.shape].rotates:
        control(
            st.slider, _("Angle"), min_value=0.0, max_value=90.0, step=5.0, format="%d°", **setting("angle")
        )
    control(st.number_input, _("Seed"), min_value=0, max_value=MAX_SEED, **setting("seed"))
