"""The courses on offer: the two that are shipped beside this file, and the one that a server was given."""

import os
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from pages.common.formats.screen import Screen
from pages.common.lesson.course_tables import add_course_table
from pages.courses.course import Course, Stop
from pages.courses.course_file import read_course

VARIABLE = "SPLITLAB_COURSE"
DEFAULT, LECTURES = SHIPPED = ("trees", "lectures")
GIVEN = "course"  # in a link, which must not tell the path of the instructor's file


def course_path(name: str) -> Path:
    """A shipped course goes by its name, and any other by its path."""
    return Path(__file__).with_name(f"{name}.toml") if name in SHIPPED else Path(name)


@cache
def load_course(name: str = DEFAULT) -> Course:
    """Read once, with its tables known to the server's links. Raises CourseError."""
    course = read_course(course_path(name))
    for stop in course.stops:
        for table in stop.screen.lesson.data.uploads.values():
            add_course_table(table)
    return course


def on_offer() -> dict[str, str]:
    """What `load_course` takes, by each course's name in a link. The app's guided path comes first."""
    main = os.environ.get(VARIABLE) or DEFAULT
    return {main if main in SHIPPED else GIVEN: main} | {name: name for name in SHIPPED}


def main_course() -> Course:
    return load_course(next(iter(on_offer().values())))


@dataclass(frozen=True)
class Place:
    """Where someone is on a guided path."""

    course_name: str
    number: int  # of the stop, from 0

    @property
    def course(self) -> Course:
        return load_course(on_offer()[self.course_name])

    @property
    def stop(self) -> Stop:
        return self.course.stops[self.number]

    @property
    def name(self) -> str:
        """The value of `guide` in a link. The first links named the lectures' stops by their ids alone."""
        return self.stop.id if self.course_name == LECTURES else f"{self.course_name}.{self.stop.id}"

    @property
    def screen(self) -> Screen:
        return replace(self.stop.screen, stop=self.name)


def places(course_name: str) -> list[Place]:
    stops = load_course(on_offer()[course_name]).stops
    return [Place(course_name, number) for number in range(len(stops))]


def find_place(name: str | None) -> Place | None:
    course_name, _dot, stop_id = (name or "").rpartition(".")
    if not stop_id or (course_name := course_name or LECTURES) not in on_offer():
        return None
    return next((place for place in places(course_name) if place.stop.id == stop_id), None)
