"""The Predict scene: a case goes down the tree a question at a time, or collects its votes one by one."""

from itertools import pairwise

from markupsafe import Markup

from engine.explain.decision_path import Answer, Passage, RoutingRule, descend
from engine.model import Ensemble, Model, Vote
from engine.tree import Tree
from pages.figures import markup
from pages.figures.tree import TreeView, tree_picture
from pages.locale import _
from pages.player.scene import Frame, Panel, Scene
from pages.predict import figures
from pages.predict.wording import (
    Case,
    answer_text,
    leaf_text,
    passage_text,
    surrogate_text,
    vote_text,
    voter_name,
)
from pages.wording.splits import leaves_text, node_name, prediction_text

_GRID = '"working picture" minmax(0, 1fr) / minmax(0, 42fr) minmax(0, 58fr)'
_TREE_SIZE = (490, 450)
_STRETCH = 32
_MOST_VOTES_LISTED = 100


def case_scene(model: Model, case: Case) -> Scene:
    if isinstance(model, Tree):
        return _descending(model, case)
    if votes := model.votes(case.values):
        return _voting(model, case, votes)
    answer = Frame(answer_text(model.data, Answer.of(model, case.values)), _place(0, 1), _GRID, {})
    return Scene(1, lambda _step: answer, _("The case's steps"))


def _tree_panel(tree: Tree, passages: list[Passage], focus: int, title: str) -> Panel:
    trail = {child for passage in passages for child, _part in passage.onward}
    picture = tree_picture(TreeView(tree, _TREE_SIZE, focus=focus, trail=trail))
    return Panel(picture.pieces, title, picture.folded)


def _descending(tree: Tree, case: Case) -> Scene:
    """A case that ends in several leaves gets one more frame, which blends them."""
    passages, answer = descend(tree, case.values), Answer.of(tree, case.values)
    at = {passage.node: passage for passage in passages}
    ends = [passage for passage in passages if not passage.onward]
    length = len(passages) + (len(ends) > 1)
    decision = figures.decision_html(tree.data, answer, tree.loss)

    def questions(passage: Passage) -> list[Markup]:
        line = tree.lineage(passage.node)
        steps = [(at[node], [child]) for node, child in pairwise(line)]
        table = figures.questions_table(
            tree, [*steps, (passage, [child for child, _part in passage.onward])], case
        )
        return table + ([markup.hint(surrogate_text(tree.data, passage, case))] if passage.surrogate else [])

    def told(passage: Passage) -> tuple[str, Panel]:
        if passage.onward:
            return passage_text(tree, passage, case), Panel(questions(passage), _("The questions so far"))
        sentence = (
            leaf_text(tree, passage)
            if passage.routing_rule is RoutingRule.LEAF
            else passage_text(tree, passage, case)
        )
        pieces = figures.leaf_html(tree, passage.node) + (decision if len(ends) == 1 else [])
        return sentence, Panel(
            pieces, _("{node}: its rule and its rows").format(node=node_name(passage.node))
        )

    def frame(number: int) -> Frame:
        if number < len(passages):
            focus, (sentence, working) = passages[number].node, told(passages[number])
        else:
            focus = max(ends, key=lambda end: end.share).node
            sentence = _("The case ended in {leaves}, and each counts by its share. {answer}").format(
                leaves=leaves_text(len(ends)), answer=answer_text(tree.data, answer)
            )
            working = Panel(figures.blend_html(tree, ends, answer) + decision, _("The leaves together"))
        picture = _tree_panel(tree, passages[: number + 1], focus, _("The case's way is drawn in bold"))
        return Frame(sentence, _place(number, length), _GRID, {"working": working, "picture": picture})

    return Scene(length, frame, _("The case's steps"), stretch=_STRETCH)


def _voting(model: Ensemble, case: Case, votes: list[Vote]) -> Scene:
    data, answer = model.data, Answer.of(model, case.values)

    def grounds(vote: Vote) -> Panel:
        title = _("{voter}: what matches this case").format(voter=voter_name(vote))
        if not model.members:
            return Panel(figures.rule_html(data, vote, case), title)
        if isinstance(member := model.members[vote.number], Ensemble):
            return Panel(figures.votes_table(data, member.votes(case.values), _MOST_VOTES_LISTED), title)
        passages = descend(member, case.values)
        end = max((passage for passage in passages if not passage.onward), key=lambda end: end.share)
        return _tree_panel(member, passages, end.node, voter_name(vote))

    def frame(number: int) -> Frame:
        if number < len(votes):
            cast, sentence, picture = (
                votes[: number + 1],
                vote_text(data, votes[number]),
                grounds(votes[number]),
            )
            working = Panel(
                figures.tally_table(data, cast) + figures.votes_table(data, cast, 5), _("The votes so far")
            )
        else:
            sentence = _("The class with the most weight wins, so the prediction is {prediction}.").format(
                prediction=prediction_text(data, answer.decision)
            )
            result = figures.tally_table(data, votes, answer.decision) + figures.decision_html(
                data, answer, None
            )
            working = Panel(result, _("The result"))
            picture = Panel(figures.votes_table(data, votes, _MOST_VOTES_LISTED), _("Who voted"))
        return Frame(
            sentence, _place(number, len(votes) + 1), _GRID, {"working": working, "picture": picture}
        )

    return Scene(len(votes) + 1, frame, _("The case's steps"), stretch=_STRETCH)


def _place(number: int, length: int) -> str:
    return _("Step {number} of {total}").format(number=number + 1, total=length)
