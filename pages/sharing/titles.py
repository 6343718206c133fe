"""What an export calls its lesson."""

from pages.lesson.data_choice import data_title
from pages.lesson.results import Study
from pages.locale import _


def lesson_title(study: Study) -> str:
    """Plain text, which may hold the user's."""
    words = {"data": data_title(study.lesson.data), "target": study.problem.target}
    return _("{data}: predicting {target} with {method}").format(method=_(study.lesson.entry.title), **words)
