"""The methods and pages that a course offers its students. A link opens any of the others all the same."""

from contextvars import ContextVar
from dataclasses import dataclass


@dataclass(frozen=True)
class Syllabus:
    methods: tuple[str, ...] | None = None  # None for all
    paths: tuple[str, ...] | None = None  # of the pages

    def has_method(self, name: str) -> bool:
        return self.methods is None or name in self.methods

    def has_page(self, path: str) -> bool:
        return self.paths is None or path in self.paths


EVERYTHING = Syllabus()
syllabus = ContextVar("syllabus", default=EVERYTHING)  # of the course that the app serves
