"""The home page: the tree worked out split by split."""

import re
from dataclasses import replace

import streamlit as st

from engine.candidates import Plan
from engine.explain.replay import Stage, Step, nearest_cut
from pages.controls import state, view, work
from pages.controls.player import Action, play
from pages.lesson.lesson import Lesson
from pages.lesson.members import member_text
from pages.lesson.results import Results
from pages.locale import _
from pages.player.scene import Scene
from pages.step_through import decisions
from pages.step_through.asking import Reply, asker
from pages.step_through.candidate_table import show_candidates
from pages.step_through.deciding import candidate_on_show, with_buttons
from pages.step_through.homework import show_homework
from pages.step_through.scene import Opened, growth_scene
from pages.step_through.welcome import with_welcome
from pages.wording import escaping

PLAYER = "growth"
_OPENED, _WELCOME = "growth.candidate", "welcome"
_LONGEST_REPLY = 60
_SWITCHES_PX = 40  # the row under the player, which must be seen without scrolling
_MEMBER_PX = 38


def show() -> None:
    results = state.results()
    replay, asking, contest = results.replay, results.lesson.ask, decisions.contest_of(results)
    decisions.follow_decision(results, PLAYER)
    opened, welcome = _opened(results), _welcomes(results)
    reply = _reply(results) if asking else None

    def scene() -> Scene:
        plain = growth_scene(replay, results.problem.target, opened, asker(replay, reply) if asking else None)
        full = with_buttons(plain, replay, opened, contest, decisions.editable(results), asking)
        return with_welcome(full, results.tree, results.question) if welcome else full

    if member := member_text(results):
        st.caption(escaping.label(member))
    number = play(
        PLAYER,
        scene,
        timeline=results.tree_key,
        look=(opened, asking, reply, welcome),
        on_action=lambda sent: _act(results, sent),
        above=_SWITCHES_PX + _MEMBER_PX * bool(member),
        veiled=welcome,
    )
    node = replay[number].node
    with st.container(horizontal=True, gap="medium", key="step_switches"):
        candidates = _switch(_("All the candidates of this node"), "candidates")
        homework = _switch(_("Check my homework, or try any split"), "homework")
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


def _switch(label: str, key: str) -> bool:
    return work.control(st.toggle, f"{label} ↓", key=key, default=False)


def _reply_key(results: Results) -> str:
    return f"reply_{work.digest(results.tree_key)}"


def _reply(results: Results) -> Reply | None:
    return Reply(*kept) if (kept := work.get(_reply_key(results))) else None


def _welcomes(results: Results) -> bool:
    """From a bare address until the first step, whatever table is picked meanwhile."""
    visit = state.visit()
    if PLAYER in visit.steps or visit.stop or results.lesson.ask:
        work.put(_WELCOME, False)
    elif work.get(_WELCOME) is None and results.lesson == Lesson():
        work.put(_WELCOME, True)
    return bool(work.get(_WELCOME))


def _opened(results: Results) -> Opened | None:
    """The candidate that the link names, for as long as the player stays on its step."""
    replay = results.replay
    step = replay[min(state.step(PLAYER), len(replay) - 1)]
    named = re.fullmatch(rf"{step.node}-{step.feature}-([0-9]{{1,9}})", view.get(_OPENED, of_table=True))
    if named and step.stage is Stage.BEST and int(named[1]) < len(replay.scored_splits(*step[1:3]) or ()):
        return Opened(step.node, step.feature, int(named[1]))
    view.forget(_OPENED)
    return None


def _open(results: Results, opened: Opened) -> None:
    view.choose(_OPENED, f"{opened.node}-{opened.feature}-{opened.candidate}", of_table=True)
    state.set_step(PLAYER, results.replay.find(opened.node, opened.feature, opened.candidate))


def _act(results: Results, action: Action) -> None:
    number = min(action["step"], len(results.replay) - 1)
    step = results.replay[number]
    if action.get("node", step.node) != step.node:
        return  # a second click, meant for the tree that the first one replaced
    match action["action"]:
        case "begin":
            state.set_step(PLAYER, 0)
        case "data" | "guide":
            state.visit().destination = action["action"]
        case "ask":
            state.change(replace(state.lesson(), ask=not results.lesson.ask))
        case "answer":
            work.put(_reply_key(results), (number, str(action["reply"])[:_LONGEST_REPLY]))
        case "stop":
            decisions.take(results, step.node, None)
        case "undo":
            decisions.undo(results, step.node)
        case "take":
            _take(results, step)
        case "open":
            _open_clicked(results, step, action)


def _take(results: Results, step: Step) -> None:
    candidate = candidate_on_show(results.replay, step, _opened(results))
    if candidate is not None and (scored_splits := results.replay.scored_splits(step.node, step.feature)):
        decisions.take(results, step.node, scored_splits.split(candidate))


def _open_clicked(results: Results, step: Step, action: Action) -> None:
    if step.feature >= 0 and (scored_splits := results.replay.scored_splits(step.node, step.feature)):
        if "x" in action and scored_splits.plan is Plan.CUTS:
            candidate = nearest_cut(scored_splits, action["x"])
        else:
            candidate = round(action["x"]) - 1 if "x" in action else action["candidate"]
        _open(results, Opened(step.node, step.feature, max(0, min(candidate, len(scored_splits) - 1))))
