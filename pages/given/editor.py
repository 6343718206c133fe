"""The text of a given tree, beside the tree that it gives. It takes any page's place while it is needed."""

from itertools import islice

import streamlit as st

from engine import Given
from engine.evaluation.errors import mean_error
from engine.methods.given.mistakes import MOST_CHARACTERS, Fault, ForeignTree, TreeMistake
from engine.tree import Tree
from pages.common.controls import state, view, work
from pages.common.controls.static import show_html
from pages.common.figures.tree import TreeView, static_tree
from pages.common.lesson.data_choice import data_title
from pages.common.lesson.results import Results
from pages.common.locale import _
from pages.common.methods.given import TEXT, reading_notes
from pages.common.wording import escaping
from pages.common.wording.numbers import error_text, how_worded
from pages.common.wording.phrases import phrase
from pages.common.wording.splits import leaves_text
from pages.given.alone import show_alone

_EDITING = "given.editing"  # the page on which the editor was opened
_MOST_NOTES = 3
_EXAMPLE = "x1 < 2: A\nx1 >= 2\n|   x2 < 5: B\n|   x2 >= 5: A"


def edit_button(path: str | None) -> None:
    """The sidebar's part."""
    st.button(
        _("Edit the tree"),
        icon=":material/edit:",
        on_click=work.put,
        args=(_EDITING, path or ""),
        width="stretch",
    )
    try:
        notes = _notes(state.results())
    except TreeMistake:
        return
    if notes:
        st.caption(escaping.label("⚠ " + notes[0]))


def is_editing(path: str | None) -> bool:
    """Going to another page closes the editor. Its text stays."""
    if work.get(_EDITING) != (path or "") or state.lesson().descriptor.learns:
        work.put(_EDITING, None)
    return work.get(_EDITING) is not None


def _notes(results: Results) -> list[str]:
    key = "given notes", results.tree_key, how_worded()
    return results.memo.get(key, lambda: list(islice(reading_notes(results.tree), _MOST_NOTES)))


def _box(text: str) -> str:
    """A box for each text that it starts from, so that no draft hides a tree that came by link or Undo."""
    return f"given.text.{work.digest(text)}"


def _use(path: str | None, typed: str | None = None) -> None:
    lesson = state.lesson()
    if lesson.descriptor.learns:
        return
    old = lesson.setting(TEXT.name)
    text = (work.typed(_box(old), old) if typed is None else typed).encode(errors="replace").decode()
    text = text[: MOST_CHARACTERS + 1]  # enough to be refused
    work.retype(_box(old), None)
    work.retype(_box(text), None)
    work.retype(_box(""), text)  # for a return to this method
    work.put(_EDITING, path or "")
    state.change(lesson.with_setting(TEXT.name, text))


def show_editor(path: str | None) -> None:
    results = state.results()
    text = results.lesson.setting(TEXT.name)
    writing, drawing = st.columns([3, 7], gap="medium")
    with writing, st.form("given_tree", border=False):
        with st.container(key="given_text"):
            label = _("Type or paste the tree")
            work.text(st.text_area, label, key=_box(text), default=text, placeholder=_EXAMPLE, height=330)
        st.form_submit_button(_("Use this tree"), type="primary", on_click=_use, args=(path,))
        st.caption(
            _(
                "Write a line for each branch, and indent the branches under it. A leaf may end with a colon "
                "and its label. You can also paste what J48, C5.0, rpart, `export_text`, XGBoost or "
                "SplitLab prints, or a nested dictionary."
            )
        )
    with drawing:
        try:
            _show_on_table(results, results.tree)
        except TreeMistake as mistake:
            _show_mistake(results, text, mistake, path)


def _show_on_table(results: Results, tree: Tree) -> None:
    errors = [(_("Training error"), results.train), (_("Test error"), results.test)]
    facts = [
        f"{name}: {error_text(mean_error(tree, rows), rows.regression)}."
        for name, rows in errors
        if len(rows)
    ]
    sentence = _("The tree fits the table, and has {leaves}.").format(leaves=leaves_text(tree.n_leaves))
    with st.container(horizontal=True, vertical_alignment="center"):
        st.success(" ".join([sentence, *facts]))
        st.button(_("Continue") + " →", type="primary", on_click=work.put, args=(_EDITING, None))
    for note in _notes(results):
        st.warning(escaping.label(note))
    show_html(static_tree(TreeView(tree)))


def _show_mistake(results: Results, text: str, mistake: TreeMistake, path: str | None) -> None:
    """Whatever is sound in itself is drawn, also if it does not suit the table."""
    try:
        tree = results.memo.get(("alone", text), Given(text).alone)
    except TreeMistake as own:
        tree, mistake = None, own if isinstance(mistake, ForeignTree) else mistake
    if not text.strip():
        st.info(phrase(TreeMistake(Fault.NO_TREE)))
        st.button(_("Try the example"), on_click=_use, args=(path, _EXAMPLE))
    elif tree is None:
        st.error(escaping.label(phrase(mistake)))
        if mistake.line:
            st.code(_around(text, mistake.line), language=None)
    else:
        with st.container(horizontal=True, vertical_alignment="center"):
            if isinstance(mistake, ForeignTree):
                sentence = _("“{table}” has none of this tree's features, so the tree is shown on its own.")
                st.caption(escaping.label(sentence.format(table=data_title(results.lesson.data))))
            else:
                st.warning(escaping.label(phrase(mistake) + " " + _("The tree is shown without the table.")))
            st.button(_("Add its table"), on_click=view.go_to, args=("data", {}))
        for note in reading_notes(tree):
            st.warning(escaping.label(note))
        show_alone(tree)


def _around(text: str, line: int) -> str:
    """A text area has no line numbers."""
    lines = list(enumerate(text.replace("\r\n", "\n").split("\n"), start=1))[max(line - 4, 0) : line + 2]
    return "\n".join(f"{'→' if number == line else ' '} {number:>3}  {said[:200]}" for number, said in lines)
