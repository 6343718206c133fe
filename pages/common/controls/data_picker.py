"""The choice among the samples, the generators and the user's own table."""

from dataclasses import replace
from typing import Any

import streamlit as st

from engine.reading import Edits
from pages.common.controls.state import change_data, control, lesson, visit
from pages.common.lesson.data_choice import (
    ANGLE_RANGE,
    MAX_SEED,
    NOISE_RANGE,
    POINTS_RANGE,
    DataChoice,
    Generated,
    Sample,
    data_title,
)
from pages.common.locale import _
from pages.common.visit.differences import COURSE, OWN, shelf_id
from sample_data import GENERATORS, SAMPLES


def pick_data() -> None:
    """The sidebar's part."""
    pick_source("sidebar_source")
    source = lesson().data.source
    if isinstance(source, Generated):
        _tune(source)


def pick_source(key: str) -> None:
    choice = lesson().data
    # Looking at a sample must lose neither an upload nor the edits made to another sample.
    seen = visit().shelf | {shelf_id(choice): choice}
    choices = {OWN: seen[OWN]} if OWN in seen else {}
    choices |= {name: DataChoice(Sample(name)) for name in SAMPLES}
    choices |= {name: DataChoice(Generated(name)) for name in GENERATORS}
    choices |= seen
    titles = {name: data_title(option) for name, option in choices.items()}
    if COURSE in titles:
        titles[COURSE] = _("Course: {table}").format(table=titles[COURSE])

    def pick(name: str) -> None:
        if name != shelf_id(lesson().data):
            change_data(visit().shelf.get(name, choices[name]))

    control(
        st.selectbox,
        _("Data set"),
        key=key,
        value=shelf_id(choice),
        on_change=pick,
        options=list(choices),
        format_func=titles.get,
    )


def _tune(source: Generated) -> None:
    def setting(name: str, least: float, most: float) -> dict[str, Any]:
        def redraw(value: Any) -> None:
            # Edits name rows by position, which means nothing among other points. Undo brings them back.
            choice = lesson().data
            if shelf_id(choice) == source.shape:
                change_data(replace(choice, source=replace(choice.source, **{name: value}), edits=Edits()))

        mirror = {"key": f"generator_{name}", "value": getattr(source, name), "on_change": redraw}
        return mirror | {"min_value": least, "max_value": most}

    control(st.slider, _("Points"), step=10, **setting("size", *POINTS_RANGE))
    control(st.slider, _("Noise"), step=0.05, **setting("noise", *NOISE_RANGE))
    if GENERATORS[source.shape].rotates:
        control(st.slider, _("Angle"), step=5.0, format="%d°", **setting("angle", *ANGLE_RANGE))
    control(st.number_input, _("Seed"), **setting("seed", 0, MAX_SEED))
