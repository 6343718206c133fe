import numpy as np
import pandas as pd
import pytest

from engine import C45, C50, ID3, Cart, Hunt, Rpart
from engine.evaluation.errors import best_first
from engine.explain.regions import Plane
from engine.explain.voting import Cells
from sample_data import generate, read_sample

METHODS = [Cart(), Rpart(minsplit=4, cp=0), Hunt(), ID3(bins=3), C45(), C50()]


def penguins(method):
    frame = read_sample("penguins").frame
    return method.fit(frame.drop(columns="species"), frame["species"])


def probes(plane, count=300):
    """Random points of the plane, and the same as encoded rows."""
    points = np.array([np.random.default_rng(n).uniform(*span, count) for n, span in enumerate(plane.box)])
    values = np.repeat(plane.fixed[:, None], count, axis=1)
    for feature, along in zip(plane.axes, points, strict=True):
        values[feature] = along if plane.data.features[feature].numeric else along.round()
    return points.T, values


def labels_at(point, boxes):
    return [
        label
        for box, label in boxes
        if all(low < x <= high for x, (low, high) in zip(point, box, strict=True))
    ]


def leaf_boxes(tree, plane):
    regions, _ = plane.regions(tree, best_first(tree), most=10_000)
    return [(box, node) for node, boxes in regions.items() if tree.is_leaf[node] for box in boxes]


@pytest.mark.parametrize("method", METHODS, ids=repr)
@pytest.mark.parametrize("axes", [(1, 3), (0, 1), (2, 0), (1,)])
def test_each_point_lies_in_one_region_which_predicts_as_the_tree_does(method, axes):
    tree = penguins(method)
    plane = Plane.through(tree.data, axes, tree.data)
    boxes = [(box, tree.predictions[node]) for box, node in leaf_boxes(tree, plane)]
    points, values = probes(plane)
    assert [labels_at(point, boxes) for point in points] == tree.decide(tree.estimate(values))[
        :, None
    ].tolist()


def test_every_leaf_has_its_rectangle_however_thin():
    frame = generate("moons", 300, 0.4, 0, 0).frame
    tree = Cart().fit(frame.iloc[:, :2], frame.iloc[:, 2])
    boxes = leaf_boxes(tree, Plane.through(tree.data, (0, 1), tree.data))
    assert sorted(node for _, node in boxes) == np.flatnonzero(tree.is_leaf).tolist()


def test_levels_apart_on_the_axis_make_two_rectangles_of_one_leaf():
    tree = Cart().fit(pd.DataFrame({"colour": ["azul", "rojo", "verde"]}), ["A", "B", "A"])
    boxes = leaf_boxes(tree, Plane.through(tree.data, (0,), tree.data))
    assert boxes == [(((-0.5, 0.5),), 1), (((1.5, 2.5),), 1), (((0.5, 1.5),), 2)]


@pytest.mark.parametrize("method", [C50(trials=5, early_stopping=False), C50(rules=True)], ids=repr)
@pytest.mark.parametrize("axes", [(1, 2), (1, 0), (3,)])
def test_the_boundary_of_a_vote_is_exact(method, axes):
    model = penguins(method)
    cells = Cells.of(model, plane := Plane.through(model.data, axes, model.data))
    boxes = list(cells.boxes(list(model.staged_answers(cells.centres()))[-1]))
    points, values = probes(plane)
    assert cells.exact
    assert [labels_at(point, boxes) for point in points] == model.decide(model.estimate(values))[
        :, None
    ].tolist()
