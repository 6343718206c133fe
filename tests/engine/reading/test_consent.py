"""Each reader says how long it will take, before it does the work."""

import io
from contextvars import copy_context

import pandas as pd
import pytest

from engine import costs, read_table


class HeldBack(BaseException):
    pass


def asked_of(content):
    def hold_back(needed):
        raise HeldBack(needed)

    context = copy_context()
    context.run(costs.consent.set, hold_back)
    with pytest.raises(HeldBack) as held:
        context.run(read_table, content)
    return held.value.args[0]


def test_a_small_sparse_file_of_many_cells_is_long():
    sparse = "".join(f"@attribute c{n} real\n" for n in range(500)) + "@data\n" + "{1 1}\n" * 49_000
    needed = asked_of(sparse.encode())
    assert needed.is_long and needed.memory > 500e6 and not needed.is_too_large


@pytest.mark.parametrize("writer", ["to_csv", "to_excel"])
def test_the_time_grows_with_the_table(monkeypatch, writer):
    monkeypatch.setattr(costs, "LONG_SECONDS", 0)

    def seconds(rows):
        file = io.BytesIO()
        getattr(pd.DataFrame({"x": range(rows), "y": ["a", "b"] * (rows // 2)}), writer)(file, index=False)
        return asked_of(file.getvalue()).seconds

    assert seconds(1000) == pytest.approx(10 * seconds(100), rel=0.02)
