"""An exercise as a card, for screen and paper: what is given and asked, a hint, the worked solution."""

from collections.abc import Sequence
from dataclasses import dataclass

from pages.common.documents.blocks import (
    Block,
    Figure,
)


@dataclass(frozen=True)
class Ask:
    label: str
    options: Sequence[str] = ()  # none if the answer is typed


@dataclass(frozen=True)
class Card:
    statement: str
    convention: str
    given: list[Block]
    asks: list[Ask]  # one for each of the exercise's questions
    hint: str
    solution: list[Block]
    room: int = 0  # lines that paper must add, to draw in

    @property
    def has_figure(self) -> bool:
        return any(isinstance(block, Figure) for block in self.given)
