"""An exercise as a card, for screen and paper: what is given and asked, a hint, the worked solution."""

from collections.abc import Sequence
from dataclasses import dataclass

from markupsafe import Markup

from engine.tree import Tree


@dataclass(frozen=True)
class Ask:
    label: str
    options: Sequence[str] = ()  # none if the answer is typed


@dataclass(frozen=True)
class Card:
    statement: str
    convention: str
    given: list[Markup]
    asks: list[Ask]  # one for each of the exercise's questions
    hint: str
    solution: list[Markup]
    tree: Tree | None = None  # drawn above what is given, in one way on screen and another on paper
