"""Which columns are guessed to be the target, an identifier or a count."""

import itertools

import pandas as pd
import pytest

from engine.reading import Remark, read_table
from engine.reading.counts import likely_counts
from engine.reading.target import default_target, likely_targets

PEOPLE = [
    " ".join(pair)
    for pair in itertools.product(
        ["Kiwi", "Pera", "Lima", "Coco", "Higo"], ["Rojo", "Azul", "Gris", "Ocre", "Lila"]
    )
]


def table_of(**columns):
    return read_table(pd.DataFrame(columns).to_csv(index=False).encode())


@pytest.mark.parametrize(
    ("name", "values", "identifier"),
    [
        ("ID", [52586982, 56063946, 77965075, 13136729], True),
        ("patient_id", [7, 3, 9], True),
        ("id_cliente", ["a7", "b3", "c9"], True),
        ("store_id", list(range(40, 0, -3)), True),
        ("Patient", list(range(40, 0, -3)), True),
        ("NAMA", PEOPLE[:6], True),
        ("ονοματεπώνυμο", PEOPLE, True),
        ("ref", [f"C{n * 7:04}" for n in range(1, 30)], True),
        ("admission_type_id", list(range(40, 0, -3)), False),
        ("region_id", [7, 3, 9], False),
        ("Name", ["setosa", "versicolor", "virginica"], False),
        ("student", ["yes", "no"], False),
        ("customer_age", list(range(60, 18, -3)), False),
    ],
)
def test_an_identifier_may_recur(name, values, identifier):
    table = table_of(x=[0.5, 1.5, 2.5] * len(values), **{name: values * 3}, y=["a", "b", "b"] * len(values))
    assert table.column(name).identifier == identifier


@pytest.mark.parametrize(("name", "target"), [("animal", "animal"), ("name", "fur"), ("id", "fur")])
def test_each_row_may_be_a_class_of_its_own(name, target):
    answers = dict(
        zip(["flies", "swims", "fur"], zip(*itertools.product([0, 1], repeat=3), strict=True), strict=True)
    )
    assert (
        default_target(
            table_of(**answers, **{name: ["ant", "bat", "cat", "dog", "eel", "fly", "gnu", "hen"]})
        )[0]
        == target
    )


AMOUNTS, CLASSES = [0.5, 1.5, 2.5, 1.25, 7.5, 3.5], list("pqpqpp")


@pytest.mark.parametrize(
    ("columns", "likely"),
    [
        ({"kind": CLASSES, "a": AMOUNTS, "z": AMOUNTS}, ["kind", "z"]),
        ({"a": AMOUNTS, "Survived": [0, 1] * 3, "z": CLASSES}, ["Survived", "z"]),
        ({"vivo": [0, 1] * 3, "b": CLASSES, "c": CLASSES, "z": [*CLASSES[:5], None]}, ["vivo", "z"]),
        ({"soil": CLASSES, "shade": CLASSES, "z": CLASSES}, ["z"]),
        ({"soil": CLASSES, "price": AMOUNTS}, ["price"]),
    ],
)
def test_the_last_column_stays_the_default_and_likelier_ones_are_named(columns, likely):
    table = table_of(**columns)
    target, notes = default_target(table)
    assert (target, likely_targets(table)) == (likely[-1], likely)
    assert [name for note in notes if note.kind is Remark.TARGET_SUGGESTED for name in note.texts] == likely[
        :-1
    ]


@pytest.mark.parametrize(
    ("name", "values"),
    [("claim_freq", [0, 2, 0, 1, 0, 0]), ("freq", [0, 2, 0, 1, 0, 0]), ("word_count", [8, 3, 9, 4, 4, 7])],
)
def test_a_feature_that_counts_something_else_is_not_offered(name, values):
    assert not likely_counts(table_of(x=AMOUNTS, **{name: values}, y=CLASSES))
    assert likely_counts(table_of(x=list("aabb"), y=list("pqpq"), **{name: [5, 0, 7, 9]})) == (name,)
