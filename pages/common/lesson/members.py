"""The trees of a lesson's model: how many there can be, and which one is in view. No Streamlit."""

from engine.checks import Unsuitable
from engine.explain.replay import Replay
from engine.tree import Tree
from pages.common.lesson.results import Results
from pages.common.lesson.syllabus import syllabus

ROUNDS_PAGE = "ensembles"


def most_trees(results: Results) -> int:
    """Known without fitting. Boosting can stop sooner."""
    return results.method.workload(results.train).trees


def member_text(results: Results) -> str:
    """Which tree of a forest or a booster is in view, and what it learnt from. Empty for other models."""
    rounds = results.lesson.descriptor.rounds
    return rounds.caption(results.model, results.tree_number) if rounds else ""


def has_rounds_page(results: Results) -> bool:
    """Whether a tree of this model can link to the round that added it."""
    return bool(results.lesson.descriptor.rounds) and syllabus.get().has_page(ROUNDS_PAGE)


def refusal_to_fit(extra: Results) -> Unsuitable | None:
    """Fits a model that a page adds to the lesson's own, and can do without."""
    try:
        _model = extra.model
    except Unsuitable as refusal:
        return refusal
    return None


def is_at_hand(extra: Results) -> bool:
    """Fits it too, unless that is a long job, which the user must ask for."""
    return extra.is_fitted or not (extra.estimate().is_long or refusal_to_fit(extra))


def with_one_tree(results: Results) -> Results:
    return results.but(results.lesson.with_method("cart"))


def comparison_tree(results: Results) -> Tree | None:
    """One full tree, to set beside an ensemble."""
    single = with_one_tree(results)
    return single.tree if is_at_hand(single) else None


def chosen_replay(results: Results) -> Replay:
    """The growth, ending in the chosen tree."""
    return results.replay if results.choice is None else Replay(results.chosen_tree)
