"""A bounded cache that many sessions can share."""

import gc
import sys
import threading
from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from operator import attrgetter
from types import FunctionType, ModuleType
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import numpy as np
import pandas as pd
from cachetools import LRUCache

Result = TypeVar("Result")

_SMALL = 4096  # bytes that may as well be counted twice


@dataclass(eq=False)
class _Entry:
    key: Hashable
    result: Any
    size: int = 1  # in bytes, without the other entries that it holds
    holds: Sequence["_Entry"] = ()


class Memo:
    """Whoever asks first computes a result. Others who want the same one wait for it, and nobody else does.

    The `latest` results always stay, since a page needs several at once. Older ones stay while they fit in
    `most_bytes`.

    Keys are compared, not hashed by content as in Streamlit's caches, so a large upload costs nothing a run.
    """

    def __init__(self, latest: int, most_bytes: int = 0) -> None:
        self._latest = LRUCache[Hashable, _Entry](latest)
        self._older = LRUCache[Hashable, _Entry](most_bytes, attrgetter("size"))
        self._entries = WeakValueDictionary[Hashable, _Entry]()  # those that either cache keeps alive
        self._building: set[Hashable] = set()
        self._turn = threading.Condition()

    def get(self, key: Hashable, build: Callable[[], Result]) -> Result:
        with self._turn:
            self._turn.wait_for(lambda: key not in self._building)
            if entry := self._entries.get(key):
                return self._keep(entry)
            self._building.add(key)
        try:
            entry = self._weighed(key, build())
            with self._turn:
                return self._keep(entry)
        finally:
            with self._turn:
                self._building.remove(key)
                self._turn.notify_all()

    def has(self, key: Hashable) -> bool:
        return key in self._entries

    def _keep(self, entry: _Entry) -> Any:
        """What an entry holds must outlast it: dropping that first would free nothing."""
        for each in (entry, *entry.holds):
            self._entries[each.key] = self._latest[each.key] = each
            with suppress(ValueError):  # it is larger than all the room
                self._older[each.key] = each
        return entry.result

    def _weighed(self, key: Hashable, result: Any) -> _Entry:
        if not self._older.maxsize:
            return _Entry(key, result)
        with self._turn:
            known = {id(other.result): other for other in self._entries.values() if other.size > _SMALL}
        size, met = _weigh([key, result], known)
        holds = sorted(met.union(*(other.holds for other in met)), key=lambda other: -len(other.holds))
        return _Entry(key, result, size, holds)


def _weigh(roots: list[Any], known: Mapping[int, _Entry]) -> tuple[int, set[_Entry]]:
    """The bytes that can be reached from `roots`, stopping at known entries, and which of those it met."""
    size, seen, waiting = 0, set(), list(roots)
    while waiting:
        thing = waiting.pop()
        if id(thing) in seen or isinstance(thing, (type, ModuleType, Enum, Memo)):
            continue
        seen.add(id(thing))
        if id(thing) in known:
            continue
        size += sys.getsizeof(thing)
        if isinstance(thing, np.ndarray):
            waiting.append(thing.base)
        elif isinstance(thing, FunctionType):
            waiting.append(thing.__closure__)  # and not its module's globals
        elif not isinstance(thing, (pd.DataFrame, pd.Series)):  # whose size includes their cells
            waiting += gc.get_referents(thing)
    return size, {known[address] for address in seen & known.keys()}
