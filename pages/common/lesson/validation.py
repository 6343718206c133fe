"""When the test rows stop being a test."""

from pages.common.lesson.results import REDUCED_ERROR, Results


def pruned_on_test_rows(results: Results) -> bool:
    """Whether they pruned the chosen tree, which makes them a validation set."""
    return bool(results.choice) and results.pruning == REDUCED_ERROR
