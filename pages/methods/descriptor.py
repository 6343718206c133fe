"""The methods on offer and their settings, as data. The sidebar, the command line and links all read it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from enum import Enum, auto
from typing import Any

from engine import C45, C50, ID3, Cart, Hunt, Rpart
from engine.dataset import Dataset
from engine.model import Method
from engine.pruning.cost_complexity import PruningPath
from engine.tree import Tree
from pages.locale import N_
from pages.methods.rpart_listing import listing

LEAST_WEIGHT, MOST_WEIGHT = 0.01, 1e6  # of a class


class Kind(Enum):
    CHOICE = auto()
    FLAG = auto()
    WHOLE = auto()
    AMOUNT = auto()
    ROWS_OR_SHARE = auto()
    FEATURE_ORDER = auto()
    CLASS_WEIGHTS = auto()
    CLASS_SHARES = auto()
    LOSS = auto()  # edited on the Evaluate page

    @property
    def names_the_data(self) -> bool:
        return self in (Kind.FEATURE_ORDER, Kind.CLASS_WEIGHTS, Kind.CLASS_SHARES, Kind.LOSS)


@dataclass(frozen=True)
class Setting:
    name: str  # the method's own parameter
    label: str
    kind: Kind
    least: float = 0
    most: float = 1e9
    options: Mapping[Any, str] = field(default_factory=dict)
    main: bool = False  # shown without opening "More settings"
    classes_only: bool = False
    unset: str = N_("no limit")  # what None means, where it is the default


@dataclass(frozen=True)
class Entry:
    title: str
    summary: str
    make: type[Method]
    settings: tuple[Setting, ...]
    for_regression: Mapping[str, Any] = field(default_factory=dict)
    own_path: Callable[[Any, Tree], PruningPath] | None = None  # a pruning sequence of the method's own
    listing: Callable[[Tree], str] | None = None  # the real program's printout

    def offered(self, regression: bool) -> list[Setting]:
        return [setting for setting in self.settings if not (regression and setting.classes_only)]

    def default(self, name: str) -> Any:
        return next(each.default for each in fields(self.make) if each.name == name)  # type: ignore[arg-type]

    def build(self, values: Mapping[str, Any], data: Dataset) -> Method:
        """Values that do not apply to this table are passed over."""
        chosen = {s.name: values[s.name] for s in self.offered(data.regression) if s.name in values}
        names = {feature.name for feature in data.features}
        for setting in self.settings:
            if setting.kind is Kind.FEATURE_ORDER and setting.name in chosen:
                chosen[setting.name] = tuple(name for name in chosen[setting.name] if name in names)
        return self.make(**chosen, **(self.for_regression if data.regression else {}))


_MEASURE, _DEPTH = N_("Impurity measure"), N_("Greatest depth")
_TO_SPLIT, _IN_LEAF = N_("Fewest rows to split a node"), N_("Fewest rows in a leaf")
_LOSS = Setting("loss", N_("Loss matrix"), Kind.LOSS, classes_only=True)
_MULTIWAY = Setting("multiway", N_("A branch for each value"), Kind.FLAG, main=True)
_CONFIDENCE = Setting("confidence", N_("Confidence factor"), Kind.AMOUNT, 0.001, 0.5, main=True)
_MIN_CASES = Setting("min_cases", N_("Fewest rows in a branch"), Kind.WHOLE, 1, main=True)
_CRITERIA = {
    "gini": N_("Gini"),
    "entropy": N_("Entropy (bits)"),
    "entropy_nats": N_("Entropy (nats)"),
    "error": N_("Error"),
}

METHODS = {
    "cart": Entry(
        N_("CART"),
        N_("Two-way splits, with scikit-learn's settings."),
        Cart,
        (
            Setting("criterion", _MEASURE, Kind.CHOICE, options=_CRITERIA, main=True, classes_only=True),
            Setting("max_depth", _DEPTH, Kind.WHOLE, 1, main=True),
            Setting("min_samples_leaf", _IN_LEAF, Kind.ROWS_OR_SHARE, 1, main=True),
            Setting("min_samples_split", _TO_SPLIT, Kind.ROWS_OR_SHARE, 2),
            Setting("max_leaf_nodes", N_("Most leaves"), Kind.WHOLE, 2),
            Setting("min_impurity_decrease", N_("Least fall in impurity"), Kind.AMOUNT),
            Setting(
                "significance",
                N_("Chi-squared test: highest p-value"),
                Kind.AMOUNT,
                0.0001,
                1,
                classes_only=True,
                unset=N_("no test"),
            ),
            Setting("ccp_alpha", N_("Pruning strength"), Kind.AMOUNT),
            Setting("class_weight", N_("Class weights"), Kind.CLASS_WEIGHTS, classes_only=True),
            _LOSS,
        ),
        for_regression={"criterion": "squared_error"},
    ),
    "rpart": Entry(
        N_("rpart"),
        N_("CART as R runs it: surrogate splits for gaps, and pruning by cp."),
        Rpart,
        (
            Setting("cp", N_("Complexity parameter"), Kind.AMOUNT, 0, 1, main=True),
            Setting("minsplit", _TO_SPLIT, Kind.WHOLE, 2, main=True, unset=N_("rpart's default")),
            Setting("minbucket", _IN_LEAF, Kind.WHOLE, 1, unset=N_("rpart's default")),
            Setting("maxdepth", _DEPTH, Kind.WHOLE, 1, 30),
            Setting(
                "split",
                _MEASURE,
                Kind.CHOICE,
                options={"gini": N_("Gini"), "information": N_("Entropy (nats)")},
                classes_only=True,
            ),
            Setting("maxsurrogate", N_("Most surrogates"), Kind.WHOLE, 0, 50),
            Setting("prior", N_("Priors"), Kind.CLASS_SHARES, classes_only=True),
            _LOSS,
        ),
        own_path=Rpart.path,
        listing=listing,
    ),
    "hunt": Entry(
        N_("Hunt"),
        N_("The plain recursive procedure. It takes the features in the order that you set."),
        Hunt,
        (Setting("order", N_("Order of the features"), Kind.FEATURE_ORDER, main=True), _MULTIWAY),
    ),
    "id3": Entry(
        N_("ID3"),
        N_("A branch for each value, chosen by information gain. It takes categories only."),
        ID3,
        (
            Setting(
                "bins", N_("Bins for each numeric column"), Kind.WHOLE, 2, 20, main=True, unset=N_("no bins")
            ),
        ),
    ),
    "c45": Entry(
        N_("C4.5"),
        N_("Gain ratio, gaps shared among the branches, and pruning by estimated errors, as in Weka's J48."),
        C45,
        (
            _CONFIDENCE,
            _MIN_CASES,
            _MULTIWAY,
            Setting("pruned", N_("Prune"), Kind.FLAG),
            Setting("subtree_raising", N_("Raise subtrees"), Kind.FLAG),
        ),
    ),
    "c50": Entry(
        N_("C5.0"),
        N_(
            "C4.5's successor: it merges values into groups, and can boost or make rules. Its rules, "
            "winnowing and costs follow published descriptions, so they can differ from the real program's."
        ),
        C50,
        (
            Setting("trials", N_("Boosting trials"), Kind.WHOLE, 1, 100, main=True),
            Setting("rules", N_("Make a rule set"), Kind.FLAG, main=True),
            Setting("subset", N_("Merge values into groups"), Kind.FLAG, main=True),
            replace(_CONFIDENCE, main=False),
            replace(_MIN_CASES, main=False),
            Setting("global_pruning", N_("Global pruning"), Kind.FLAG),
            Setting("winnow", N_("Winnow the features first"), Kind.FLAG),
            Setting("early_stopping", N_("Let boosting stop early"), Kind.FLAG),
            _LOSS,
        ),
    ),
}


USUAL_BINS = 3
