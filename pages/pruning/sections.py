"""What the Pruning page shows below its player, on request."""

from dataclasses import replace
from functools import partial
from typing import Protocol, runtime_checkable

import pandas as pd
import streamlit as st

from engine.checks import Unsuitable
from engine.demos.early_stopping import stop_or_prune
from engine.evaluation.cross_validation import Folds
from engine.pruning.cost_complexity import Risk
from engine.pruning.scales import Scale
from engine.tree import Tree
from pages.common.controls import state, view
from pages.common.controls.asking import may_run
from pages.common.controls.downloads import download
from pages.common.controls.number_box import number_box
from pages.common.controls.page import show_tab
from pages.common.controls.static import show_chart, show_html
from pages.common.controls.suggestions import suggest_test_set
from pages.common.figures import markup
from pages.common.lesson.data_choice import DataChoice, Generated
from pages.common.lesson.lesson import MOST_FOLDS, Lesson
from pages.common.lesson.page import CLOSED
from pages.common.lesson.plane import plane_axes, slice_of
from pages.common.lesson.results import DESCRIPTION_LENGTH, ONE_PASS, Results
from pages.common.locale import _
from pages.common.wording import escaping
from pages.common.wording.numbers import how_worded
from pages.common.wording.phrases import phrase
from pages.common.wording.splits import leaves_text
from pages.pruning import contest, notes, tools
from pages.pruning.display import BOTH, MORE, PRUNING

XOR = Generated("xor", noise=0.1)
_MOST_LINES = 300
_USUAL_CP = 0.01


@runtime_checkable
class _HasCpTable(Protocol):
    def cp_table(self, tree: Tree, folds: Folds | None = None) -> pd.DataFrame: ...


def _open(section: str | None) -> None:
    view.choose(MORE, True)  # so that the row stays when its section closes
    view.choose(PRUNING.tab_key, section or CLOSED)


def pick_section(results: Results) -> str:
    labels = {each.id: f"{_(each.title)} ↓" for each in PRUNING.sections if each.offered(results)}
    if "listing" in labels and results.pruning != DESCRIPTION_LENGTH and view.get(PRUNING.tab_key) != "bits":
        del labels["bits"]  # the row has room for four
    section = view.chosen(PRUNING.tab_key, [CLOSED, *labels])
    state.control(
        st.segmented_control,
        _("More about pruning"),
        key="pruning_tab",
        value=None if section == CLOSED else section,
        on_change=_open,
        options=list(labels),
        format_func=labels.get,
        wrap=True,
        label_visibility="collapsed",
    )
    return section


def show_section(section: str, results: Results) -> None:
    try:
        for each in PRUNING.sections:
            if each.id == section:
                show_tab(PRUNING, each, results)
    except Unsuitable as error:
        st.info(escaping.label(phrase(error)))


def validation(results: Results) -> None:
    results.check_regrowable()
    if results.pruning not in results.path_methods:
        st.info(_("Cross-validation chooses an α, and this pruning method has none."))
        weakest_link = partial(replace, pruning=str(results.path_methods[0]), subtree=None)
        st.button(_("Prune by the weakest link"), on_click=state.update, args=(weakest_link,))
        return
    words, table = st.columns([2, 3], gap="medium")
    with words:
        state.control(
            st.number_input,
            _("Folds"),
            key="pruning_folds",
            value=results.lesson.folds,
            on_change=lambda folds: state.change(replace(state.lesson(), folds=folds)),
            min_value=min(2, results.lesson.folds),
            max_value=max(MOST_FOLDS, results.lesson.folds),
            width=160,
        )
        if not tools.may_validate(results, "pruning_validate_here"):
            return
        show_html(notes.validation_words(results.path, results.validated(), results.folds))
        frame = partial(notes.subtree_frame, results.path, results.validated())
        download(_("Every subtree (CSV)"), lambda: escaping.spreadsheet(frame()), "subtrees.csv", "text/csv")
    with table:
        show_html(notes.subtree_table(results.path, results.validated(), results.step))


def _load_xor() -> None:
    state.change_data(DataChoice(XOR))


def stopping(results: Results) -> None:
    show_html([markup.text(contest.stopping_idea())])
    with st.container(horizontal=True):
        if results.lesson.data.source != XOR:
            st.button(_("Try it on XOR"), type="primary", on_click=_load_xor)
        suggest_test_set("hold_out_to_compare")
        if not tools.may_validate(results, "pruning_compare"):
            return
    key = results.lesson.data, results.lesson.folds
    full_trees = results.but(Lesson(results.lesson.data, folds=results.lesson.folds))
    if not may_run(("contest", key), full_trees.validation_estimate):
        return
    outcome = results.memo.get(
        ("contest", key), lambda: stop_or_prune(results.train, results.test, results.folds)
    )
    show_html(contest.contest_words(outcome))
    setting = replace(slice_of(results, results.tree), validation=False)
    cards = results.memo.get(
        ("contest cards", key, plane_axes(results), how_worded()),
        lambda: contest.contest_cards(setting, outcome),
    )
    for number, (column, (heading, chart, words)) in enumerate(
        zip(st.columns(len(cards)), cards, strict=True)
    ):
        with column:
            show_chart(chart, key=f"contest_{number}", height=230, above=[heading], below=words)


def scales(results: Results) -> None:
    typed = view.get(BOTH)
    value = _USUAL_CP if typed is None else typed
    number_box(
        _("A value to try as both"),
        key="pruning_cp",
        value=value,
        on_change=lambda new: view.choose(BOTH, new),
        min_value=0,
        max_value=1,
        width=260,
    )
    paths = {method: results.pruned_by(method).path for method in results.path_methods}
    by_cp = [method for method, path in paths.items() if Scale.CP.fits(path)]
    alpha, by_impurity = value * Scale.CP.unit(paths[by_cp[0]]), paths[Risk.IMPURITY]
    show_html(notes.scale_words(paths[by_cp[0]], by_impurity, value))
    choices = [(Scale.CP, method, alpha) for method in by_cp]
    choices += [
        (Scale.CCP_ALPHA, Risk.IMPURITY, price) for price in (alpha, value * by_impurity.total_weight)
    ]
    for number, (column, (scale, method, price)) in enumerate(
        zip(st.columns(len(choices)), choices, strict=True)
    ):
        with column, st.container(border=True, height="stretch", vertical_alignment="distribute"):
            show_html(notes.scale_card(paths[method], scale, price, _(tools.PRUNING_METHODS[method])))
            st.button(
                _("Choose this tree"), key=f"pruning_try_{number}", on_click=tools.jump, args=(method, price)
            )


def printout(results: Results) -> None:
    listing, method, chosen = results.lesson.descriptor.listing, results.method, results.chosen_tree
    assert listing
    text = results.memo.get(("listing", results.chosen_key), lambda: listing(chosen))
    lines = text.splitlines()
    st.caption(
        _("The chosen tree ({leaves}), as the program prints it.").format(leaves=leaves_text(chosen.n_leaves))
    )
    st.code("\n".join(lines[:_MOST_LINES] + ["…"] * (len(lines) > _MOST_LINES)), language=None)
    download(_("The listing (text)"), lambda: text, "listing.txt", "text/plain")
    if isinstance(method, _HasCpTable):
        can_validate = len(results.train) > 1 and not results.lesson.imposed
        folds = results.folds if can_validate and tools.may_validate(results, "pruning_xerror") else None
        key = "cp table", results.tree_key, folds and results.lesson.folds
        table = results.memo.get(key, lambda: method.cp_table(results.tree, folds))
        show_html(notes.cp_table(table, results.pruned_by(ONE_PASS).path))
