"""What the Pruning page shows. No Streamlit."""

from engine.checks import Unsuitable
from engine.evaluation.cross_validation import ValidatedPath
from engine.practice.answers import read_number
from engine.pruning.decisions import Pruning
from pages.common.lesson.plane import plane_axes, slice_of
from pages.common.lesson.playback import Playback, View
from pages.common.lesson.results import (
    CHI_SQUARED,
    DESCRIPTION_LENGTH,
    OWN,
    PESSIMISTIC,
    REDUCED_ERROR,
    Results,
)
from pages.common.locale import N_, _
from pages.pruning.decisions import decisions_scene
from pages.pruning.scene import fits_a_blackboard, pruning_scene, slider_stops

PLAYER, ALPHA, DETAIL, AT = "pruning", "pruning.alpha", "pruning.detail", "pruning.at"
LARGEST = 1e250  # an α that can still be multiplied by the leaves
_QUICK_NODES, _QUICK_CELLS = 15_000, 50_000  # grown in all the folds, and in the table
_CAVEATS = {
    OWN: N_("A lower confidence factor makes the estimates more pessimistic, and tends to prune more."),
    REDUCED_ERROR: N_("The validation set chose this tree, so its validation error is too optimistic."),
    PESSIMISTIC: N_("With a higher penalty, a leaf must put more rows right to be kept."),
    DESCRIPTION_LENGTH: N_("The shortest description is best: that of the tree, plus that of its errors."),
    CHI_SQUARED: N_("A lower significance level asks for more evidence, and prunes more."),
}


def pruning_playback(results: Results, view: View, validate: bool = True) -> Playback | None:
    """As the page opens. None if there is nothing to prune, or no rows to prune by."""
    if not results.lesson.descriptor.prunable:
        return None
    if results.pruning not in results.path_methods:
        return decisions_playback(results, view, results.decisions) if results.decisions else None
    validated = _validated(results) if validate else None
    return path_playback(results, view, slider_steps(results, view, validated), validated)


def path_playback(
    results: Results, view: View, stops: list[int], validated: ValidatedPath | None
) -> Playback:
    path, alpha, detailed = results.path, linked_number(view, ALPHA), is_detailed(results, view)
    return Playback(
        PLAYER,
        lambda: pruning_scene(slice_of(results, path.tree), path, stops, alpha, validated, detailed),
        timeline=(results.path_key, tuple(stops)),
        look=(alpha, detailed, plane_axes(results), validated and results.lesson.folds),
        start=stops.index(results.step),
    )


def decisions_playback(results: Results, view: View, pruning: Pruning) -> Playback:
    """A method's own pruning ends in the method's own tree, and stays at its end when a setting changes."""
    own, step = results.pruning == OWN, results.lesson.subtree
    if step is None:
        step = len(pruning.decisions) if own and view.get(AT) == "end" else 0
    caveat = _(_CAVEATS[results.pruning])
    return Playback(
        PLAYER,
        lambda: decisions_scene(slice_of(results, pruning.grown), pruning, caveat),
        timeline=(results.tree_key, results.pruning),
        look=(plane_axes(results), results.decisions_key),
        start=step,
    )


def slider_steps(results: Results, view: View, validated: ValidatedPath | None, extra: int = 0) -> list[int]:
    """The chosen step is always among them: it takes the place of `extra` if it has to."""
    path, alpha = results.path, linked_number(view, ALPHA)
    also = [results.pruned_by(results.pruning).step]
    also += [] if alpha is None else [path.step(alpha)]
    also += [validated.minimum, validated.one_standard_error] if validated else []
    stops = slider_stops(path, min(extra, len(path) - 1), *also)
    return stops if results.step in stops else slider_stops(path, results.step, *also)


def linked_number(view: View, key: str) -> float | None:
    """A number of at least 0 that was typed on the page, or came in a link."""
    number = read_number(view.get(key, ""))
    return min(float(number.value), LARGEST) if number and number.value >= 0 else None


def is_detailed(results: Results, view: View) -> bool:
    return fits_a_blackboard(results.path) or view.get(DETAIL) == "1"


def is_quick_to_validate(results: Results) -> bool:
    nodes = sum(len(tree.grown.is_leaf) for tree in results.model.trees)
    return nodes * len(results.folds) <= _QUICK_NODES and results.train.values.size <= _QUICK_CELLS


def _validated(results: Results) -> ValidatedPath | None:
    try:
        return results.validated() if len(results.path) > 1 and is_quick_to_validate(results) else None
    except Unsuitable:
        return None
