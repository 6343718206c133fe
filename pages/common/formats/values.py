"""Checks on the JSON values of a link or a lesson file. Each returns the value, or raises ValueError."""

import json
import sys
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from itertools import islice
from typing import Any, TypeVar

from pages.common.locale import N_, _
from pages.common.wording.text import shorten

Item = TypeVar("Item")
Document = dict[str, Any]  # the vocabulary of docs/formats.md

_MOST_LISTED, _MOST_EXPLAINED = 20, 4
_UNSUITED = N_("{name} has a value that does not suit this lesson.")


class Unusable(ValueError):
    """Why a value cannot be used: a sentence about {name}, still to be translated, and its other words."""

    def __init__(self, sentence: str = _UNSUITED, **words: str) -> None:
        super().__init__(sentence)
        self.sentence, self.words = sentence, words

    def text(self, name: str) -> str:
        return _(self.sentence).format(name=name, **self.words)


def explained(reasons: Mapping[str, Unusable]) -> list[str]:
    """A sentence for each of the first few. Half of a character cannot be sent to the browser."""
    first = islice(reasons.items(), _MOST_EXPLAINED)
    return [reason.text(shorten(name.encode(errors="replace").decode(), 30)) for name, reason in first]


class Unread:
    """A document's entries, each to be taken once. What is never taken, or fails its check, is `ignored`."""

    def __init__(self, document: Document) -> None:
        self.entries, self._failed = dict(document), dict[str, Unusable]()

    @property
    def ignored(self) -> list[str]:
        return [*self._failed, *self.entries]

    @property
    def reasons(self) -> dict[str, Unusable]:
        unknown = Unusable(N_("{name} is no setting of this method or this page."))
        return self._failed | dict.fromkeys(self.entries, unknown)

    @contextmanager
    def trying(self, key: str) -> Iterator[None]:
        try:
            yield
        except ValueError as error:
            self._failed[key] = error.with_traceback(None) if isinstance(error, Unusable) else Unusable()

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
    if not isinstance(value, bool):
        raise Unusable(N_("{name} must be true or false."))
    return value


def number(value: Any, least: float = -sys.float_info.max, most: float = sys.float_info.max) -> float:
    if type(value) in (int, float) and least <= value <= most:
        return float(value)
    if most == sys.float_info.max:
        raise Unusable()
    raise Unusable(N_("{name} must be a number from {least} to {most}."), **bounds(least, most))


def whole(value: Any, least: float = 0, most: float = 1e9) -> int:
    if type(value) in (int, float) and least <= value <= most and value == int(value):
        return int(value)
    raise Unusable(N_("{name} must be a whole number from {least} to {most}."), **bounds(least, most))


def bounds(least: float, most: float) -> dict[str, str]:
    return {"least": f"{least:.10g}", "most": f"{most:.10g}"}


def one_of(value: Any, options: Collection[Any]) -> Any:
    if isinstance(value, str) and value in options:
        return value
    listed = [shorten(str(option), 30) for option in islice(options, _MOST_LISTED)]
    listed += ["…"] * (len(options) > _MOST_LISTED)
    raise Unusable(N_("{name} must be one of these: {options}."), options=", ".join(listed))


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
