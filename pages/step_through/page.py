"""The home page: the tree worked out split by split."""

from dataclasses import replace

import streamlit as st

from engine.candidates import Plan
from engine.explain.replay import Step, nearest_cut
from pages.controls import state
from pages.controls.player import Action, play
from pages.controls.scratch import recall, remember
from pages.lesson.results import Results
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
    results = state.results()
    replay, asking, contest = results.replay, results.lesson.ask, decisions.contest_of(results)
    opened = recall("opened", results.tree_key)
    reply = recall("reply", results.tree_key) if asking else None
    decisions.follow_decision(results, PLAYER)

    def scene() -> Scene:
        plain = growth_scene(replay, results.problem.target, opened, asker(replay, reply) if asking else None)
        return with_buttons(plain, replay, opened, contest, decisions.editable(results), asking)

    look = (opened, asking, reply)
    number = play(
        PLAYER,
        scene,
        timeline=results.tree_key,
        look=look,
        on_action=lambda sent: _act(results, sent),
        above=_SWITCHES_PX,
    )
    node = replay[number].node
    with st.container(horizontal=True, gap="medium"):
        candidates = st.toggle(_("All the candidates of this node") + " ↓", key="candidates")
        homework = st.toggle(_("Check my homework, or try any split") + " ↓", key="homework")
    # The containers are always there, so that each panel keeps its place as the others come and go.
    with st.container():
        if candidates:
            show_candidates(results, node, lambda *candidate: _open(results, Opened(*candidate)))
    with st.container():
        if homework:
            show_homework(results, node)
    if contest:
        with st.expander(_("Your tree against the greedy one"), expanded=True):
            decisions.show_contest(results, contest)


def _open(results: Results, opened: Opened) -> None:
    remember("opened", results.tree_key, opened)
    state.set_step(PLAYER, results.replay.find(opened.node, opened.feature, opened.candidate))


def _act(results: Results, action: Action) -> None:
    number = min(action["step"], len(results.replay) - 1)
    step = results.replay[number]
    if action.get("node", step.node) != step.node:
        return  # a second click, meant for the tree that the first one replaced
    match action["action"]:
        case "ask":
            state.change(replace(state.lesson(), ask=not results.lesson.ask))
        case "answer":
            remember("reply", results.tree_key, Reply(number, str(action["reply"])[:_LONGEST_REPLY]))
        case "stop":
            decisions.take(results, step.node, None)
        case "undo":
            decisions.undo(results, step.node)
        case "take":
            _take(results, step)
        case "open":
            _open_clicked(results, step, action)


def _take(results: Results, step: Step) -> None:
    candidate = candidate_on_show(results.replay, step, recall("opened", results.tree_key))
    if candidate is not None and (scored_splits := results.replay.scored_splits(step.node, step.feature)):
        decisions.take(results, step.node, scored_splits.split(candidate))


def _open_clicked(results: Results, step: Step, action: Action) -> None:
    if step.feature >= 0 and (scored_splits := results.replay.scored_splits(step.node, step.feature)):
        if "x" in action and scored_splits.plan is Plan.CUTS:
            candidate = nearest_cut(scored_splits, action["x"])
        else:
            candidate = round(action["x"]) - 1 if "x" in action else action["candidate"]
        _open(results, Opened(step.node, step.feature, max(0, min(candidate, len(scored_splits) - 1))))
