"""A bounded cache that many sessions can share."""

import gc
import sys
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from types import FunctionType, ModuleType
from typing import Any, TypeVar

import numpy as np
import pandas as pd

Result = TypeVar("Result")

_SMALL = 4096  # bytes that may as well be counted twice


@dataclass(eq=False)
class _Entry:
    key: Hashable
    turn: threading.Lock = field(default_factory=threading.Lock)
    result: list[Any] = field(default_factory=list)
    size: int = 0  # in bytes, without the other entries that it holds
    holds: Sequence["_Entry"] = ()


class Memo:
    """Whoever asks first computes a result. Others who want the same one wait for it, and nobody else does.

    The `latest` results always stay, since a page needs several at once. Older ones stay while all of them
    together fit in `most_bytes`.

    Keys are compared, not hashed by content as in Streamlit's caches, so a large upload costs nothing a run.
    """

    def __init__(self, latest: int, most_bytes: int = 0) -> None:
        self._latest, self._most_bytes = latest, most_bytes
        self._lock = threading.Lock()
        self._entries: OrderedDict[Hashable, _Entry] = OrderedDict()
        self._bytes = 0

    def get(self, key: Hashable, build: Callable[[], Result]) -> Result:
        with self._lock:
            entry = self._entries.setdefault(key, _Entry(key))
            self._renew(entry)
        with entry.turn:
            if not entry.result:
                try:
                    entry.result.append(build())
                except BaseException:
                    with self._lock:
                        if self._keeps(entry):
                            del self._entries[key]
                    raise
                self._admit(entry)
        return entry.result[0]

    def has(self, key: Hashable) -> bool:
        return (entry := self._entries.get(key)) is not None and bool(entry.result)

    def _keeps(self, entry: _Entry) -> bool:
        return self._entries.get(entry.key) is entry

    def _renew(self, entry: _Entry) -> None:
        """What an entry holds must outlast it: dropping that first would free nothing."""
        for each in filter(self._keeps, (entry, *entry.holds)):
            self._entries.move_to_end(each.key)

    def _admit(self, entry: _Entry) -> None:
        size, met = 0, set[_Entry]()
        if self._most_bytes:
            with self._lock:
                known = {
                    id(other.result[0]): other for other in self._entries.values() if other.size > _SMALL
                }
            size, met = _weigh([entry.key, *entry.result], known)
        holds = sorted(met.union(*(other.holds for other in met)), key=lambda other: -len(other.holds))
        with self._lock:
            if self._keeps(entry):
                entry.size, entry.holds = size, holds
                self._bytes += size
                self._renew(entry)
            while len(self._entries) > self._latest and self._bytes >= self._most_bytes:
                self._bytes -= self._entries.popitem(last=False)[1].size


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
