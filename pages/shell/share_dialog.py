"""The sidebar's "Share and download". It computes nothing while closed, and each file only on a click."""

import streamlit as st

from engine.checks import Unsuitable
from engine.reading import DataError
from pages.common.controls import state, view
from pages.common.controls.downloads import download
from pages.common.controls.refits import is_slow_to_fit
from pages.common.formats.lesson_file import NotALesson, read_lesson_file, write_lesson_file
from pages.common.formats.links import lacks_data
from pages.common.lesson.members import chosen_replay, member_text
from pages.common.lesson.results import Results
from pages.common.locale import _, language
from pages.common.methods.script import TABLE_FILE
from pages.common.wording import escaping
from pages.common.wording.phrases import phrase
from pages.common.wording.reading import refusal_text
from pages.exports.code import differences, script_text, table_csv
from pages.exports.handout import handout
from pages.exports.pictures import tree_svg
from pages.exports.rules import rules_text
from pages.exports.solution import solution_markdown
from pages.exports.titles import lesson_title, tree_title
from pages.registry import PAGES
from pages.shell import address

_OPEN = "sharing"
_WRAPPED_LINK = 200  # characters; a longer one stays on one line


def share_button() -> None:
    st.button(
        _("Share and download"), icon=":material/share:", type="tertiary", key="share", on_click=_set_open
    )


def _set_open(is_open: bool = True) -> None:
    st.session_state[_OPEN] = is_open


def share_dialog(page: str) -> None:
    """Drawn on every run while it is open, since a player behind it may ask for one."""
    if st.session_state.get(_OPEN):
        dialog = st.dialog(_("Share and download"), width="medium", on_dismiss=lambda: _set_open(False))
        dialog(_contents)(page, language.get())


def _contents(page: str, spoken: str) -> None:
    language.set(spoken)  # a dialog also reruns on its own, in a new thread
    _link(page)
    _lesson_file(page)
    results = state.results()
    if is_slow_to_fit(results):
        st.info(_("The downloads need the model, which is not grown yet."))
        return
    try:
        shown = PAGES[page].shown(results, view.current())
        name = _name(shown, results)
    except Unsuitable as error:
        st.info(escaping.label(phrase(error)))
    else:
        _downloads(shown, name)
        _code(shown)


def _link(page: str) -> None:
    link = address.full_link(page, query := address.current_query(page))
    if not lacks_data(query):
        st.markdown(_("**A link** to this very screen. The address bar holds it too."))
    elif whole := address.link_with_table(page):
        st.markdown(_("**A link** to this screen needs your table. Whoever has the link can then read it."))
        if not st.toggle(_("Put my table in the link"), key="table_in_link"):
            return
        link = whole
    else:
        st.markdown(_("**This table is too large for a link.** Share the lesson file, which holds it."))
        return
    st.code(link, language=None, wrap_lines=len(link) < _WRAPPED_LINK)
    st.caption(_("Answers to exercises, and a file of cases to predict, stay in your browser."))


def _lesson_file(page: str) -> None:
    screen, memo = address.current_screen(page), state.results().memo
    save, reopen = st.columns(2, vertical_alignment="center")
    with save:
        st.markdown(_("**A lesson file** keeps this screen with its data."))
        label = _("Save the lesson file")
        download(label, lambda: write_lesson_file(screen, memo), "lesson.splitlab.json", "application/json")
    with reopen:
        file = st.file_uploader(_("Open a lesson file"), key="lesson_file")
    if file:
        _open(file.getvalue())


def _open(content: bytes) -> None:
    try:
        reading = read_lesson_file(content, PAGES)
    except (NotALesson, DataError) as error:
        cause = refusal_text(error) if isinstance(error, DataError) else _(error.args[0])
        st.error(escaping.label(" ".join([cause, _("Your previous data is still loaded.")])))
    else:
        address.open_lesson(reading)
        _set_open(False)
        st.rerun()


def _name(shown: Results, results: Results) -> str:
    """Plain text."""
    sentences = [tree_title(shown)]
    if shown.lesson.data != results.lesson.data:
        features = ", ".join(feature.name for feature in shown.train.features)
        sentences.append(_("It is the refit that uses only {features}.").format(features=features))
    if shown.chosen is not shown.chosen_tree:
        sentences.append(_("The rules and the code give the whole model."))
    if results.choice is not None and shown.choice is None:
        sentences.append(_("To download your pruned tree, go to the Pruning page."))
    return " ".join(sentences)


def _downloads(results: Results, name: str) -> None:
    tree, title = results.chosen_tree, lesson_title(results)
    st.markdown(_("**Downloads.**") + " " + escaping.label(name))
    with st.container(horizontal=True, gap="xsmall"):
        download(_("Tree (SVG)"), lambda: tree_svg(tree), "tree.svg", "image/svg+xml")
        download(_("Tree (PNG)"), lambda: tree_svg(tree), "tree.png", "image/png")
        download(_("Rules (text)"), lambda: rules_text(results.chosen), "rules.txt", "text/plain")
        download(
            _("Worked solution (Markdown)"),
            lambda: solution_markdown(chosen_replay(results), title, member_text(results)),
            "solution.md",
            "text/markdown",
        )
        download(_("Offline page (HTML)"), lambda: handout(results), "lesson.html", "text/html")
    st.caption(_("The offline page steps through the lesson in any browser, with no server."))


def _code(results: Results) -> None:
    if not (script := results.lesson.descriptor.script):
        st.caption(_("No usual library runs this method. For code, choose one such as CART or rpart."))
        return
    st.markdown(_("**Code** that fits a model with the same settings."))
    with st.container(horizontal=True, gap="xsmall"):
        label = _("Code for {library}").format(library=script.library)
        download(label, lambda: script_text(results), script.file_name, "text/plain")
        download(_("Its data (CSV)"), lambda: table_csv(results), TABLE_FILE, "text/csv")
    st.caption("\n".join(f"- {escaping.label(point)}" for point in differences(results)))
