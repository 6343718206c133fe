"""Which plane a lesson's tree is drawn on. No Streamlit."""

from engine.explain.regions import Plane, used_features
from engine.model import Model
from engine.tree import Tree
from pages.lesson.results import Study
from pages.scenes.stages import PlaneSetting


def plane_axes(study: Study) -> tuple[int, ...]:
    """The user's, or else the most important features. Numbers make the better picture, and go across."""
    features = study.train.features
    names = [feature.name for feature in features]
    if chosen := tuple(dict.fromkeys(names.index(name) for name in study.lesson.axes if name in names)):
        return chosen[:2]
    used = used_features(study.tree)
    if len(used) > 2:
        used.sort(key=lambda j: not features[j].numeric)
    first_two = [*used, *(j for j in range(len(features)) if j not in used)][:2]
    return tuple(sorted(first_two, key=lambda j: (not features[j].numeric, j)))


def is_exact(study: Study) -> bool:
    """Whether the model asks about nothing but the plane's features."""
    axes = set(plane_axes(study))
    return all(axes.issuperset(used_features(tree)) for tree in study.model.trees)


def slice_of(study: Study, tree: Tree) -> PlaneSetting:
    return PlaneSetting(
        tree, study.test, study.problem.target, Plane.through(tree.data, plane_axes(study), study.test)
    )


def boundary_model(study: Study) -> Model:
    """The model itself if it can be drawn or a slice is wanted; otherwise a refit on the plane."""
    if study.lesson.sliced or is_exact(study):
        return study.model
    kept = sorted(plane_axes(study))  # in column order, which settles ties

    def refit() -> Model:
        train = study.train.only(kept)
        return study.lesson.entry.build(dict(study.lesson.settings), train).learn(train, {})

    return study.memo.get(("refit", study.lesson.fit, *kept), refit)


def boundary_setting(study: Study) -> PlaneSetting:
    model, axes = boundary_model(study), plane_axes(study)
    if study.lesson.sliced or is_exact(study):
        return slice_of(study, study.tree)
    tree, test = model.trees[min(study.lesson.trial, len(model.trees) - 1)], study.test.only(sorted(axes))
    plane = Plane.through(tree.data, tuple(sorted(axes).index(axis) for axis in axes), test)
    return PlaneSetting(tree, test, study.problem.target, plane, refitted=True)
