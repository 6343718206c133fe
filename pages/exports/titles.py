"""What an export calls its lesson."""

from pages.common.lesson.data_choice import Sample, Upload, data_title
from pages.common.lesson.results import Results
from pages.common.locale import _
from pages.common.wording.splits import leaves_text
from sample_data import SAMPLES


def lesson_title(results: Results) -> str:
    """Plain text, which may hold the user's."""
    choice = results.lesson.data
    is_nameless = isinstance(choice.source, Upload) and not choice.source.name
    words = (
        _("Predicting {target} with {method}")
        if is_nameless
        else _("{data}: predicting {target} with {method}")
    )
    method = _(results.lesson.descriptor.title)
    return words.format(data=data_title(choice), target=results.problem.target, method=method)


def tree_title(results: Results) -> str:
    """Which tree an export holds."""
    tree, trees = results.chosen_tree, len(results.model.trees)
    size = {"leaves": leaves_text(tree.n_leaves), "depth": tree.depth}
    if results.choice is not None and tree.n_leaves != results.tree.n_leaves:
        return _("The tree on the Pruning page: {leaves}, depth {depth}.").format(**size)
    if trees > 1:
        words = _("Tree {number} of {total}: {leaves}, depth {depth}.")
        return words.format(number=results.tree_number + 1, total=trees, **size)
    return _("The finished tree: {leaves}, depth {depth}.").format(**size)


def refit_text(shown: Results, results: Results) -> str:
    """Empty unless the tree that is shown learnt from fewer features than the lesson's."""
    if shown.lesson.data == results.lesson.data:
        return ""
    features = ", ".join(feature.name for feature in shown.train.features)
    return _("It is the refit that uses only {features}.").format(features=features)


def credit_text(results: Results) -> str:
    source, made = results.lesson.data.source, _("Made with SplitLab.")
    if not isinstance(source, Sample):
        return made
    return f"{made} " + _("Source: {credit}").format(credit=_(SAMPLES[source.id].credit))
