"""The student's own decisions: making them, undoing them, and seeing how they fared."""

import streamlit as st

from engine.practice.decisions import Contest, Decisions, Showing, decide, outcome_step, without
from engine.splits import Path, Split
from pages.controls import state
from pages.controls.static import show_html
from pages.figures import markup
from pages.figures.tree import static_tree
from pages.lesson.members import is_ensemble
from pages.lesson.results import Results
from pages.locale import _
from pages.step_through.contest import contest_outcome
from pages.wording.numbers import decimal

_DECIDED = "decided_at"
_TREE_SIZE = (480, 400)


def editable(results: Results) -> bool:
    """A boosted model's later trees follow from its first, and an ensemble chooses all its splits itself."""
    return results.tree_number == 0 and not is_ensemble(results.lesson)


def take(results: Results, node: int, split: Split | None) -> None:
    """None stops at the node."""
    tree = results.replay.tree
    _change(results, decide(results.lesson.imposed, tree, node, split), tree.path(node))


def undo(results: Results, node: int) -> None:
    """Undoing the latest decision also brings back those that it replaced."""
    path, imposed = results.replay.tree.path(node), results.lesson.imposed
    if imposed and imposed[-1][0] == path:
        state.undo_decision()
        st.session_state[_DECIDED] = path
    else:
        _change(results, without(imposed, path), path)


def _change(results: Results, decisions: Decisions, path: Path) -> None:
    if decisions != results.lesson.imposed:
        state.change(results.lesson.with_imposed(decisions))
    st.session_state[_DECIDED] = path


def follow_decision(results: Results, player: str) -> None:
    """Move the player to the node just decided. Its step is known only once the tree has grown again."""
    if (path := st.session_state.pop(_DECIDED, None)) is not None:
        state.set_step(player, outcome_step(results.replay, path))


def _greedy(results: Results) -> Results:
    return results.but(results.lesson.with_imposed(()))


def contest_of(results: Results) -> Contest | None:
    def build() -> Contest:
        return Contest(
            *(Showing.of(side.model, results.train, results.test) for side in (results, _greedy(results)))
        )

    return results.memo.get(("contest", results.lesson.fit), build) if results.lesson.imposed else None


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
        markup.row([name, decimal(own), decimal(greedy)], 1)
        for name, (own, greedy) in figures.items()
        if own is not None and greedy is not None
    ]
    names = [_("Your tree"), _("The greedy tree")]
    why = _("The greedy tree takes the best split at each node, and never looks ahead.")
    show_html([markup.text(f"{why} {contest_outcome(contest)}"), *markup.table(["", *names], rows, 1)])
    for column, name, side in zip(st.columns(2), names, (results, _greedy(results)), strict=True):
        with column:
            show_html([markup.text(name), *static_tree(side.tree, _TREE_SIZE)])
    st.button(_("Undo all my decisions"), on_click=_change, args=(results, (), ()))
