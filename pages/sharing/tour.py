"""The guided path: the slides and then the chapter, in their own order."""

from dataclasses import dataclass
from typing import Any

from pages.locale import N_


@dataclass(frozen=True)
class TourStop:
    title: str
    question: str
    page: str
    lesson: dict[str, Any]  # in the vocabulary of links
    errata: tuple[str, ...] = ()  # where a student's notes will differ


SLIDES = {
    "regions": TourStop(
        N_("A tree divides the plane"),
        N_("Press → to the end. At which split does the tree start to learn the noise?"),
        "boundaries",
        {"data": "moons", "noise": 0.3},
    ),
    "kinds": TourStop(
        N_("Kinds of tree"),
        N_("CART and ID3 both split on outlook. Why does one give it two branches, and the other three?"),
        "compare",
        {"data": "tennis", "compare.with": "cart,id3"},
        (N_("The slides present multiway splits as new in C5.0. ID3 already had them."),),
    ),
    "gini": TourStop(
        N_("The Gini impurity of a split"),
        N_("Why does the branch with four people weigh more than the one with three?"),
        "",
        {"step": 1},
        (N_("What the slides define as “pureza” is impurity: it is 0 when a node has a single class."),),
    ),
    "cuts": TourStop(
        N_("Splitting on a number"),
        N_("Seven ages give six candidate thresholds. Why is it enough to try those?"),
        "",
        {"step": 8},
        (N_("For age ≤ 44 the slides write (3/2)² where (3/5)² belongs. Their result, 0.48, is right."),),
    ),
    "winner": TourStop(
        N_("Choosing the root"),
        N_("Soda wins. Which of its two branches needs another split, and why?"),
        "",
        {"step": 11},
    ),
    "predict": TourStop(
        N_("Predicting a new case"),
        N_("What is the answer for a 15-year-old who likes soda? Does popcorn matter?"),
        "predict",
        {"predict.case": '{"soda":"Yes","age":15}'},
    ),
    "limits": TourStop(
        N_("Stopping early"),
        N_("Raise the maximum depth in the sidebar. When does the test error stop falling?"),
        "boundaries",
        {"data": "moons", "noise": 0.3, "max_depth": 2, "step": 999},
        (
            N_(
                "Three names are misspelt in the slides on scikit-learn. Write min_samples_split, "
                "min_impurity_decrease and plot_tree."
            ),
        ),
    ),
}

CHAPTER = {
    "regression": TourStop(
        N_("Regression trees"),
        N_("Why is the mean the best constant for each side of the threshold?"),
        "",
        {"data": "ten_rows", "max_depth": 2, "step": 7},
    ),
    "pruning": TourStop(
        N_("Cost-complexity pruning"),
        N_("Raise α. Why does the training error never fall, while the test error can?"),
        "pruning",
        {"data": "sine", "points": 30, "noise": 0.5, "max_depth": 3},
        (
            N_(
                "The chapter's Marvel tree has 8 leaves, yet its own cost formula is lowest with 11. "
                "rpart prunes in one pass, which only comes close to weakest-link pruning."
            ),
        ),
    ),
    "measures": TourStop(
        N_("Three measures of impurity"),
        N_("Why do trees grow by Gini or entropy rather than by the error?"),
        "impurity",
        {"impurity.tab": "error"},
    ),
    "categories": TourStop(
        N_("Splitting on a categorical feature"),
        N_("With two classes, why is it enough to split along one order of the categories?"),
        "categories",
        {"data": "loan"},
    ),
    "evaluate": TourStop(
        N_("The confusion matrix and losses"),
        N_("Which class is missed most often? What changes if missing it costs three times as much?"),
        "evaluate",
        {"data": "moons", "noise": 0.5, "method": "rpart", "evaluate.tab": "loss"},
        (
            N_(
                "The chapter's confusion matrix swaps prediction and truth. Read the right way round, "
                "its tree catches 21% of the villains rather than 80%."
            ),
        ),
    ),
}

LECTURES = {
    N_("The slides: how a tree is built"): SLIDES,
    N_("The chapter: regression, pruning and evaluation"): CHAPTER,
}
STOPS = SLIDES | CHAPTER
