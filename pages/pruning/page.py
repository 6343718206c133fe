"""Pruning: along a slider for α, or node by node. Moving the player chooses the tree."""

import streamlit as st

from engine.evaluation.cross_validation import ValidatedPath
from engine.pruning.decisions import Pruning
from engine.tree import Tree
from pages.controls import state, view
from pages.controls.player import TOOLBAR_PX, play
from pages.controls.suggestions import offer_held_out
from pages.lesson.plane import plane_axes, slice_of
from pages.lesson.results import OWN, Study
from pages.locale import _
from pages.pruning import tools
from pages.pruning.decisions import decisions_scene
from pages.pruning.scene import pruning_scene, slider_stops
from pages.pruning.sections import pick_section, show_section
from pages.wording.splits import leaves_text

PLAYER = "pruning"
_AROUND_PX = 2 * TOOLBAR_PX  # the toolbar above, and the row of sections below


def show() -> None:
    study, validated = state.study(), None
    by_alpha = study.pruning in study.path_ways
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        tools.pick_way(study)
        if by_alpha:
            tools.type_alpha(study)
            validated = tools.pick_validated(study)
        elif study.pruning == OWN:
            tools.pick_settings(study)
        offer_held_out()
    if by_alpha:
        _play_path(study, validated)
    elif study.decisions:
        _play_decisions(study, study.decisions)
    else:
        st.info(
            _(
                "Reduced-error pruning judges each branch on rows that the tree has never seen. Hold some "
                "out first."
            )
        )
    with st.container(horizontal=True, vertical_alignment="center"):
        section = pick_section(study)
        st.caption(_in_use(study), width="stretch")
    show_section(section, study)


def _play_path(study: Study, validated: ValidatedPath | None) -> None:
    path, jump = study.path, tools.last_jump(study)
    picks = (validated.minimum, validated.one_standard_error) if validated else ()
    stops = slider_stops(path, jump.step, study.step, *picks)
    play(
        PLAYER,
        lambda: pruning_scene(slice_of(study, path.tree), path, stops, jump.alpha, validated),
        timeline=(study.path_key, tuple(stops)),
        look=(jump.alpha, plane_axes(study), validated and study.lesson.folds),
        step=stops.index(study.step),
        on_move=lambda stop: tools.choose_step(stops[min(stop, len(stops) - 1)]),
        above=_AROUND_PX,
    )


def _play_decisions(study: Study, pruning: Pruning) -> None:
    """A method's own pruning ends in the method's own tree, and stays at its end when a setting changes."""
    own, last, step = study.pruning == OWN, len(pruning.decisions), study.lesson.subtree
    if step is None:
        step = last if own and view.chosen("pruning.at", ("start", "end")) == "end" else 0
    caveat = _("These held-out rows chose the tree, so its error on them is too hopeful.")
    if own:
        caveat = _("A lower confidence factor makes the estimates gloomier, and tends to prune more.")

    def move(to: int) -> None:
        finished = own and to >= last
        view.choose("pruning.at", "end" if finished else "start")
        tools.choose_step(None if finished else to)

    play(
        PLAYER,
        lambda: decisions_scene(slice_of(study, pruning.grown), pruning, caveat),
        timeline=(study.tree_key, study.pruning),
        look=plane_axes(study),
        step=step,
        on_move=move,
        above=_AROUND_PX,
    )


def _in_use(study: Study) -> str:
    chosen, trees = study.chosen, study.model.trees
    if study.choice is not None:
        sentence = _("✂ Predict and Evaluate use the tree above ({leaves}).")
    elif isinstance(chosen, Tree):
        sentence = _("Predict and Evaluate use the method's own tree ({leaves}) until you move the slider.")
    else:
        sentence = _(
            "This is tree {number} of {total}. Predict and Evaluate use the whole model until you move the "
            "slider."
        )
    return sentence.format(
        leaves=leaves_text(chosen.n_leaves), number=trees.index(study.tree) + 1, total=len(trees)
    )
