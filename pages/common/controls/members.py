"""The way back from one tree of an ensemble to the round that added it."""

import streamlit as st

from pages.common.controls import view
from pages.common.lesson.members import ROUNDS_PAGE, has_rounds_page
from pages.common.lesson.results import Results
from pages.common.locale import _


def go_to_round(member: int) -> None:
    view.go_to(ROUNDS_PAGE, {f"{ROUNDS_PAGE}.member": str(member)})


def round_button(results: Results) -> None:
    """For the tree in view, if it has a round."""
    if has_rounds_page(results):
        st.button(
            _("See its round in Ensembles"),
            type="tertiary",
            icon=":material/arrow_back:",
            on_click=go_to_round,
            args=(results.tree_number,),
        )
