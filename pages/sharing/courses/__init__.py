"""The courses on offer: the two that are shipped beside this file, and the one that a server was given."""

import os
from functools import cache
from pathlib import Path

from pages.sharing.course import Course
from pages.sharing.course_file import read_course

VARIABLE = "SPLITLAB_COURSE"
DEFAULT, LECTURES = SHIPPED = ("trees", "lectures")


@cache
def load_course(name: str = DEFAULT) -> Course:
    """A shipped course by its name, or any other by its path. Raises CourseError."""
    return read_course(Path(__file__).with_name(f"{name}.toml") if name in SHIPPED else Path(name))


def main_course() -> Course:
    """The app's guided path."""
    return load_course(os.environ.get(VARIABLE) or DEFAULT)
