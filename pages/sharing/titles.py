"""What an export calls its lesson."""

from pages.lesson.data_choice import data_title
from pages.lesson.results import Results
from pages.locale import _


def lesson_title(results: Results) -> str:
    """Plain text, which may hold the user's."""
    words = {"data": data_title(results.lesson.data), "target": results.problem.target}
    return _("{data}: predicting {target} with {method}").format(
        method=_(results.lesson.descriptor.title), **words
    )
