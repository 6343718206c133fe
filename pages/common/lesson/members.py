"""The trees of a lesson's model: how many there can be, and which one is in view. No Streamlit."""

from engine.explain.replay import Replay
from pages.common.lesson.results import Results


def most_trees(results: Results) -> int:
    """Known without fitting. Boosting can stop sooner."""
    return results.method.workload(results.train).trees


def member_text(results: Results) -> str:
    """Which tree of a forest or a booster is in view, and what it learnt from. Empty for other models."""
    rounds = results.lesson.descriptor.rounds
    return rounds.caption(results.model, results.tree_number) if rounds else ""


def chosen_replay(results: Results) -> Replay:
    """The growth, ending in the chosen tree."""
    return results.replay if results.choice is None else Replay(results.chosen_tree)
