import numpy as np
import pytest
from sklearn import datasets

from pages.common.lesson.data_choice import DataChoice, Generated, Sample, load_problem, load_table
from sample_data import GENERATORS, generate, read_sample


def problem_of(source):
    choice = DataChoice(source)
    return load_problem(choice, load_table(choice))


@pytest.mark.parametrize(
    ("name", "shape", "target", "classes"),
    [
        ("popcorn", (7, 3), "loves_cool_as_ice", ["Yes", "No"]),
        ("tennis", (14, 4), "play", ["Yes", "No"]),
        ("tennis_numeric", (14, 4), "play", ["Yes", "No"]),
        ("loan", (10, 3), "defaulted", ["Yes", "No"]),
        ("ten_rows", (10, 1), "y", None),
        ("ten_points", (10, 1), "y", ["positive", "negative"]),
        ("doses", (4, 1), "effect", None),
        ("iris", (150, 4), "species", ["setosa", "versicolor", "virginica"]),
        ("penguins", (344, 6), "species", ["Adelie", "Chinstrap", "Gentoo"]),
        ("diabetes", (442, 10), "progression", None),
    ],
)
def test_a_sample_opens_on_its_own_question_with_every_row_training(name, shape, target, classes):
    problem = problem_of(Sample(name))
    assert (problem.X.shape, problem.target, len(problem.y_test)) == (shape, target, 0)
    assert (None if problem.regression else list(problem.y.cat.categories)) == classes


def test_the_numbers_are_those_of_scikit_learn():
    assert np.array_equal(read_sample("iris").frame.iloc[:, :4], datasets.load_iris().data)
    assert np.array_equal(
        read_sample("diabetes").frame, datasets.load_diabetes(scaled=False, as_frame=True).frame
    )


@pytest.mark.parametrize("shape", GENERATORS)
def test_a_generator_is_seeded_and_draws_its_own_test_points(shape):
    problem = problem_of(Generated(shape, size=60))
    assert len(problem.X) == len(problem.X_test) == 60
    assert problem.X.index.intersection(problem.X_test.index).empty
    assert problem.y.dtype == problem.y_test.dtype and problem.regression == (shape == "sine")
    assert not np.array_equal(problem.X, problem.X_test)
    assert problem.X.equals(problem_of(Generated(shape, size=60)).X)
    assert not problem.X.equals(problem_of(Generated(shape, size=60, seed=1)).X)


@pytest.mark.parametrize(("angle", "axis"), [(0, "x2"), (90, "x1")])
def test_the_diagonal_follows_an_axis_when_turned_to_it(angle, axis):
    points = generate("diagonal", 500, 0, 0, angle).frame
    assert points.groupby(np.sign(points[axis]))["class"].nunique().tolist() == [1, 1]


def test_xor_without_noise_is_exact():
    points = generate("xor", 200, 0, 0, 0).frame
    assert ((points.x1 * points.x2 < 0) == (points["class"] == "B")).all()
