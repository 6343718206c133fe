"""A bounded cache that many sessions can share."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

Result = TypeVar("Result")


class Memo:
    """Whoever asks first computes a result. Others who want the same one wait for it, and nobody else does.

    Keys are compared, not hashed by content as in Streamlit's caches, so a large upload costs nothing a run.
    """

    def __init__(self, size: int) -> None:
        self._size = size
        self._lock = threading.Lock()
        self._entries: OrderedDict[Hashable, tuple[threading.Lock, list[Any]]] = OrderedDict()

    def get(self, key: Hashable, build: Callable[[], Result]) -> Result:
        with self._lock:
            turn, result = self._entries.setdefault(key, (threading.Lock(), []))
            self._entries.move_to_end(key)
            if len(self._entries) > self._size:
                self._entries.popitem(last=False)
        with turn:
            if not result:
                result.append(build())
        return result[0]
