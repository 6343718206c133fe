"""Words for a comparison of methods: who did best, where two trees differ, and how stable a tree is."""

from collections.abc import Mapping, Sequence

from engine.checks import Unsuitable
from engine.dataset import Dataset
from engine.evaluation.bootstrap import Refit, Stability, threshold_range
from engine.evaluation.comparison import Difference, Disagreement, Match, Score, leaders
from engine.model import Method, Model
from engine.splits import Split
from engine.tree import Tree
from pages.common.locale import N_, _
from pages.common.wording.numbers import error_text
from pages.common.wording.phrases import phrase
from pages.common.wording.splits import (
    all_of,
    condition_text,
    leaves_text,
    rows_text,
    rule_text,
    split_text,
    threshold_text,
)

_FEW_ROWS = 50

_DIFFERENCES = {
    Difference.SPLIT: N_("They divide the same rows in different ways."),
    Difference.MISSING: N_(
        "They ask the same question, but treat the rows with a missing value differently."
    ),
    Difference.STOP: N_("One splits these rows, and the other leaves them in a leaf."),
    Difference.ANSWER: N_("Both have a leaf here, but they predict differently."),
}


class NeedsClasses(Unsuitable):
    """A contender's impurity measure is one of classes, and the target is a number."""


@phrase.register
def _needs_classes(refusal: NeedsClasses) -> str:
    return _("That measure needs classes. With a numeric target, CART uses the squared error.")


def root_text(data: Dataset, split: Split | None) -> str:
    return split_text(data, split) if split else _("None: a single leaf")


def winner_text(data: Dataset, scores: Mapping[str, Score], unscored: Sequence[str] = ()) -> str:
    """`scores` are by title, and `unscored` are the titles of the methods that have none."""
    titles = list(scores)
    best, close = leaders(list(scores.values()))
    if len(best) < len(titles):
        sentence = _("Lowest cross-validated error: {names}, with {error}.")
    elif unscored:
        sentence = _("{names} have the same cross-validated error, {error}.")
    else:
        sentence = _("All have the same cross-validated error, {error}.")
    error = error_text(scores[titles[best[0]]].error, data.regression)
    sentences = [sentence.format(names=all_of(titles[k] for k in best), error=error)]
    if close:
        rivals = _("Within one standard error of that, so too close to call: {names}.")
        sentences.append(rivals.format(names=all_of(titles[k] for k in close)))
    if unscored:
        sentences.append(_("Not cross-validated, so not ranked: {names}.").format(names=all_of(unscored)))
    if len(data) < _FEW_ROWS:
        sentences.append(_("With only {rows}, luck counts for a lot.").format(rows=rows_text(len(data))))
    return " ".join(sentences)


def divergence_text(titles: Sequence[str], models: Sequence[Model], found: Match) -> str:
    """`found` compares the first trees, which are not the whole of an ensemble."""
    names, one = {"one": titles[0], "other": titles[1]}, models[0].trees[0]
    if all(isinstance(model, Tree) for model in models):
        opening = _("The trees of {one} and {other} are alike: they treat every training row the same way.")
        return _place_text(one, found, names) if found.divergence else opening.format(**names)
    whole = _("The whole models predict differently for {differing} of {rows} in the training set.").format(
        differing=len(Disagreement.of(models[0], models[1], models[0].data).differing),
        rows=rows_text(len(models[0].data)),
    )
    if found.divergence:
        return " ".join(
            [whole, _("Only their first trees are compared here."), _place_text(one, found, names)]
        )
    return " ".join([whole, _("Their first trees are alike, but a first tree is not the whole model.")])


def disagreement_text(titles: Sequence[str], found: Disagreement, on_test: bool) -> str:
    if on_test:
        sentence = _("{one} and {other} predict differently for {differing} of {rows} in the test set.")
    else:
        sentence = _("{one} and {other} predict differently for {differing} of {rows} in the training set.")
    return sentence.format(
        one=titles[0], other=titles[1], differing=len(found.differing), rows=rows_text(len(found.rows))
    )


def departure_notes(methods: Mapping[str, Method]) -> list[str]:
    """Each way of differing from a real program, after the titles of the methods that it is about."""
    titles: dict[str, list[str]] = {}
    for title, method in methods.items():
        for departure in method.departures:
            titles.setdefault(phrase(departure), []).append(title)
    return [f"{all_of(names)}: {sentence}" for sentence, names in titles.items()]


def _place_text(one: Tree, found: Match, names: Mapping[str, str]) -> str:
    assert found.divergence
    node = found.divergence.nodes[0]
    if node:
        sentence = _("{one} and {other} first differ at the node for “{rule}”, which holds {rows}.")
    else:
        sentence = _("{one} and {other} already differ at the root.")
    place = sentence.format(**names, rule=rule_text(one, node, 6), rows=rows_text(one.nodes[node].n))
    return f"{place} {_(_DIFFERENCES[found.divergence.difference])}"


def lookalike_text(data: Dataset, found: Match) -> str:
    if not found.lookalike:
        return ""
    one, other = (condition_text(data, condition) for condition in found.lookalike)
    sentence = _(
        "“{one}” and “{other}” take the same training rows, so that does not count as a difference. "
        "A new row could still tell them apart."
    )
    return sentence.format(one=one, other=other)


def sizes_text(found: Stability) -> str:
    least, most = found.sizes[0], found.sizes[-1]
    return str(most) if least == most else f"{least}–{most}"


def stability_text(data: Dataset, found: Stability, several_trees: bool = False) -> str:
    if found.original.root:
        feature = data.features[found.original.root.feature].name
        root = _("The root still asks about {feature} in {same} of {n} refits.")
        if several_trees:
            root = _("The first tree's root still asks about {feature} in {same} of {n} refits.")
    elif several_trees:
        feature, root = "", _("The first tree is still a single leaf in {same} of {n} refits.")
    else:
        feature, root = "", _("The tree is still a single leaf in {same} of {n} refits.")
    if data.regression:
        change = _("On average, a row's prediction changes by {change}.")
    else:
        change = _("On average, {change} of the training rows get a different prediction.")
    return " ".join(
        [
            root.format(feature=feature, same=found.same_root, n=len(found.refits)),
            change.format(change=error_text(found.change, data.regression)),
        ]
    )


def roots_text(data: Dataset, refits: Sequence[Refit]) -> str:
    """Of refits that start with one feature: their split, or the range of their thresholds."""
    splits = [refit.root for refit in refits if refit.root]
    if len(texts := {split_text(data, split) for split in splits}) <= 1:
        return root_text(data, refits[0].root)
    feature = splits[0].feature
    name = data.features[feature].name
    if not (ends := threshold_range(splits)):
        return _("{feature}, split in {n} ways").format(feature=name, n=len(texts))
    low, high = (threshold_text(data, feature, end) for end in ends)
    return _("{feature}, thresholds from {low} to {high}").format(feature=name, low=low, high=high)


def tree_size_text(tree: Tree) -> str:
    return _("{leaves}, depth {depth}").format(leaves=leaves_text(tree.n_leaves), depth=tree.depth)
