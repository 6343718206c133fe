"""The choice of a measure of impurity, on pages that fit no model."""

import streamlit as st

from pages.common.controls import view
from pages.common.lesson.view import Choice
from pages.common.locale import _
from pages.common.wording.impurity import measure_names


def pick_measure(key: Choice) -> None:
    options = {"required": True, "label_visibility": "collapsed"}
    view.pick(st.segmented_control, _("Impurity measure"), key, measure_names([*key.ids]), **options)
