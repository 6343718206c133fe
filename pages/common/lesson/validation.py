"""When the test rows stop being a test."""

from pages.common.lesson.results import REDUCED_ERROR, Results
from pages.common.locale import _


def pruned_on_test_rows(results: Results) -> bool:
    """Whether they pruned the chosen tree, which makes them a validation set."""
    lesson = results.lesson  # it answers without fitting, since the sidebar asks too
    return lesson.pruning == REDUCED_ERROR and bool(lesson.subtree) and bool(len(results.test))


def held_out_name(results: Results) -> str:
    return _("Validation set") if pruned_on_test_rows(results) else _("Test set")
