import pytest
import streamlit as st

from pages.controls import state


@pytest.mark.parametrize(("sent", "reported"), [("b", ["b"]), ("old wording", []), (["a", "old"], [])])
def test_an_option_that_is_no_longer_on_offer_changes_nothing(monkeypatch, sent, reported):
    monkeypatch.setattr(st, "session_state", {})
    changes = []

    def widget(label, key, on_change, options):
        st.session_state[key] = sent
        on_change()

    state.control(widget, "Pick", key="pick", value="a", on_change=changes.append, options=["a", "b"])
    assert changes == reported
