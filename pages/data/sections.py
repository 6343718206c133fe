"""What the sections far down the page share: a choice that is under way, and a refusal in sight."""

import streamlit as st

from pages.common.controls import work
from pages.common.controls.state import change_data, results, visit
from pages.common.lesson.data_choice import DataChoice
from pages.common.wording import escaping
from pages.common.wording.reading import refusal_text

_LATEST = "data_refused_at"


def draft_key(*name: object) -> str:
    """Where a half-made choice is kept for this table, whose columns say enough and are quick to digest."""
    shown = results()
    return f"data_draft_{work.digest(name, shown.names.stable(list(shown.table.frame.columns)))}"


def attempt(section: str, choice: DataChoice) -> bool:
    taken = change_data(choice)
    st.session_state[_LATEST] = section, visit().refusal
    return taken


def repeat_refusal(section: str) -> None:
    """If the one at the top of the page came from an `attempt` of this section."""
    where, refusal = st.session_state.get(_LATEST, (None, None))
    if where == section and refusal is visit().refusal and refusal:
        st.error(escaping.label(refusal_text(refusal)))
