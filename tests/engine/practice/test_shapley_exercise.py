"""The answers, and the usual mistakes, worked out again from the tree's counts."""

from engine.practice.questions import Mark
from engine.practice.sheet import ExerciseKind
from tests.engine.practice.test_ensemble_exercises import marks
from tests.engine.practice.test_sheet import drawn


def expected(exercise, known, by_halves=False, node=0):
    tree = exercise.tree
    here = tree.nodes[node]
    if not here.routing:
        return here.class_counts[0] / here.n
    split, children = here.routing.split, tree.children[node]
    below = [expected(exercise, known, by_halves, child) for child in children]
    if split.feature in known:
        return below[split.branches(exercise.row[[split.feature]])[0]]
    shares = [0.5 if by_halves else tree.nodes[child].n / here.n for child in children]
    return shares[0] * below[0] + shares[1] * below[1]


def test_shapley_values_of_two_features():
    for exercise in drawn(ExerciseKind.SHAPLEY):
        a, b = exercise.root, exercise.other
        assert exercise.good
        for question, known in zip(exercise.questions, [(), (b,)], strict=False):
            marks(
                question,
                {Mark.RIGHT: expected(exercise, known), Mark.EQUAL_SHARES: expected(exercise, known, True)},
            )
        for question, (own, other) in zip(exercise.questions[2:], [(a, b), (b, a)], strict=True):
            first = expected(exercise, (own,)) - expected(exercise, ())
            last = expected(exercise, (a, b)) - expected(exercise, (other,))
            wrong = {
                Mark.FIRST_ORDER_ONLY: first,
                Mark.LAST_ORDER_ONLY: last,
                Mark.ORDERS_ADDED: first + last,
            }
            marks(question, {Mark.RIGHT: (first + last) / 2} | wrong)
