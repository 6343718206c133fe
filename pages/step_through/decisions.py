"""The student's own decisions: making them, undoing them, and seeing how they fared."""

import streamlit as st

from engine.practice.decisions import Contest, Decisions, decide, outcome_step, without
from engine.splits import Path, Split
from pages.common.controls import state
from pages.common.controls.static import show_html
from pages.common.figures import markup
from pages.common.figures.tree import TreeView, static_tree
from pages.common.lesson.results import Results
from pages.common.locale import _
from pages.common.wording.numbers import decimal
from pages.step_through.contest import contest_outcome
from pages.step_through.display import greedy

_DECIDED = "decided_at"


def take(results: Results, node: int, split: Split | None) -> None:
    """None stops at the node."""
    tree = results.replay.tree
    _change(results, decide(state.lesson().imposed, tree, node, split), tree.path(node))


def undo(results: Results, node: int) -> None:
    """Undoing the latest decision also brings back those that it replaced."""
    path, imposed = results.replay.tree.path(node), state.lesson().imposed
    if imposed and imposed[-1][0] == path:
        state.undo_decision()
        st.session_state[_DECIDED] = path
    else:
        _change(results, without(imposed, path), path)


def _change(results: Results, decisions: Decisions, path: Path) -> None:
    lesson = state.lesson()
    if (lesson.data, lesson.method) != (results.lesson.data, results.lesson.method):
        return  # the click was on a tree that has gone
    if decisions != lesson.imposed:
        state.change(lesson.with_imposed(decisions))
    st.session_state[_DECIDED] = path


def follow_decision(results: Results, player: str) -> None:
    """Move the player to the node just decided. Its step is known only once the tree has grown again."""
    if (path := st.session_state.pop(_DECIDED, None)) is not None:
        state.set_step(player, outcome_step(results.replay, path))


def show_contest(results: Results, contest: Contest) -> None:
    sides = (contest.own, contest.greedy)
    error = _("Mean squared error") if results.train.regression else _("Misclassified rows")
    figures: dict[str, list[float | None]] = {
        _("Number of leaves"): [side.leaves for side in sides],
        _("Depth of the tree"): [side.depth for side in sides],
        _("{error}, training set").format(error=error): [side.training_error for side in sides],
        _("{error}, test set").format(error=error): [side.test_error for side in sides],
    }
    rows = [
        markup.row([name, decimal(own), decimal(other)], 1)
        for name, (own, other) in figures.items()
        if own is not None and other is not None
    ]
    names = [_("Your tree"), _("The greedy tree")]
    why = _("The greedy tree takes the best split at each node, and never looks ahead.")
    show_html([markup.text(f"{why} {contest_outcome(contest)}"), *markup.table(["", *names], rows, 1)])
    for column, name, side in zip(st.columns(2), names, (results, greedy(results)), strict=True):
        with column:
            show_html([markup.text(name), *static_tree(TreeView(side.tree))])
    st.button(_("Undo all my decisions"), key="to_player_undo", on_click=_change, args=(results, (), ()))
