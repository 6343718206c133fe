"""Checks on the JSON values of a link or a lesson file. Each returns the value, or raises ValueError."""

import json
import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

Item = TypeVar("Item")
Document = dict[str, Any]  # the vocabulary of docs/formats.md


class Unread:
    """A document's entries, each to be taken once. What is never taken, or fails its check, is `ignored`."""

    def __init__(self, document: Document) -> None:
        self.entries, self._failed = dict(document), list[str]()

    @property
    def ignored(self) -> list[str]:
        return [*self._failed, *self.entries]

    @contextmanager
    def trying(self, key: str) -> Iterator[None]:
        try:
            yield
        except ValueError:
            self._failed.append(key)

    def take(self, key: str, check: Callable[[Any], Item], default: Item) -> Item:
        if key in self.entries:
            with self.trying(key):
                return check(self.entries.pop(key))
        return default


def parse(source: str | bytes) -> Any:
    try:
        return json.loads(source)
    except RecursionError as error:
        raise ValueError("nested too deeply") from error


def compact(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def require(holds: object) -> None:
    if not holds:
        raise ValueError("not an allowed value")


def text(value: Any) -> str:
    require(isinstance(value, str))
    value.encode()  # JSON can spell half of a character, which no page could send
    return value


def flag(value: Any) -> bool:
    require(isinstance(value, bool))
    return value


def number(value: Any, least: float = -sys.float_info.max, most: float = sys.float_info.max) -> float:
    require(type(value) in (int, float) and least <= value <= most)
    return float(value)


def whole(value: Any, least: float = 0, most: float = 1e9) -> int:
    require(number(value, least, most).is_integer())
    return int(value)


def one_of(value: Any, options: Collection[Any]) -> Any:
    require(text(value) in options)
    return value


def each(value: Any, check: Callable[[Any], Item], length: int | None = None) -> tuple[Item, ...]:
    require(isinstance(value, list) and length in (None, len(value)))
    return tuple(map(check, value))


def names(value: Any, options: Collection[Any]) -> tuple[str, ...]:
    chosen = each(value, lambda name: one_of(name, options))
    require(len(set(chosen)) == len(chosen))
    return chosen


def record(value: Any, keys: Collection[Any]) -> Document:
    require(isinstance(value, dict) and all(key in keys for key in value))
    return value


def changed(values: Document, defaults: Document) -> Document:
    return {key: value for key, value in values.items() if value != defaults.get(key)}
