"""The Predict scene: a case goes down the tree a question at a time, or through an ensemble tree by tree."""

from collections.abc import Callable
from itertools import pairwise

from markupsafe import Markup

from engine.explain.decision_path import PathNode, Prediction, decision_path, path_ends, staged_decisions
from engine.model import Ensemble, Model, Vote
from engine.tree import Tree
from pages.figures import markup
from pages.figures.tree import TreeView, tree_picture
from pages.locale import _
from pages.player.scene import Frame, Panel, Scene
from pages.predict import figures, votes, wording
from pages.predict.wording import Case
from pages.wording.evaluation import model_size_text
from pages.wording.splits import leaves_text, node_label, prediction_text

_GRID = '"working picture" minmax(0, 1fr) / minmax(0, 38fr) minmax(0, 62fr)'
_TREE_SIZE = (490, 450)
_STRETCH = 32

Step = tuple[str, Panel, Panel]  # the sentence, the working and the picture


def case_scene(model: Model, case: Case) -> Scene:
    """The prediction appears in the last frame, and in no other."""
    if isinstance(model, Tree):
        return _tree_scene(model, case)
    if cast := model.votes(case.values):
        return _voting_scene(model, case, cast)
    return _ensemble_scene(model, case)


def _scene(length: int, step: Callable[[int], Step]) -> Scene:
    def frame(number: int) -> Frame:
        sentence, working, picture = step(number)
        place = _("Step {number} of {total}").format(number=number + 1, total=length)
        return Frame(sentence, place, _GRID, {"working": working, "picture": picture})

    return Scene(length, frame, _("The case's steps"), stretch=_STRETCH)


def _tree_panel(tree: Tree, path: list[PathNode], focus: int, title: str) -> Panel:
    """`path` is the part that the case has travelled. It has yet to go down any branch from there."""
    picture = tree_picture(TreeView(tree, _TREE_SIZE, focus=focus, trail={step.node for step in path[1:]}))
    return Panel(picture.pieces, title, picture.folded)


def _tree_scene(tree: Tree, case: Case) -> Scene:
    """A case that ends in several leaves gets one more frame, which averages them."""
    path, prediction = decision_path(tree, case.values), Prediction.of(tree, case.values)
    at, ends = {step.node: step for step in path}, path_ends(path)
    answer = figures.prediction_html(tree.data, prediction, case)
    decision = figures.decision_html(tree, prediction)

    def questions(step: PathNode) -> list[Markup]:
        asked = [(at[node], [child]) for node, child in pairwise(tree.lineage(step.node))]
        asked.append((step, [child for child, _part in step.children]))
        surrogate = [markup.hint(wording.surrogate_text(tree.data, step, case))] if step.surrogate else []
        return figures.questions_table(tree, asked, case) + surrogate

    def explained(step: PathNode) -> tuple[str, Panel]:
        if step.children:
            return wording.question_text(tree, step, case), Panel(questions(step), _("The questions so far"))
        alone = len(ends) == 1
        says = prediction.decision if alone else tree.predictions[step.node]
        rows = figures.leaf_html(tree, step.node, says)
        title = _("{node}: its rule and its rows").format(node=node_label(tree, step.node))
        return wording.end_text(tree, step, case, says), Panel(
            answer + rows + decision if alone else rows, title
        )

    def step(number: int) -> Step:
        if number < len(path):
            focus, (sentence, working) = path[number].node, explained(path[number])
        else:
            words = _("The case ended in {leaves}, and each counts by its share. {answer}")
            focus, sentence = (
                ends[0].node,
                words.format(
                    leaves=leaves_text(len(ends)), answer=wording.answer_text(tree.data, prediction)
                ),
            )
            average = figures.average_html(tree, ends, prediction)
            working = Panel(answer + average + decision, _("The leaves together"))
        return (
            sentence,
            working,
            _tree_panel(tree, path[: number + 1], focus, _("The case's path is in bold")),
        )

    return _scene(len(path) + (len(ends) > 1), step)


def _member_panel(tree: Tree, case: Case, title: str) -> Panel:
    path = decision_path(tree, case.values)
    return _tree_panel(tree, path, path_ends(path)[0].node, title)


def _voting_scene(model: Ensemble, case: Case, cast: list[Vote]) -> Scene:
    data, prediction = model.data, Prediction.of(model, case.values)

    def grounds(vote: Vote) -> Panel:
        title = _("{voter}: what matches this case").format(voter=wording.voter_name(vote))
        if not model.members:
            return Panel(votes.rule_html(data, vote, case), title)
        if isinstance(member := model.members[vote.number], Ensemble):
            return Panel(votes.votes_table(data, member.votes(case.values)), title)
        return _member_panel(member, case, wording.voter_name(vote))

    def step(number: int) -> Step:
        if number < len(cast):
            so_far = cast[: number + 1]
            working = votes.totals_table(data, so_far) + votes.votes_table(data, so_far, 5)
            return (
                wording.vote_text(data, so_far[-1]),
                Panel(working, _("The votes so far")),
                grounds(so_far[-1]),
            )
        sentence = _("The class with the most weight wins, so the prediction is {prediction}.")
        result = [
            *figures.prediction_html(data, prediction, case),
            *votes.totals_table(data, cast, prediction.decision),
            *figures.tie_html(data, prediction),
        ]
        return (
            sentence.format(prediction=prediction_text(data, prediction.decision)),
            Panel(result, _("The result")),
            Panel(votes.votes_table(data, cast), _("Who voted")),
        )

    return _scene(len(cast) + 1, step)


def _ensemble_scene(model: Ensemble, case: Case) -> Scene:
    """For any way of combining trees. Each tree answers in its own terms, which may be a residual."""
    trees, prediction = model.trees, Prediction.of(model, case.values)
    outputs = [prediction_text(tree.data, Prediction.of(tree, case.values).decision) for tree in trees]
    staged = {
        k: prediction_text(model.data, each) for k, each in staged_decisions(model, case.values).items()
    }

    def step(number: int) -> Step:
        table = Panel(votes.trees_table(outputs[: number + 1], staged), _("The trees so far"))
        if number < len(trees):
            name = _("Tree {number}").format(number=number + 1)
            sentence = _("{tree} gives {output} for this case.").format(tree=name, output=outputs[number])
            return sentence, table, _member_panel(trees[number], case, name)
        sentence = _("The model combines what its trees give. {answer}")
        result = [
            *figures.prediction_html(model.data, prediction, case),
            *figures.probabilities_table(model.data, prediction),
            *figures.tie_html(model.data, prediction),
            markup.aside(_("The model: {size}.").format(size=model_size_text(model))),
        ]
        return (
            sentence.format(answer=wording.answer_text(model.data, prediction)),
            Panel(result, _("The result")),
            table,
        )

    return _scene(len(trees) + 1, step)
