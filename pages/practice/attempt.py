"""How far a student has come with one exercise. No Streamlit."""

from dataclasses import dataclass, replace
from typing import Any, Self

from engine.practice.exercises import Exercise
from engine.practice.questions import Mark

HINT_AFTER, SOLUTION_AFTER = 2, 3  # the wrong attempts after which each appears


@dataclass(frozen=True)
class Attempt:
    """Wrong answers earn a diagnosis, then a hint, then the worked solution."""

    exercise: Exercise
    replies: tuple[str, ...] = ()  # as last checked
    help_earned: int = 0

    @classmethod
    def restored(cls, exercise: Exercise, kept: Any) -> Self:
        """A fresh one, unless `kept` is what `to_keep` gave."""
        match kept:
            case [int(help_earned), *replies] if len(replies) in (0, len(exercise.questions)):
                return cls(exercise, tuple(map(str, replies)), help_earned)
        return cls(exercise)

    def to_keep(self) -> list[int | str]:
        return [self.help_earned, *self.replies]

    @property
    def marks(self) -> list[Mark]:
        return [one.mark(reply) for one, reply in zip(self.exercise.questions, self.replies, strict=False)]

    @property
    def solved(self) -> bool:
        return set(self.marks) == {Mark.RIGHT}

    @property
    def hinted(self) -> bool:
        return self.help_earned >= HINT_AFTER

    @property
    def finished(self) -> bool:
        """Solved or given up, so that the worked solution shows."""
        return self.solved or self.help_earned >= SOLUTION_AFTER

    def checked(self, replies: tuple[str, ...]) -> Self:
        new = replace(self, replies=replies)
        missed = replies != self.replies and any(mark.is_wrong for mark in new.marks)
        return replace(new, help_earned=self.help_earned + missed)

    def helped(self, as_after: int) -> Self:
        """With the help that so many wrong attempts earn. To ask for it again adds nothing."""
        return replace(self, help_earned=max(self.help_earned, as_after))
