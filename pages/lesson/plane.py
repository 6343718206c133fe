"""Which plane a lesson's tree is drawn on. No Streamlit."""

from engine.explain.regions import Plane, used_features
from engine.model import Model
from engine.tree import Tree
from pages.lesson.results import Results
from pages.scenes.stages import PlaneSetting


def plane_axes(results: Results) -> tuple[int, ...]:
    """The user's, or else the most important features. Numbers make the better picture, and go across."""
    features = results.train.features
    names = [feature.name for feature in features]
    if chosen := tuple(dict.fromkeys(names.index(name) for name in results.lesson.axes if name in names)):
        return chosen[:2]
    used = used_features(results.tree)
    if len(used) > 2:
        used.sort(key=lambda j: not features[j].numeric)
    first_two = [*used, *(j for j in range(len(features)) if j not in used)][:2]
    return tuple(sorted(first_two, key=lambda j: (not features[j].numeric, j)))


def is_exact(results: Results) -> bool:
    """Whether the model asks about nothing but the plane's features."""
    axes = set(plane_axes(results))
    return all(axes.issuperset(used_features(tree)) for tree in results.model.trees)


def slice_of(results: Results, tree: Tree) -> PlaneSetting:
    return PlaneSetting(
        tree,
        results.test,
        results.problem.target,
        Plane.through(tree.data, plane_axes(results), results.test),
    )


def boundary_model(results: Results) -> Model:
    """The model itself if it can be drawn or a slice is wanted; otherwise a refit on the plane."""
    if results.lesson.sliced or is_exact(results):
        return results.model
    kept = sorted(plane_axes(results))  # in column order, which settles ties

    def refit() -> Model:
        train = results.train.only(kept)
        return results.lesson.descriptor.build(dict(results.lesson.settings), train).learn(train, {})

    return results.memo.get(("refit", results.lesson.fit, *kept), refit)


def boundary_setting(results: Results) -> PlaneSetting:
    model, axes = boundary_model(results), plane_axes(results)
    if results.lesson.sliced or is_exact(results):
        return slice_of(results, results.tree)
    tree, test = model.trees[min(results.lesson.trial, len(model.trees) - 1)], results.test.only(sorted(axes))
    plane = Plane.through(tree.data, tuple(sorted(axes).index(axis) for axis in axes), test)
    return PlaneSetting(tree, test, results.problem.target, plane, refitted=True)
