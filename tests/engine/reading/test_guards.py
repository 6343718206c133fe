"""A downloaded table runs no formula, and reads back as it was."""

import csv
import io

import pandas as pd
import pytest

from engine.reading import read_table
from pages.common.wording.escaping import spreadsheet

RISKY = [
    "=1+1",
    "@SUM(A1)",
    "-2+3",
    "+1 or more",
    '=HYPERLINK("a","b")',
    "=cmd|' /C calc'!A0",
    "'=kept",
    "'+",
]


@pytest.mark.parametrize("labels", [["+", "-"], RISKY, ["=a", "it's", "'tis"]])
def test_labels_names_and_numbers_come_back(labels):
    numbers = [30, -0.5, 1.234, 1e-8, None, 1e22, 0.1 + 0.2, 7]
    cells = pd.Categorical((labels * 4)[:8])
    frame = pd.DataFrame({"-x": pd.Series(numbers, dtype=float), "z": cells, "=y": cells})
    content = spreadsheet(frame)
    assert read_table(content).frame.astype({"z": str, "=y": str}).equals(frame.astype({"z": str, "=y": str}))
    header, *rows = csv.reader(io.StringIO(content.decode("utf-8-sig")))
    assert rows[0][0] == "30"
    texts = {*header, *(row[1] for row in rows)} - {"+", "-"}
    assert not any(text.startswith(("=", "+", "-", "@")) for text in texts)


def test_a_quotation_mark_is_no_guard():
    assert read_table(b"x,y\n1,'+'\n2,'-'\n").frame["y"].tolist() == ["+", "-"]
