"""The home page: the tree worked out split by split."""

import streamlit as st

from engine.candidates import Plan
from engine.replay import nearest_cut
from pages.controls import state
from pages.controls.candidate_table import show_candidates
from pages.locale import _
from pages.player.component import Action, play
from pages.scenes.growth import Opened, growth_scene

PLAYER = "growth"


def show() -> None:
    study = state.study()
    replay = study.replay
    tree_key, opened = st.session_state.get("opened", (None, None))
    opened = opened if tree_key == study.tree_key else None

    def open_candidate(node: int, feature: int, candidate: int) -> None:
        if not replay.one_by_one:
            st.session_state["opened"] = study.tree_key, Opened(node, feature, candidate)
        state.set_step(PLAYER, replay.find(node, feature, candidate))

    def act(action: Action) -> None:
        step = replay[min(action["step"], len(replay) - 1)]
        if step.feature >= 0 and (trials := replay.trials(step.node, step.feature)):
            if "x" in action and trials.plan is Plan.CUTS:
                candidate = nearest_cut(trials, action["x"])
            else:
                candidate = round(action["x"]) - 1 if "x" in action else action["candidate"]
            open_candidate(step.node, step.feature, max(0, min(candidate, len(trials) - 1)))

    number = play(
        PLAYER,
        lambda: growth_scene(replay, study.problem.target, opened),
        timeline=study.tree_key,
        look=opened,
        on_action=act,
    )
    panel = st.expander(_("All the candidates of this node"), key="candidates", on_change="rerun")
    if panel.open:
        with panel:
            show_candidates(study, replay[number].node, open_candidate)
