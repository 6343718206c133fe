"""The home page: the tree worked out split by split."""

from dataclasses import replace

import streamlit as st

from engine.candidates import Plan
from engine.explain.replay import Step, nearest_cut
from pages.controls import state
from pages.controls.player import Action, play
from pages.controls.scratch import recall, remember
from pages.lesson.results import Study
from pages.locale import _
from pages.player.scene import Scene
from pages.step_through import decisions
from pages.step_through.asking import Reply, asker
from pages.step_through.candidate_table import show_candidates
from pages.step_through.deciding import candidate_on_show, with_buttons
from pages.step_through.homework import show_homework
from pages.step_through.scene import Opened, growth_scene

PLAYER = "growth"
_LONGEST_REPLY = 60
_SWITCHES_PX = 40  # the row under the player, which must be seen without scrolling


def show() -> None:
    study = state.study()
    replay, asking, contest = study.replay, study.lesson.ask, decisions.contest_of(study)
    opened = recall("opened", study.tree_key)
    reply = recall("reply", study.tree_key) if asking else None
    decisions.follow_decision(study, PLAYER)

    def scene() -> Scene:
        plain = growth_scene(replay, study.problem.target, opened, asker(replay, reply) if asking else None)
        return with_buttons(plain, replay, opened, contest, decisions.editable(study), asking)

    look = (opened, asking, reply)
    number = play(
        PLAYER,
        scene,
        timeline=study.tree_key,
        look=look,
        on_action=lambda sent: _act(study, sent),
        above=_SWITCHES_PX,
    )
    node = replay[number].node
    with st.container(horizontal=True, gap="medium"):
        candidates = st.toggle(_("All the candidates of this node") + " ↓", key="candidates")
        homework = st.toggle(_("Check my homework, or try any split") + " ↓", key="homework")
    # The containers are always there, so that each panel keeps its place as the others come and go.
    with st.container():
        if candidates:
            show_candidates(study, node, lambda *candidate: _open(study, Opened(*candidate)))
    with st.container():
        if homework:
            show_homework(study, node)
    if contest:
        with st.expander(_("Your tree against the greedy one"), expanded=True):
            decisions.show_contest(study, contest)


def _open(study: Study, opened: Opened) -> None:
    remember("opened", study.tree_key, opened)
    state.set_step(PLAYER, study.replay.find(opened.node, opened.feature, opened.candidate))


def _act(study: Study, action: Action) -> None:
    number = min(action["step"], len(study.replay) - 1)
    step = study.replay[number]
    if action.get("node", step.node) != step.node:
        return  # a second click, meant for the tree that the first one replaced
    match action["action"]:
        case "ask":
            state.change(replace(state.lesson(), ask=not study.lesson.ask))
        case "answer":
            remember("reply", study.tree_key, Reply(number, str(action["reply"])[:_LONGEST_REPLY]))
        case "stop":
            decisions.take(study, step.node, None)
        case "undo":
            decisions.undo(study, step.node)
        case "take":
            _take(study, step)
        case "open":
            _open_clicked(study, step, action)


def _take(study: Study, step: Step) -> None:
    candidate = candidate_on_show(study.replay, step, recall("opened", study.tree_key))
    if candidate is not None and (trials := study.replay.trials(step.node, step.feature)):
        decisions.take(study, step.node, trials.split(candidate))


def _open_clicked(study: Study, step: Step, action: Action) -> None:
    if step.feature >= 0 and (trials := study.replay.trials(step.node, step.feature)):
        if "x" in action and trials.plan is Plan.CUTS:
            candidate = nearest_cut(trials, action["x"])
        else:
            candidate = round(action["x"]) - 1 if "x" in action else action["candidate"]
        _open(study, Opened(step.node, step.feature, max(0, min(candidate, len(trials) - 1))))
