"""What is on screen, to and from the vocabulary that links and lesson files share (docs/formats.md)."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from engine.pruning.cost_complexity import Risk
from pages.common.formats.data import read_data, write_data
from pages.common.formats.imposed import read_decision, write_decision
from pages.common.formats.settings import read_settings, write_settings
from pages.common.formats.values import (
    Document,
    Unread,
    Unusable,
    changed,
    compact,
    each,
    flag,
    names,
    number,
    one_of,
    parse,
    require,
    text,
    whole,
)
from pages.common.lesson.as_read import columns_left_out, for_others
from pages.common.lesson.data_choice import Upload
from pages.common.lesson.lesson import LEVEL_RANGE, MOST_FOLDS, PENALTY_RANGE, Lesson
from pages.common.lesson.members import most_trees
from pages.common.lesson.memo import Memo
from pages.common.lesson.page import Page
from pages.common.lesson.results import ONE_PASS, OWN, REDUCED_ERROR, RULES, Results
from pages.common.locale import LANGUAGES
from pages.common.methods import METHODS
from pages.common.wording.numbers import DECIMALS

VERSION = 2
SHEET = "sheet"  # parameters that start so say which sheet the Practice page shows
LAST_STEP = 999_999  # a step past the end shows the last


@dataclass(frozen=True)
class Screen:
    lesson: Lesson = field(default_factory=Lesson)
    page: str = ""
    steps: dict[str, int] = field(default_factory=dict)  # of the players that have been moved, by key
    language: str | None = None
    view: dict[str, str] = field(default_factory=dict)  # the page's own small choices, such as evaluate.rows
    stop: str | None = None  # its name on a guided path, which only the app can look up
    sheet: dict[str, str] = field(default_factory=dict)
    also: tuple[str, ...] = ()  # columns that the lesson does not use, and that its author chose to share


@dataclass(frozen=True)
class Reading:
    screen: Screen
    ignored: list[str]
    memo: Memo  # what was computed to check it
    note: str = ""  # for whoever opens it, still to be translated
    reasons: dict[str, Unusable] = field(default_factory=dict)  # for what is ignored, where one is known


def as_shared(screen: Screen, memo: Memo) -> Screen:
    """With only what may leave of the user's tables."""
    results = Results(screen.lesson, memo)
    left_out = set(columns_left_out(results)).difference(screen.also)
    view = {key: _without(text, left_out) for key, text in screen.view.items()}
    return replace(screen, lesson=for_others(results, screen.also).lesson, view=view)


def _without(text: str, columns: set[str]) -> str:
    """A typed case keeps its value for a column that has since stopped being a feature."""
    with suppress(ValueError):
        if isinstance(case := parse(text), dict) and columns.intersection(case):
            return compact({name: cell for name, cell in case.items() if name not in columns})
    return text


def write(screen: Screen, memo: Memo) -> Document:
    """All but the page and an upload's bytes. Defaults are left out."""
    lesson, results = screen.lesson, Results(screen.lesson, memo)
    imposed = {"imposed": [write_decision(*decision, results.train) for decision in lesson.imposed] or None}
    document = changed(_plain(screen), _plain(Screen())) | write_settings(lesson) | changed(imposed, {})
    return document | screen.view | screen.sheet


def _plain(screen: Screen) -> Document:
    lesson = screen.lesson
    return write_data(lesson.data) | {
        "method": lesson.method,
        "trial": lesson.trial,
        "pruning": lesson.pruning,
        "subtree": None if lesson.subtree is None else int(lesson.subtree),
        "leaf_penalty": lesson.leaf_penalty,
        "pruning_level": lesson.pruning_level,
        "folds": lesson.folds,
        "axes": list(lesson.axes),
        "slice": lesson.sliced,
        "ask": lesson.ask,
        "decimals": lesson.decimals,
        **{key: max(0, min(int(step), LAST_STEP)) for key, step in screen.steps.items()},
        "lang": screen.language,
        "guide": screen.stop,
        "also": list(screen.also),
    }


def read(document: Document, page: Page, upload: Upload | None = None) -> Reading:
    """Whatever is unknown, out of range or at odds with the table is ignored, and the rest is kept."""
    unread, memo = Unread(document), Memo(48)
    choice = read_data(unread, upload, memo)
    lesson = Lesson(choice, unread.take("method", lambda value: one_of(value, METHODS), Lesson().method))
    results = Results(lesson, memo)
    results = results.but(read_settings(unread, lesson, results.train))
    results = results.but(unread.take("imposed", lambda value: _with_imposed(results, value), results.lesson))
    view = _texts(unread, page.holds)
    screen = Screen(
        _with_outlook(unread, results),
        page.path,
        {key: step for key in page.players if (step := unread.take(key, _step, None)) is not None},
        unread.take("lang", lambda value: one_of(value, LANGUAGES), None),
        view,
        unread.take("guide", text, None),
        _texts(unread, lambda key: key.startswith(SHEET)),
        unread.take("also", lambda value: names(value, results.table.frame.columns), ()),
    )
    return Reading(screen, unread.ignored, memo, reasons=unread.reasons)


def _texts(unread: Unread, wanted: Callable[[str], bool]) -> dict[str, str]:
    keys = list(filter(wanted, unread.entries))
    return {key: value for key in keys if (value := unread.take(key, text, None)) is not None}


def _step(value: Any) -> int:
    return whole(value, 0, LAST_STEP)


def _with_imposed(results: Results, value: Any) -> Lesson:
    require(results.lesson.descriptor.editable)
    return results.lesson.with_imposed(each(value, lambda entry: read_decision(entry, results.train)))


def _prunings(results: Results) -> list[str]:
    """Those that can apply. Only the fitted tree knows if it prunes itself; if not, it takes the usual."""
    applies = {
        ONE_PASS: results.lesson.descriptor.own_path,
        Risk.ERRORS: not results.train.regression,
        Risk.LOSS: "loss" in dict(results.lesson.settings),
    }
    applies |= dict.fromkeys(RULES, not results.train.regression)
    return [way for way in (OWN, ONE_PASS, REDUCED_ERROR, *RULES, *Risk) if applies.get(way, True)]


def _with_outlook(unread: Unread, results: Results) -> Lesson:
    """The choices that leave the model as it is. They are checked without fitting it."""
    usual, features = results.lesson, [feature.name for feature in results.train.features]
    trials = most_trees(results)

    def subtree(value: Any) -> int:
        require(usual.descriptor.prunable)
        return whole(value)

    def axes(value: Any) -> tuple[str, ...]:
        require(len(chosen := names(value, features)) <= 2)
        return chosen

    return replace(
        usual,
        trial=unread.take("trial", lambda value: whole(value, 0, trials - 1), usual.trial),
        pruning=unread.take("pruning", lambda value: one_of(value, _prunings(results)), usual.pruning),
        subtree=unread.take("subtree", subtree, usual.subtree),
        leaf_penalty=unread.take(
            "leaf_penalty", lambda value: number(value, *PENALTY_RANGE), usual.leaf_penalty
        ),
        pruning_level=unread.take(
            "pruning_level", lambda value: number(value, *LEVEL_RANGE), usual.pruning_level
        ),
        folds=unread.take("folds", lambda value: whole(value, 2, MOST_FOLDS), usual.folds),
        axes=unread.take("axes", axes, usual.axes),
        sliced=unread.take("slice", flag, usual.sliced),
        ask=unread.take("ask", flag, usual.ask),
        decimals=unread.take(
            "decimals", lambda value: whole(value, DECIMALS[0], DECIMALS[-1]), usual.decimals
        ),
    )
