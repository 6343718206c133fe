import weakref

import numpy as np
import pytest

from pages.common.lesson.memo import Memo

MB = 2**20


def kept(memo, sizes):
    """Which of some arrays, of so many megabytes, are still alive once all have been asked for."""
    made = [
        weakref.ref(memo.get(n, lambda size=size: np.empty(size * MB, "u1"))) for n, size in enumerate(sizes)
    ]
    return [n for n, array in enumerate(made) if array() is not None]


def test_it_is_bounded_by_bytes_and_not_by_entries():
    assert kept(Memo(1, 10 * MB), [3] * 6) == [3, 4, 5]
    assert len(kept(Memo(1, 10 * MB), [0] * 1000)) == 1000


def test_the_latest_results_stay_however_large():
    assert kept(Memo(2, MB), [3] * 4) == kept(Memo(2), [3] * 4) == [2, 3]


def test_what_results_share_counts_once_and_outlasts_them():
    memo = Memo(1, 10 * MB)
    table = memo.get("table", lambda: np.empty(6 * MB, "u1"))
    scenes = [weakref.ref(memo.get(n, lambda: closure(table, np.empty(MB, "u1")[:5]))) for n in range(5)]
    assert [scene() is not None for scene in scenes] == [False, False, True, True, True]
    assert memo.get("table", lambda: None) is table


def closure(*held):
    return lambda: held


def test_a_failure_is_not_kept():
    memo = Memo(1, MB)
    with pytest.raises(ZeroDivisionError):
        memo.get("key", lambda: 1 / 0)
    assert not memo.has("key")
    assert memo.get("key", lambda: 2) == 2
    assert memo.has("key")
