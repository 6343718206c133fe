"""Which plane a lesson's tree is drawn on. No Streamlit."""

from engine.regions import Plane, used_features
from engine.tree import Tree
from pages.controls.study import Study
from pages.scenes.stages import Setting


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
    """Whether the tree asks about nothing but the plane's features."""
    return set(used_features(study.tree)) <= set(plane_axes(study))


def slice_of(study: Study, tree: Tree) -> Setting:
    return Setting(
        tree, study.test, study.problem.target, Plane.through(tree.data, plane_axes(study), study.test)
    )


def boundary_setting(study: Study) -> Setting:
    """The tree itself if it can be drawn or a slice is wanted; otherwise a refit on the plane."""
    if study.lesson.sliced or is_exact(study):
        return slice_of(study, study.tree)
    axes = plane_axes(study)
    kept = sorted(axes)  # in column order, which settles ties
    train, test = study.train.only(kept), study.test.only(kept)
    trees = study.lesson.entry.build(dict(study.lesson.settings), train).learn(train, {}).trees
    tree = trees[min(study.lesson.trial, len(trees) - 1)]
    plane = Plane.through(tree.data, tuple(kept.index(axis) for axis in axes), test)
    return Setting(tree, test, study.problem.target, plane, refitted=True)
