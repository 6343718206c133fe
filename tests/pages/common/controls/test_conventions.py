"""Pages keep nothing in widgets, whose values a change of page or language would lose."""

import ast
from pathlib import Path

import pages

OPTION_WIDGETS = {"radio", "selectbox", "pills", "segmented_control", "multiselect", "select_slider"}


def faults(source):
    for call in (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)):
        if getattr(call.func, "attr", None) in OPTION_WIDGETS:
            yield f"line {call.lineno}: use state.control, view.pick or work.control"
        if {"persist_state", "bind"} & {keyword.arg for keyword in call.keywords}:
            yield f"line {call.lineno}: keep the value in view or work"


def test_every_widget_with_options_goes_through_a_control():
    assert list(faults("column.radio('Pick', names)"))
    found = {
        str(path): listed
        for path in Path(pages.__file__).parent.rglob("*.py")
        if (listed := list(faults(path.read_text(encoding="utf-8"))))
    }
    assert not found
