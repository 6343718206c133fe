"""A clean file is read by Arrow, and any other row by row. The table must not depend on which."""

import random

import pytest

from engine.reading import Cause, UnreadableTable, read_table
from engine.reading.delimited import Delimited
from engine.reading.limits import MAX_LINE_LENGTH

CELLS = [
    ["1", "-20", "007", ""],
    ["1.5", "-.5", "3.", "+1e3", "NA"],
    ["1,5", "2,25", "1,234"],
    ["sí", "Sí", " no", 'a "b"', "x;y", "?"],
]


@pytest.mark.parametrize("seed", range(20))
def test_both_ways_give_one_table(seed, monkeypatch):
    chance = random.Random(seed)
    separator = chance.choice(",;\t")

    def written(cell):
        quoted = separator in cell or '"' in cell or chance.random() < 0.2
        return '"' + cell.replace('"', '""') + '"' if quoted else cell

    rows = [list("abcd"), *([chance.choice(cells) for cells in CELLS] for _ in range(12))]
    rows.insert(chance.randint(1, 13), [])
    content = "\n".join(separator.join(map(written, row)) for row in rows).encode()
    with monkeypatch.context() as patch:
        patch.delattr(Delimited, "_rows")
        fast = read_table(content)
    monkeypatch.setattr(Delimited, "_even_records", lambda self: None)
    slow = read_table(content)
    assert fast.frame.equals(slow.frame)
    assert (fast.columns, fast.notes, fast.dialect) == (slow.columns, slow.notes, slow.dialect)


@pytest.mark.parametrize("before", [0, 1, 12_400])
def test_the_longest_line_holds_for_a_clean_file(before):
    with pytest.raises(UnreadableTable) as refusal:
        read_table(b"x,y\n" + b"1,a\n" * before + b"2," + b"b" * MAX_LINE_LENGTH + b"\n")
    assert refusal.value.reason.kind is Cause.LINE_TOO_LONG
