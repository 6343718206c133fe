"""Which plane a lesson's tree is drawn on. No Streamlit."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import combinations

from engine.ensembles.base import StagedEnsemble
from engine.evaluation.predictions import by_importance
from engine.explain.decision_path import asked_features
from engine.explain.regions import Plane, used_features
from engine.explain.slices import mismatches
from engine.tree import Tree
from pages.common.lesson.results import REDUCED_ERROR, Results
from pages.common.scenes.stages import PlaneSetting

_MOST_TRIED = 5  # features, of which every pair is a slice to try
RANKED = "important"  # a view's word for the most important features, in place of the page's own default axes


def plane_axes(results: Results) -> tuple[int, ...]:
    """The user's, or else the most important features. Numbers make the better picture, and go across."""
    features = results.train.features
    names = [feature.name for feature in features]
    wanted = results.names.shown(results.lesson.axes)
    if chosen := tuple(dict.fromkeys(names.index(name) for name in wanted if name in names)):
        return chosen[:2]
    used = _used_by_model(results)
    if len(used) > 2:
        used.sort(key=lambda j: not features[j].numeric)
    return _first_two(results, used)


def _first_two(results: Results, ranked: Sequence[int]) -> tuple[int, ...]:
    features = results.train.features
    first_two = [*ranked, *(j for j in range(len(features)) if j not in ranked)][:2]
    return tuple(sorted(first_two, key=lambda j: (not features[j].numeric, j)))


def by_default_on(results: Results, ranked: Callable[[], Sequence[int]]) -> Results:
    """With the first two of these features as its axes, unless the user has chosen some."""
    if results.lesson.axes:
        return results
    return results.but(replace(results.lesson, axes=axis_names(results, _first_two(results, ranked()))))


def on_closest_slice(results: Results) -> Results:
    """By default on the slice that agrees best with the model, among those of its most important features."""

    def closest() -> tuple[int, ...]:
        usual, used = plane_axes(results), _used_by_model(results)
        if len(used) <= 2:
            return usual
        through = Plane.through(results.train, usual, results.test)
        pairs = [usual, *combinations(used[:_MOST_TRIED], 2)]
        found = mismatches(results.model, [replace(through, axes=pair) for pair in pairs])
        return pairs[found.index(min(found))]

    return by_default_on(results, lambda: results.memo.get(("closest slice", results.lesson.fit), closest))


def slice_misleads(results: Results) -> bool:
    """Whether too many points would lie in a region of another class than the model gives them."""
    if results.train.regression or is_exact(results):
        return False
    plane = Plane.through(results.train, plane_axes(results), results.test)
    key = "slice misleads", results.lesson.fit, plane.axes
    return results.memo.get(key, lambda: mismatches(results.model, [plane])[0].misleads)


def _used_by_model(results: Results) -> list[int]:
    """The most important first. No one tree speaks for a forest or a booster."""
    if not isinstance(model := results.model, StagedEnsemble):
        return used_features(results.tree)

    def ranked() -> list[int]:
        asked = asked_features(model)
        return [j for j in by_importance(model.feature_importances.to_numpy())[0] if j in asked]

    return list(results.memo.get(("used", results.lesson.fit), ranked))


def axis_names(results: Results, axes: Iterable[int] | None = None) -> tuple[str, ...]:
    """As a lesson keeps them, in no language."""
    features = results.train.features
    return results.names.stable(tuple(features[j].name for j in axes or plane_axes(results)))


def is_exact(results: Results) -> bool:
    """Whether the model asks about nothing but the plane's features."""
    axes = set(plane_axes(results))
    if isinstance(results.model, StagedEnsemble):
        return axes.issuperset(_used_by_model(results))
    return all(axes.issuperset(used_features(tree)) for tree in results.model.trees)


def slice_of(results: Results, tree: Tree) -> PlaneSetting:
    plane = Plane.through(results.train, plane_axes(results), results.test)
    problem, validation = results.problem, results.lesson.pruning == REDUCED_ERROR
    ids = problem.X.index.to_numpy(), problem.X_test.index.to_numpy()
    return PlaneSetting(tree, results.test, problem.target, plane, validation=validation, ids=ids)


def can_refit(results: Results) -> bool:
    """Whether a model of the plane's features alone would be another."""
    return results.lesson.descriptor.learns and not is_exact(results)


def is_refit(results: Results) -> bool:
    return can_refit(results) and not results.lesson.sliced


def on_axes_alone(results: Results) -> Results:
    """The refit: the same method, with no features but the plane's."""
    names = axis_names(results)
    data = replace(results.lesson.data, features=tuple(sorted(names)))
    return results.but(replace(results.lesson, data=data, axes=names, imposed=()))


def boundary_results(results: Results) -> Results:
    """The lesson whose model Boundaries draws: as the method leaves it, and perhaps on the axes alone."""
    drawn = on_axes_alone(results) if is_refit(results) else results
    return drawn.but(replace(drawn.lesson, pruning=None, subtree=None))


def boundary_setting(results: Results) -> PlaneSetting:
    drawn = boundary_results(results)
    return replace(slice_of(drawn, drawn.tree), refitted=is_refit(results))


def can_look_beyond(results: Results) -> bool:
    return Plane.through(results.train, plane_axes(results), results.test).can_widen
