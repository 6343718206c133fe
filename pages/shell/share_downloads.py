"""The files that "Share and download" offers. Each is made only on a click."""

from functools import partial

import streamlit as st

from engine import Given
from engine.checks import Unsuitable
from engine.methods.given.mistakes import ForeignTree, TreeMistake
from engine.model import Model
from pages.common.controls import view
from pages.common.controls.asking import model_waits
from pages.common.controls.downloads import download
from pages.common.lesson.results import Results
from pages.common.locale import _
from pages.common.methods.given import TEXT
from pages.common.methods.script import TABLE_FILE
from pages.common.wording import escaping
from pages.common.wording.phrases import phrase
from pages.exports.code import differences, script_text, table_csv
from pages.exports.figures import figures_alone, lesson_figures
from pages.exports.handout import offline_page
from pages.exports.model_answer import model_answer
from pages.exports.rules import rules_text
from pages.exports.titles import refit_text, tree_title
from pages.registry import PAGES
from pages.shell.share_figures import figure_downloads


def show_downloads(page: str, results: Results, also: tuple[str, ...]) -> None:
    if model_waits(results):
        st.info(_("The downloads need the model, which is not grown yet."))
        return
    try:
        shown = PAGES[page].shown(results, view.current())
        name = _name(shown, results)
    except TreeMistake as mistake:
        _downloads_with_no_table(results.lesson.setting(TEXT.name), mistake)
    except Unsuitable as error:
        st.info(escaping.label(phrase(error)))
    else:
        _downloads(shown, name, also)
        _code(shown)


def _name(shown: Results, results: Results) -> str:
    """Plain text."""
    sentences = [tree_title(shown), refit_text(shown, results)]
    if shown.chosen is not shown.chosen_tree:
        sentences.append(_("The rules and the code give the whole model."))
    if results.choice is not None and shown.choice is None:
        sentences.append(_("To download your pruned tree, go to the Pruning page."))
    return " ".join(filter(None, sentences))


def _downloads(results: Results, name: str, also: tuple[str, ...]) -> None:
    st.markdown(_("**Downloads.**") + " " + escaping.label(name))
    figure_downloads(*lesson_figures(results))
    solution = partial(model_answer, results)
    with st.container(horizontal=True, gap="xsmall"):
        download(_("Worked solution (PDF)"), partial(solution, "pdf"), "solution.pdf", "application/pdf")
        download(_("Worked solution (LaTeX)"), partial(solution, "tex"), "solution.tex", "application/x-tex")
        download(_("Worked solution (Markdown)"), partial(solution, "md"), "solution.md", "text/markdown")
        _rules(results.chosen)
        download(
            _("Offline page (HTML)"), lambda: offline_page(results, also=also), "lesson.html", "text/html"
        )
    st.caption(_("The offline page steps through the lesson in any browser, with no server."))


def _downloads_with_no_table(text: str, mistake: TreeMistake) -> None:
    """Of a given tree that is sound in itself, as it is drawn."""
    try:
        tree = Given(text).alone()
    except TreeMistake as own:
        st.info(escaping.label(phrase(own if isinstance(mistake, ForeignTree) else mistake)))
        return
    st.markdown(
        _("**Downloads.**") + " " + _("The worked solution and the offline page need the tree's table.")
    )
    figure_downloads(*figures_alone(tree, view.current()))
    _rules(tree)


def _rules(model: Model) -> None:
    download(_("Rules (text)"), lambda: rules_text(model), "rules.txt", "text/plain")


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
