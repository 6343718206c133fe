"""A case's way through a model, in words."""

from engine.dataset import Dataset
from engine.explain.decision_path import PathNode, Prediction, RoutingRule, UnknownValue, branch_taken
from engine.model import Vote, Voter
from engine.tree import Tree
from pages.common.lesson.case import Case
from pages.common.locale import N_, _
from pages.common.wording.numbers import count, decimal, percent
from pages.common.wording.splits import condition_text, node_label, prediction_text, rows_text, rule_text

_UNKNOWN_VALUES = {
    UnknownValue.MISSING: N_("{node} asks about {feature}, which is missing."),
    UnknownValue.UNSEEN: N_("{node} asks about {feature}, and no training row has the value “{value}”."),
    UnknownValue.ABSENT: N_(
        "{node} asks about {feature}, and no training row came here with the value “{value}”."
    ),
}
_ROUTING_RULES = {
    RoutingRule.ANSWER: N_(
        "{node} asks about {feature}. This case has {value}, so it takes the branch {branch}."
    ),
    RoutingRule.MISSING_BRANCH: N_("The tree has a branch for that: {branch}."),
    RoutingRule.SURROGATE: N_("A surrogate split answers instead: {surrogate} leads to the branch {branch}."),
    RoutingRule.LARGEST: N_("The case follows the branch that took most rows: {branch}."),
    RoutingRule.FIRST_OF_LARGEST: N_(
        "The largest branches took equally many rows, so the case follows the first: {branch}."
    ),
    RoutingRule.SHARED: N_("The case goes down every branch, in the same shares as the training rows."),
    RoutingRule.STAYS: N_(
        "Nothing else picks a branch, so the case stops here and this node predicts {prediction}."
    ),
}
ROUTING_NAMES = {
    RoutingRule.MISSING_BRANCH: N_("branch for missing values"),
    RoutingRule.SURROGATE: N_("by a surrogate"),
    RoutingRule.LARGEST: N_("largest branch"),
    RoutingRule.FIRST_OF_LARGEST: N_("first of the largest branches"),
    RoutingRule.SHARED: N_("shared out"),
}
_VOTERS = {
    Voter.TREE: N_("Tree {number}"),
    Voter.RULE: N_("Rule {number}"),
    Voter.RULE_SET: N_("Rule set {number}"),
    Voter.DEFAULT: N_("Default class"),
}
_VOTES = {
    Voter.TREE: N_("{voter} votes for {label}. Its vote weighs {strength}, the probability that it gives."),
    Voter.RULE: N_(
        "{voter} matches this case and votes for {label}. Its vote weighs {strength}, its confidence."
    ),
    Voter.RULE_SET: N_(
        "{voter} votes for {label}. Its vote weighs {strength}, the probability that it gives."
    ),
    Voter.DEFAULT: N_("No rule matches this case, so it gets the default class, {label}."),
}
_BY_ALPHA = N_("{voter} votes for {label}. Its vote weighs α = {strength}, the same for every case.")


def question_text(tree: Tree, step: PathNode, case: Case) -> str:
    """What happens to the case at an inner node."""
    routing = tree.nodes[step.node].routing
    assert routing
    data, feature = tree.data, routing.split.feature
    words = {
        "node": node_label(tree, step.node),
        "feature": data.features[feature].name,
        "value": case.texts[feature],
    }
    words["prediction"] = prediction_text(data, tree.predictions[step.node])
    if step.children:
        words["branch"] = condition_text(data, tree.condition(step.children[0][0]))
    if step.surrogate:
        split = step.surrogate.split
        words["surrogate"] = condition_text(data, split.condition(branch_taken(split, case.values)))
    sentences = [_(_UNKNOWN_VALUES[step.unknown])] if step.unknown else []
    return " ".join([*sentences, _(_ROUTING_RULES[step.routing_rule])]).format(**words)


def surrogate_text(data: Dataset, step: PathNode, case: Case) -> str:
    surrogate = step.surrogate
    assert surrogate
    return _(
        "A surrogate is a split on another feature that copies this node's own. This one sends {agreeing} of "
        "{known} training rows the same way, and the case has {feature} = {value}."
    ).format(
        agreeing=count(surrogate.agreeing),
        known=count(surrogate.known),
        feature=data.features[surrogate.split.feature].name,
        value=case.texts[surrogate.split.feature],
    )


def end_text(tree: Tree, step: PathNode, case: Case, decision: float) -> str:
    if step.routing_rule is not RoutingRule.LEAF:
        return question_text(tree, step, case)
    if step.share < 1:
        sentence = _("{share} of the case reaches a leaf with {rows}, which predicts {prediction}.")
    elif step.node:
        sentence = _("The case reaches a leaf with {rows}, so the prediction is {prediction}.")
    else:
        sentence = _("This tree is a single leaf and asks nothing, so it always predicts {prediction}.")
    return sentence.format(
        share=percent(step.share),
        rows=rows_text(tree.nodes[step.node].n),
        prediction=prediction_text(tree.data, decision),
    )


def rule_sentence(tree: Tree, node: int, decision: float) -> str:
    sentence = _("If {conditions}, then predict {prediction}.") if node else _("Always predict {prediction}.")
    return sentence.format(
        conditions=rule_text(tree, node, 12), prediction=prediction_text(tree.data, decision)
    )


def answer_text(data: Dataset, answer: Prediction) -> str:
    prediction = prediction_text(data, answer.decision)
    if data.regression:
        return _("Prediction: {prediction}.").format(prediction=prediction)
    return _("Prediction: {prediction}, with probability {probability}.").format(
        prediction=prediction, probability=decimal(answer.probabilities[int(answer.decision)])
    )


def voter_name(vote: Vote) -> str:
    return _(_VOTERS[vote.voter]).format(number=vote.number + 1)


def vote_text(data: Dataset, vote: Vote, by_alpha: bool = False) -> str:
    return _(_BY_ALPHA if by_alpha else _VOTES[vote.voter]).format(
        voter=voter_name(vote), label=data.classes[vote.label], strength=decimal(vote.strength)
    )
