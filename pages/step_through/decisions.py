"""The student's own decisions: making them, undoing them, and seeing how they fared."""

import streamlit as st

from engine.practice.decisions import Contest, Decisions, Showing, decide, outcome_step, without
from engine.splits import Split
from engine.tree import Path
from pages.controls import state
from pages.controls.static import show_html
from pages.figures import markup
from pages.figures.tree import still_tree
from pages.lesson.results import Study
from pages.locale import _
from pages.step_through.contest import contest_verdict
from pages.wording.numbers import decimal

_DECIDED = "decided_at"
_TREE_SIZE = (480, 400)


def editable(study: Study) -> bool:
    """A boosted model's later trees follow from its first."""
    return study.tree is study.model.trees[0]


def take(study: Study, node: int, split: Split | None) -> None:
    """None stops at the node."""
    tree = study.replay.tree
    _change(study, decide(study.lesson.imposed, tree, node, split), tree.path(node))


def undo(study: Study, node: int) -> None:
    path = study.replay.tree.path(node)
    _change(study, without(study.lesson.imposed, path), path)


def _change(study: Study, decisions: Decisions, path: Path) -> None:
    if decisions != study.lesson.imposed:
        state.change(study.lesson.with_imposed(decisions))
    st.session_state[_DECIDED] = path


def follow_decision(study: Study, player: str) -> None:
    """Move the player to the node just decided. Its step is known only once the tree has grown again."""
    if (path := st.session_state.pop(_DECIDED, None)) is not None:
        state.set_step(player, outcome_step(study.replay, path))


def _greedy(study: Study) -> Study:
    return study.but(study.lesson.with_imposed(()))


def contest_of(study: Study) -> Contest | None:
    def build() -> Contest:
        return Contest(*(Showing.of(side.model, study.train, study.test) for side in (study, _greedy(study))))

    return study.memo.get(("contest", study.lesson.fit), build) if study.lesson.imposed else None


def show_contest(study: Study, contest: Contest) -> None:
    sides = (contest.own, contest.greedy)
    error = _("Mean squared error") if study.train.regression else _("Misclassified rows")
    figures: dict[str, list[float | None]] = {
        _("Number of leaves"): [side.leaves for side in sides],
        _("Depth of the tree"): [side.depth for side in sides],
        _("{error}, in training").format(error=error): [side.training_error for side in sides],
        _("{error}, held out").format(error=error): [side.held_out_error for side in sides],
    }
    rows = [
        markup.row([name, decimal(own), decimal(greedy)], 1)
        for name, (own, greedy) in figures.items()
        if own is not None and greedy is not None
    ]
    names = [_("Your tree"), _("The greedy tree")]
    why = _("The greedy tree takes the best split at each node, and never looks ahead.")
    show_html([markup.text(f"{why} {contest_verdict(contest)}"), *markup.table(["", *names], rows, 1)])
    for column, name, side in zip(st.columns(2), names, (study, _greedy(study)), strict=True):
        with column:
            show_html([markup.text(name), *still_tree(side.tree, _TREE_SIZE)])
    st.button(_("Undo all my decisions"), on_click=undo, args=(study, 0))
