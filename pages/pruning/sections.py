"""What the Pruning page shows below its player, on request."""

from collections.abc import Callable
from dataclasses import replace
from typing import Protocol, runtime_checkable

import pandas as pd
import streamlit as st

from engine.demos.early_stopping import stop_or_prune
from engine.evaluation.cross_validation import Folds
from engine.model import Unsuitable
from engine.pruning.scales import Scale
from engine.tree import Tree
from pages.controls import state, view
from pages.controls.downloads import download
from pages.controls.static import show_chart, show_html
from pages.controls.suggestions import offer_held_out
from pages.figures import markup
from pages.lesson.data_choice import DataChoice, Generated
from pages.lesson.lesson import MOST_FOLDS
from pages.lesson.plane import plane_axes, slice_of
from pages.lesson.results import Study
from pages.locale import N_, _
from pages.pruning import notes, tools
from pages.wording import escaping
from pages.wording.phrases import phrase
from pages.wording.splits import leaves_text

XOR = Generated("xor", noise=0.1)
_CLOSED = "none"
_MOST_LINES = 300
_USUAL_CP = 0.01


@runtime_checkable
class _HasCpTable(Protocol):
    def cp_table(self, tree: Tree, folds: Folds | None = None) -> pd.DataFrame: ...


def pick_section(study: Study) -> str:
    labels = {
        key: f"{_(label)} ↓"
        for key, (label, _show) in _SECTIONS.items()
        if key != "listing" or study.lesson.entry.listing
    }
    section = view.chosen("pruning.tab", [_CLOSED, *labels])
    state.control(
        st.segmented_control,
        _("More about pruning"),
        key="pruning_tab",
        value=None if section == _CLOSED else section,
        on_change=lambda new: view.choose("pruning.tab", new or _CLOSED),
        options=list(labels),
        format_func=labels.get,
        wrap=True,
        label_visibility="collapsed",
    )
    return section


def show_section(section: str, study: Study) -> None:
    try:
        if section != _CLOSED:
            _SECTIONS[section][1](study)
    except Unsuitable as error:
        st.info(escaping.label(phrase(error)))


def _validation(study: Study) -> None:
    study.check_regrowable()
    if study.pruning not in study.path_ways:
        st.info(_("Cross-validation chooses an α, and this way of pruning has none."))
        weakest_link = study.pruned_by(study.path_ways[0]).lesson
        st.button(_("Prune by the weakest link"), on_click=state.change, args=(weakest_link,))
        return
    words, table = st.columns([2, 3], gap="medium")
    with words:
        state.control(
            st.number_input,
            _("Folds"),
            key="pruning_folds",
            value=study.lesson.folds,
            on_change=lambda folds: state.change(replace(state.lesson(), folds=folds)),
            min_value=min(2, study.lesson.folds),
            max_value=max(MOST_FOLDS, study.lesson.folds),
            width=160,
        )
        if not tools.may_validate(study, "pruning_validate_here"):
            return
        show_html(notes.validation_words(study.path, study.validated(), study.folds))
        frame = notes.subtree_frame(study.path, study.validated())
        download(_("Every subtree (CSV)"), lambda: escaping.spreadsheet(frame), "subtrees.csv", "text/csv")
    with table:
        show_html(notes.subtree_table(study.path, study.validated(), study.step))


def _load_xor() -> None:
    state.change_data(DataChoice(XOR))


def _stopping(study: Study) -> None:
    show_html([markup.text(notes.stopping_idea())])
    with st.container(horizontal=True):
        if study.lesson.data.source != XOR:
            st.button(_("Try it on XOR"), type="primary", on_click=_load_xor)
        offer_held_out("hold_out_to_compare")
        if not tools.may_validate(study, "pruning_compare"):
            return
    key = study.lesson.data, study.lesson.folds
    contest = study.memo.get(("contest", key), lambda: stop_or_prune(study.train, study.test, study.folds))
    show_html(notes.contest_words(contest))
    setting = slice_of(study, study.tree)
    cards = study.memo.get(
        ("contest cards", key, plane_axes(study), _("Leaves")), lambda: notes.contest_cards(setting, contest)
    )
    for number, (column, (heading, chart, words)) in enumerate(
        zip(st.columns(len(cards)), cards, strict=True)
    ):
        with column:
            show_html([heading])
            show_chart(chart, key=f"contest_{number}", height=230)
            show_html(words)


def _scales(study: Study) -> None:
    cp = st.number_input(
        _("A value to try as both"), 0.0, 1.0, _USUAL_CP, 0.01, "%g", key="pruning_cp", width=220
    )
    paths = {way: study.pruned_by(way).path for way in study.path_ways}
    ways = {
        scale: [way for way, path in paths.items() if scale.fits(path)]
        for scale in (Scale.CP, Scale.CCP_ALPHA)
    }
    by_cp, impurity = paths[ways[Scale.CP][0]], ways[Scale.CCP_ALPHA][-1]
    alpha = cp * Scale.CP.unit(by_cp)
    show_html(notes.scale_words(by_cp, paths[impurity], cp))
    trials = [(Scale.CP, way, alpha) for way in ways[Scale.CP]]
    trials += [
        (Scale.CCP_ALPHA, impurity, price) for price in (alpha, cp * Scale.CCP_ALPHA.unit(paths[impurity]))
    ]
    for number, (column, (scale, way, price)) in enumerate(zip(st.columns(len(trials)), trials, strict=True)):
        with column, st.container(border=True, height="stretch", vertical_alignment="distribute"):
            show_html(notes.scale_card(paths[way], scale, price, _(tools.WAYS[way])))
            st.button(
                _("Choose this tree"), key=f"pruning_try_{number}", on_click=tools.jump, args=(way, price)
            )


def _listing(study: Study) -> None:
    listing, method, chosen = study.lesson.entry.listing, study.method, study.chosen.trees[0]
    assert listing
    text = study.memo.get(("listing", study.chosen_key), lambda: listing(chosen))
    lines = text.splitlines()
    st.caption(
        _("The chosen tree ({leaves}), as the program prints it.").format(leaves=leaves_text(chosen.n_leaves))
    )
    st.code("\n".join(lines[:_MOST_LINES] + ["…"] * (len(lines) > _MOST_LINES)), language=None)
    download(_("The listing (text)"), lambda: text, "listing.txt", "text/plain")
    if isinstance(method, _HasCpTable):
        can_validate = len(study.train) > 1 and not study.lesson.imposed
        folds = study.folds if can_validate and tools.may_validate(study, "pruning_xerror") else None
        key = "cp table", study.tree_key, folds and study.lesson.folds
        show_html(notes.cp_table(study.memo.get(key, lambda: method.cp_table(study.tree, folds))))


_SECTIONS: dict[str, tuple[str, Callable[[Study], None]]] = {
    "validation": (N_("Cross-validation"), _validation),
    "stopping": (N_("Stop early or prune"), _stopping),
    "scales": (N_("cp and ccp_alpha"), _scales),
    "listing": (N_("Listing"), _listing),
}
