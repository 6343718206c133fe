"""The choice of a measure of impurity, on pages that fit no model."""

from collections.abc import Sequence

import streamlit as st

from engine.impurity import CRITERIA, Criterion
from pages.common.controls import view
from pages.common.locale import _
from pages.common.wording.impurity import MEASURES, measure_names


def pick_measure(key: str, measures: Sequence[str] = MEASURES) -> Criterion:
    names = measure_names(measures)
    return CRITERIA[
        view.pick(
            st.segmented_control,
            _("Impurity measure"),
            key,
            names,
            required=True,
            label_visibility="collapsed",
        )
    ]
