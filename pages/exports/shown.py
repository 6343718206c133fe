"""Which tree a page shows, since that is the one that its downloads hold."""

from collections.abc import Mapping
from dataclasses import replace

from engine.explain.replay import Replay
from pages.common.lesson.plane import boundary_results
from pages.common.lesson.results import OWN, Results


def shown_results(results: Results, page: str, view: Mapping[str, str]) -> Results:
    """The lesson whose chosen tree is the one on this page, once its player has finished building it."""
    if page == "boundaries":
        return boundary_results(results)
    if page == "" or not results.lesson.descriptor.prunable:
        return results.but(replace(results.lesson, subtree=None))
    if page == "pruning" and results.lesson.subtree is None:
        # Until it is moved, the slider may stand at another tree than the method's own.
        at_start = results.pruning == OWN and view.get("pruning.at") != "end"
        if at_start or results.pruning in results.path_methods:
            unmoved = results.but(replace(results.lesson, subtree=0 if at_start else results.step))
            return results if unmoved.chosen_tree.n_leaves == results.tree.n_leaves else unmoved
    return results


def chosen_replay(results: Results) -> Replay:
    """The growth, ending in the chosen tree."""
    return results.replay if results.choice is None else Replay(results.chosen_tree)
