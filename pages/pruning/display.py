"""What the Pruning page shows. No Streamlit."""

from dataclasses import replace
from functools import partial

from engine.checks import Unsuitable
from engine.evaluation.cross_validation import ValidatedPath
from engine.explain.regions import used_features
from engine.explain.slices import lasting_features
from engine.pruning.decisions import Pruning
from engine.pruning.scales import Scale
from pages.common.lesson.page import CLOSED, Page, Tab
from pages.common.lesson.plane import RANKED, by_default_on, plane_axes, slice_of
from pages.common.lesson.playback import Clip, Playback
from pages.common.lesson.results import (
    CHI_SQUARED,
    DESCRIPTION_LENGTH,
    OWN,
    PESSIMISTIC,
    REDUCED_ERROR,
    Results,
)
from pages.common.lesson.view import Amount, Choice, Flag, View, Whole
from pages.common.locale import N_, _
from pages.pruning.decisions import decisions_scene
from pages.pruning.scene import Showing, fits_a_blackboard, pruning_scene, slider_stops

PLAYER = "pruning"
# At most so large that it can still be multiplied by the leaves.
ALPHA = Amount("pruning.alpha", most=1e250, of_table=True, of_method=True)
SCALE = Choice("pruning.scale", [scale.name.lower() for scale in Scale])
MORE, DETAIL = Flag("pruning.more"), Flag("pruning.detail")
AT = Choice("pruning.at", ("start", "end"))
AXES = Choice("pruning.axes", ("lasting", RANKED))
BOTH = Amount("pruning.both", most=1)  # a value to try as cp and as ccp_alpha
# The counts of the description length calculator. 0 rows stands for any number.
FEATURES, CLASSES = Whole("pruning.features", 8, least=1), Whole("pruning.classes", 2, least=1)
ROWS = Whole("pruning.rows", 0, least=1)
SIZES = [
    (Whole("pruning.tests1", 1), Whole("pruning.leaves1", 2, least=1), Whole("pruning.errors1", 5)),
    (Whole("pruning.tests2", 3), Whole("pruning.leaves2", 4, least=1), Whole("pruning.errors2", 2)),
]
_CAVEATS = {
    OWN: N_("A lower confidence factor makes the estimates more pessimistic, and tends to prune more."),
    REDUCED_ERROR: N_("The validation set chose this tree, so its validation error is too optimistic."),
    PESSIMISTIC: N_("With a higher penalty, a leaf must put more rows right to be kept."),
    DESCRIPTION_LENGTH: N_("The shortest description is best: that of the tree, plus that of its errors."),
    CHI_SQUARED: N_("A lower significance level asks for more evidence, and prunes more."),
}


def pruning_playback(
    results: Results, view: View, validate: bool | None = None, extra_stop: int = 0
) -> Playback | None:
    """None if there is nothing to prune, or no rows to prune by. By default it validates if that is quick."""
    if not results.lesson.descriptor.prunable:
        return None
    if view[AXES] != RANKED:
        results = by_default_on(results, partial(_lasting, results))
    if results.pruning not in results.path_methods:
        return _decisions_playback(results, view, results.decisions) if results.decisions else None
    validated = _validated(results, validate)
    stops = slider_steps(results, view, validated, extra_stop)
    path, alpha, showing = results.path, view[ALPHA], _showing(results, view)
    return Playback(
        PLAYER,
        lambda: pruning_scene(
            slice_of(results, path.tree), path, stops, alpha, validated, showing, view.live
        ),
        timeline=(results.path_key, tuple(stops)),
        look=(alpha, showing, plane_axes(results), validated and results.lesson.folds),
        start=stops.index(results.step),
    )


def _lasting(results: Results) -> list[int]:
    """The features that pruning leaves longest, so that the plane suits each tree and holds still."""
    if results.pruning in results.path_methods:
        return results.memo.get(("lasting", results.path_key), lambda: lasting_features(results.path))
    if not (pruning := results.decisions):
        return []
    trees = pruning.after(len(pruning.decisions)), pruning.grown
    return list(dict.fromkeys(feature for tree in trees for feature in used_features(tree)))


def _decisions_playback(results: Results, view: View, pruning: Pruning) -> Playback:
    """A method's own pruning ends in the method's own tree, and stays at its end when a setting changes."""
    own, step = results.pruning == OWN, results.lesson.subtree
    if step is None:
        step = len(pruning.decisions) if own and view[AT] == "end" else 0
    caveat, more = _(_CAVEATS[results.pruning]), shows_more(view) or not view.live
    return Playback(
        PLAYER,
        lambda: decisions_scene(slice_of(results, pruning.grown), pruning, caveat, more),
        timeline=(results.tree_key, results.pruning),
        look=(plane_axes(results), results.decisions_key, more),
        start=step,
    )


def slider_steps(results: Results, view: View, validated: ValidatedPath | None, extra: int = 0) -> list[int]:
    """The chosen step is always among them: it takes the place of `extra` if it has to."""
    path, alpha = results.path, view[ALPHA]
    also = [results.pruned_by(results.pruning).step]
    also += [] if alpha is None else [path.step(alpha)]
    also += [validated.minimum, validated.one_standard_error] if validated else []
    stops = slider_stops(path, min(extra, len(path) - 1), *also)
    return stops if results.step in stops else slider_stops(path, results.step, *also)


def shows_more(view: View) -> bool:
    """A link may also ask for it by naming a section, or the arithmetic."""
    return view[MORE] or view[DETAIL] or view[PRUNING.tab_key] != CLOSED


def _showing(results: Results, view: View) -> Showing:
    if not shows_more(view):
        return Showing.PLAIN
    return Showing.ARITHMETIC if view[DETAIL] or fits_a_blackboard(results.path) else Showing.MORE


def _validated(results: Results, validate: bool | None) -> ValidatedPath | None:
    try:
        if validate is None:
            validate = len(results.path) > 1 and results.validation_estimate.is_quick
        return results.validated() if validate else None
    except Unsuitable:
        return None


def _shown(results: Results, view: View) -> Results:
    """Until it is moved, the slider may stand at another tree than the method's own."""
    if results.lesson.subtree is not None or not results.lesson.descriptor.prunable:
        return results
    at_start = results.pruning == OWN and view[AT] == "start"
    if not at_start and results.pruning not in results.path_methods:
        return results
    unmoved = results.but(replace(results.lesson, subtree=0 if at_start else results.step))
    return results if unmoved.chosen_tree.n_leaves == results.tree.n_leaves else unmoved


def _recap(results: Results) -> Clip | None:
    if not results.lesson.descriptor.prunable:
        return None
    if not results.decisions and results.pruning not in results.path_methods:
        results = results.pruned_by(results.path_methods[0])
    playback = pruning_playback(results, View(), validate=False)
    assert playback
    return playback.clip() if results.decisions else playback.clip().of_trees(len(results.path))


PRUNING = Page(
    "pruning",
    "pruning",
    N_("Pruning"),
    [Tab(display=pruning_playback, widgets="page:show", player=PLAYER, step_key=None)],
    sections=[
        Tab("validation", N_("Cross-validation"), widgets="sections:validation"),
        Tab("stopping", N_("Stop early or prune"), widgets="sections:stopping"),
        Tab("scales", N_("cp and ccp_alpha"), widgets="sections:scales"),
        Tab("bits", N_("Description length"), widgets="calculator:show_calculator"),
        Tab(
            "listing",
            N_("Listing"),
            widgets="sections:printout",
            offered=lambda results: results.lesson.descriptor.listing is not None,
        ),
    ],
    waits_for_model=False,
    shown=_shown,
    recap=_recap,
)
