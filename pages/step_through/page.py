"""The home page: the tree worked out split by split."""

from collections.abc import Callable
from dataclasses import replace

import streamlit as st

from engine.candidates import Plan
from engine.explain.replay import Step, nearest_cut
from pages.common.controls import state, view, work
from pages.common.controls.members import round_button
from pages.common.controls.player import Action, play
from pages.common.lesson.lesson import Lesson
from pages.common.lesson.playback import GROWTH, Playback
from pages.common.lesson.results import Results
from pages.common.locale import _
from pages.common.player.scene import Scene
from pages.common.wording import escaping
from pages.step_through import decisions
from pages.step_through.asking import Reply
from pages.step_through.candidate_table import show_candidates
from pages.step_through.deciding import candidate_on_show
from pages.step_through.display import DETAIL, OPENED, contest_of, opened_candidate
from pages.step_through.homework import show_homework
from pages.step_through.scene import Opened
from pages.step_through.welcome import with_welcome

_WELCOME, _TRYING = "welcome", "trying"
_LONGEST_REPLY = 60
_SWITCHES_PX = 40  # the row under the player, which must be seen without scrolling
_MEMBER_PX = 38


def show(results: Results, display: Callable[..., Playback]) -> None:
    replay, asking, contest = results.replay, results.lesson.ask, contest_of(results)
    decisions.follow_decision(results, GROWTH)
    if not _opened(results):  # a link names it only while the player stays on its step
        view.forget(OPENED)
    welcome, reply = _welcomes(results), _reply(results) if asking else None
    plain = display(reply=reply, trying=bool(work.get(_TRYING)))

    def scene() -> Scene:
        return with_welcome(plain.build(), results.tree, results.question) if welcome else plain.build()

    if plain.caption:
        with st.container(horizontal=True, vertical_alignment="center", key="member"):
            st.caption(escaping.label(plain.caption))
            round_button(results)
    number = play(
        replace(plain, build=scene, look=(plain.look, reply, welcome)),
        on_action=lambda sent: _act(results, sent),
        above=_SWITCHES_PX + _MEMBER_PX * bool(plain.caption),
        veiled=welcome or asking,
    )
    node = replay[number].node
    with st.container(horizontal=True, gap="medium", key="step_switches"):
        label = _("Try it yourself: choose a split, or check your homework")
        trying = work.control(st.toggle, f"{label} ↓", key=_TRYING, default=False)
        detailed = view.switch(_("More detail, and all the candidates") + " ↓", DETAIL)
    # The containers are always there, so that each panel keeps its place as the others come and go.
    with st.container():
        if trying:
            show_homework(results, node)
    with st.container():
        if detailed:
            show_candidates(results, node, lambda *candidate: _open(results, Opened(*candidate)))
    if contest:
        with st.expander(_("Your tree against the greedy one"), expanded=True):
            decisions.show_contest(results, contest)


def _reply_key(results: Results) -> str:
    return f"reply_{work.digest(results.tree_key)}"


def _reply(results: Results) -> Reply | None:
    return Reply(*kept) if (kept := work.get(_reply_key(results))) else None


def _welcomes(results: Results) -> bool:
    """From a bare address until the first step, whatever table is picked meanwhile."""
    visit = state.visit()
    if GROWTH in visit.steps or visit.stop or results.lesson.ask:
        work.put(_WELCOME, False)
    elif work.get(_WELCOME) is None and results.lesson == Lesson():
        work.put(_WELCOME, True)
    return bool(work.get(_WELCOME))


def _opened(results: Results) -> Opened | None:
    return opened_candidate(results.replay, view.current(), state.step(GROWTH))


def _open(results: Results, opened: Opened) -> None:
    view.choose(OPENED, f"{opened.node}-{opened.feature}-{opened.candidate}")
    state.set_step(GROWTH, results.replay.find(opened.node, opened.feature, opened.candidate))


def _act(results: Results, action: Action) -> None:
    number = min(action["step"], len(results.replay) - 1)
    step = results.replay[number]
    if action.get("node", step.node) != step.node:
        return  # a second click, meant for the tree that the first one replaced
    match action["action"]:
        case "begin":
            state.set_step(GROWTH, 0)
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
