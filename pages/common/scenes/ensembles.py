"""How pages show a model that is more than one tree. A method registers what is particular to its own."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import singledispatch

import numpy as np

from engine.arrays import Floats
from engine.model import Ensemble, Model
from engine.splits import Condition
from engine.terms import Line
from engine.tree import Tree
from pages.common.figures.tree import TreeView, tree_picture
from pages.common.locale import _
from pages.common.player.scene import Panel
from pages.common.wording.splits import condition_text, contents_text, prediction_text


@dataclass(frozen=True, eq=False)
class MemberStep:
    """What adding one member did."""

    sentence: str
    weights: Floats | None = None  # of the training rows, as the member was given them
    working: Sequence[Line] = ()
    note: str = ""


@singledispatch
def member_step(model: Ensemble, number: int) -> MemberStep:
    return MemberStep(_("The colours show the model's answer with members 1 to {n}.").format(n=number + 1))


@singledispatch
def model_panel(model: Model, title: str) -> Panel:
    return Panel([], title)


@model_panel.register
def _tree_panel(model: Tree, title: str) -> Panel:
    picture = tree_picture(TreeView(model))
    return Panel(picture.pieces, title, picture.folded)


def if_then(conditions: str, answer: str, support: str) -> str:
    words = _("IF {conditions} THEN {answer}") if conditions else _("ALWAYS {answer}")
    return f"{words.format(conditions=conditions, answer=answer)}" + f"  ({support})" * bool(support)


def joined_conditions(model: Model, conditions: Iterable[Condition]) -> str:
    """A condition with an "or" of its own stands in brackets."""
    texts = [
        ("({})" if each.missing or len(each.levels or ()) > 1 else "{}").format(
            condition_text(model.data, each, None)
        )
        for each in conditions
    ]
    conjunction = _("AND")
    return f" {conjunction} ".join(texts)


@singledispatch
def rule_lines(model: Ensemble | Tree) -> Iterator[str]:
    """A model as IF … THEN rules. Those of an ensemble are its trees', which do not answer alone."""
    yield _("The model combines these trees, so no single rule gives its answer.")
    yield from tree_rules(model.trees)


def tree_rules(trees: Sequence[Tree], notes: Sequence[str] = ()) -> Iterator[str]:
    """Each under its number, and its note if there are any."""
    for at, tree in enumerate(trees):
        heading = _("Tree {number}").format(number=at + 1)
        yield from ("", f"{heading} ({notes[at]})" if notes else heading, *rule_lines(tree))


@rule_lines.register
def _leaf_rules(tree: Tree) -> Iterator[str]:
    for leaf in np.flatnonzero(tree.is_leaf).tolist():
        answer = prediction_text(tree.data, tree.predictions[leaf])
        yield if_then(
            joined_conditions(tree, tree.rule(leaf)),
            answer,
            contents_text(tree, leaf) if len(tree.data) else "",
        )
