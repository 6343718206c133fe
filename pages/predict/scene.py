"""The Predict scene: a case goes down the tree a question at a time, or through an ensemble tree by tree."""

from functools import singledispatch
from itertools import pairwise

from markupsafe import Markup

from engine.ensembles.adaboost import AdaBoosted
from engine.explain.decision_path import PathNode, Prediction, decision_path, path_ends
from engine.model import Ensemble, Model, Vote
from engine.tree import Tree
from pages.common.figures import markup
from pages.common.lesson.case import Case
from pages.common.locale import _
from pages.common.player.scene import Panel, Scene
from pages.common.wording.splits import leaves_text, node_label, prediction_text
from pages.predict import figures, votes, wording
from pages.predict.frames import Step, member_panel, scene_of, tree_panel
from pages.predict.members import members_scene


@singledispatch
def case_scene(model: Model, case: Case) -> Scene:
    """The prediction appears in the last frame, and in no other."""
    raise NotImplementedError(type(model))


@case_scene.register
def _ensemble_scene(model: Ensemble, case: Case) -> Scene:
    if cast := model.votes(case.values):
        return _voting_scene(model, case, cast)
    return members_scene(model, case)


@case_scene.register
def _adaboost_scene(model: AdaBoosted, case: Case) -> Scene:
    return _voting_scene(model, case, model.votes(case.values), by_alpha=True)


@case_scene.register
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
            tree_panel(tree, path[: number + 1], focus, _("The case's path is in bold")),
        )

    return scene_of(len(path) + (len(ends) > 1), step)


def _voting_scene(model: Ensemble, case: Case, cast: list[Vote], by_alpha: bool = False) -> Scene:
    data, prediction = model.data, Prediction.of(model, case.values)

    def grounds(vote: Vote) -> Panel:
        title = _("{voter}: what matches this case").format(voter=wording.voter_name(vote))
        if not model.members:
            return Panel(votes.rule_html(data, vote, case), title)
        if isinstance(member := model.members[vote.number], Ensemble):
            return Panel(votes.votes_table(data, member.votes(case.values)), title)
        return member_panel(member, case.values, wording.voter_name(vote))

    def step(number: int) -> Step:
        if number < len(cast):
            so_far = cast[: number + 1]
            working = votes.totals_table(data, so_far) + votes.votes_table(data, so_far, 5)
            return (
                wording.vote_text(data, so_far[-1], by_alpha),
                Panel(working, _("The votes so far")),
                grounds(so_far[-1]),
            )
        sentence = _("The class with the most weight wins, so the prediction is {prediction}.")
        result = [
            *figures.prediction_html(data, prediction, case),
            *votes.totals_table(data, cast, prediction.decision),
            *figures.tie_html(data, prediction),
        ]
        if by_alpha:
            result += votes.adaboost_html(data, cast, prediction)
        return (
            sentence.format(prediction=prediction_text(data, prediction.decision)),
            Panel(result, _("The result")),
            Panel(votes.votes_table(data, cast), _("Who voted")),
        )

    return scene_of(len(cast) + 1, step, members=True)
