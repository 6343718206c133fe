"""Any table in any dialect reads back equal, and no bytes raise anything but a refusal."""

import contextlib
import csv
import io

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.reading import DataError, ReadOptions, UnreadableTable, read_table
from engine.reading.problem import make_problem
from engine.reading.table import SEPARATORS
from pages.common.wording.reading import inspection, note_text, refusal_text

LABELS = [
    "sí",
    "no",
    "Ñuble",
    "a, b",
    "x;y",
    "p|q",
    'say "hi"',
    "it's",
    "two\nlines",
    "<18",
    "R&D",
    "None",
    "5 €+",
]
NAMES = ["año", "peso (kg)", "cost_$", "a,b", "size {x}", "¿compró?", "class"]


def random_table(rng):
    n_rows, columns = rng.integers(6, 25), {}
    for position, name in enumerate(rng.permutation(NAMES)[: rng.integers(2, 6)]):
        if rng.random() < 0.5:
            values = pd.Series(rng.normal(0, 10.0 ** rng.integers(0, 7), n_rows).round(2))
        else:
            values = pd.Series(rng.choice(rng.permutation(LABELS)[:3], n_rows), dtype="str")
        columns[str(name)] = values.mask(rng.random(n_rows) < 0.1) if position else values
    return pd.DataFrame(columns)


def written(frame, separator, decimal, grouped, quote, quoting, ending, encoding):
    def text(cell):
        if pd.isna(cell):
            return "?" if separator == " " else ""
        if isinstance(cell, str):
            return cell
        number = f"{cell:,.2f}" if grouped else f"{cell:.2f}"
        return number.translate(str.maketrans(".,", ",.")) if decimal == "," else number

    if separator == " ":  # between spaces, nothing else tells a bare `x;y` from two cells
        quoting = csv.QUOTE_ALL
    out = io.StringIO()
    writer = csv.writer(out, delimiter=separator, quotechar=quote, quoting=quoting, lineterminator="\n")
    writer.writerows([list(frame.columns), *([text(cell) for cell in row] for row in frame.to_numpy())])
    return out.getvalue().replace("\n", ending).encode(encoding)


def assert_same(table, frame):
    assert list(table.frame.columns) == list(frame.columns)
    for name, values in frame.items():
        pd.testing.assert_series_equal(table.frame[name].astype(values.dtype), values, check_exact=True)
        assert (table.column(name).kind == "numeric") == (values.dtype == float)


@settings(max_examples=200)
@given(
    seed=st.integers(0, 10**6),
    dialect=st.tuples(
        st.sampled_from(SEPARATORS),
        st.sampled_from(".,"),
        st.booleans(),
        st.sampled_from("\"'"),
        st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
        st.sampled_from(["\n", "\r\n", "\r"]),
        st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    ),
)
def test_a_table_reads_back_equal_in_any_dialect(seed, dialect):
    frame = random_table(np.random.default_rng(seed))
    assert_same(read_table(written(frame, *dialect)), frame)


def as_workbook(frame):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for row in [frame.columns, *frame.to_numpy()]:
        book.active.append([None if pd.isna(cell) else cell for cell in row])
    book.save(out)
    return out.getvalue()


@pytest.mark.parametrize("seed", range(10))
def test_a_table_reads_back_equal_from_a_workbook(seed):
    frame = random_table(np.random.default_rng(seed))
    assert_same(read_table(as_workbook(frame)), frame)


def assert_table_or_refusal(content, options):
    try:
        table = read_table(content, options)
    except UnreadableTable as error:
        assert refusal_text(error)
        return
    assert table.frame.columns.is_unique and len(table.frame) and inspection(table)
    assert not np.isinf(table.frame.select_dtypes(float).to_numpy(float)).any()
    with contextlib.suppress(DataError):
        assert all(map(note_text, make_problem(table, held_out=0.3).notes))


CELLS = [
    *LABELS,
    "",
    " ",
    "1",
    "2",
    "0",
    "-0",
    "1.5",
    "1,5",
    "1.234",
    "1e999",
    "1e308",
    "-inf",
    "∞",
    "(3)",
    "$4",
    "5%",
]
CELLS += [
    "NA",
    "?",
    "#N/A",
    '"',
    "'",
    '""',
    "id",
    "Total",
    "# a",
    "---",
    "²",
    "٣",
    "1 kg",
    "V1",
    "\u00a0",
    "\x85",
    "1.",
]
OPTIONS = st.builds(
    ReadOptions,
    separator=st.sampled_from([None, None, *SEPARATORS]),
    decimal=st.sampled_from([None, ".", ","]),
    header=st.sampled_from([None, True, False]),
    gaps=st.sampled_from([None, (), ("1", "no")]),
    merge_labels=st.booleans(),
    kinds=st.sampled_from([(), (("V1", "numeric"), ("V2", "categorical"))]),
)


@st.composite
def near_tables(draw):
    width = draw(st.integers(1, 4))
    cells = st.sampled_from(draw(st.lists(st.sampled_from(CELLS), min_size=1, max_size=8)))
    row = st.lists(cells, min_size=width, max_size=width)
    rows = draw(st.lists(st.lists(cells, max_size=3), max_size=1)) + draw(st.lists(row, max_size=7))
    return "\n".join(map(draw(st.sampled_from(SEPARATORS)).join, rows)).encode()


@settings(max_examples=300)
@given(st.one_of(st.binary(), st.text().map(str.encode), near_tables(), near_tables()), OPTIONS)
def test_any_bytes_give_a_table_or_a_refusal(content, options):
    assert_table_or_refusal(content, options)


def test_a_damaged_workbook_gives_a_table_or_a_refusal():
    rng = np.random.default_rng(0)
    content = as_workbook(random_table(rng))
    for place in rng.integers(4, len(content), 40):
        assert_table_or_refusal(content[:place] + b"\xff" + content[place + 1 :], ReadOptions())
        assert_table_or_refusal(content[:place], ReadOptions())
