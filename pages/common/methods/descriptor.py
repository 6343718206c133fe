"""All that the interface knows of a method. The sidebar, links, Compare and the command line read it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from enum import Enum, auto
from typing import Any

from engine.dataset import Dataset
from engine.evaluation.grids import Unit
from engine.model import Method
from engine.pruning.cost_complexity import PruningPath
from engine.tree import Tree
from pages.common.locale import N_, _
from pages.common.methods.script import Script

LEAST_WEIGHT, MOST_WEIGHT = 1e-6, 1e6  # of a class
ABOVE_ZERO = 1e-9  # the least value of a setting that cannot be 0


class Kind(Enum):
    CHOICE = auto()
    FLAG = auto()
    WHOLE = auto()
    AMOUNT = auto()
    ROWS_OR_SHARE = auto()
    FEATURES_DRAWN = auto()  # a count, a share, or one of the options
    FEATURE_ORDER = auto()
    CLASS_WEIGHTS = auto()
    CLASS_SHARES = auto()
    LOSS = auto()  # edited on the Evaluate page
    TREE = auto()  # as indented text, which has an editor of its own

    @property
    def names_the_data(self) -> bool:
        return self in (Kind.FEATURE_ORDER, Kind.CLASS_WEIGHTS, Kind.CLASS_SHARES, Kind.LOSS, Kind.TREE)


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
    unset: str = N_("no limit")  # what None means, where the method takes it
    unit: Unit | None = None  # what it measures, if it can be tuned
    prunes: bool = False  # it steers the method's own pruning, so the Pruning page offers it too
    of_target: bool = False  # it is on one target's scale, and is dropped with that target
    not_in_library: str = ""  # why the generated code leaves it out

    def is_share(self, number: float) -> bool:
        """Of a setting that takes counts too. A lesson cannot tell 1 from 1.0, so the unit decides."""
        return 0 < number < 1 or (number == 1 and self.unit is Unit.FRACTION)


@dataclass(frozen=True)
class Abilities:
    chooses: str
    branches: str
    missing: str
    prunes: str
    extras: str = ""
    numbers: bool = True  # as features
    regression: bool = False
    many_classes: bool = True  # more than two

    def refusal(self, data: Dataset) -> str:
        """Why it cannot predict this target; empty if it can."""
        if data.regression and not self.regression:
            return _("It predicts classes, and this target is a number.")
        if len(data.classes) > 2 and not self.many_classes:
            return _("Here it takes two classes, and this target has more.")
        return ""

    def takes(self, data: Dataset) -> bool:
        has_numbers = any(feature.numeric for feature in data.features)
        return (self.numbers or not has_numbers) and not self.refusal(data)

    def in_words(self) -> dict[str, str]:
        return {
            _("Chooses a split by"): _(self.chooses),
            _("Branches of a split"): _(self.branches),
            _("Numeric features"): _("✓ Yes") if self.numbers else _("✗ Only in bins"),
            _("Numeric target"): _("✓ Yes") if self.regression else _("✗ No"),
            _("Rows with a missing value"): _(self.missing),
            _("Pruning"): _(self.prunes),
            _("Also has"): _(self.extras) if self.extras else "–",
        }


@dataclass(frozen=True)
class Variant:
    """Settings that are worth comparing with the usual ones."""

    label: str
    settings: Mapping[str, Any]


@dataclass(frozen=True)
class Rounds:
    """How a model is built that adds up many trees, each grown on rows, weights or targets of its own."""

    caption: Callable[[Any, int], str]  # of a model's tree with that index: what it learnt from
    family: str  # the heading under which the Ensembles page offers it
    unpruned: str  # why the Pruning page has no subtree to offer
    more_rounds: str  # what their number does to overfitting
    at_each_node: str = ""  # how its trees split, where the page would otherwise not show it
    encodes: bool = False  # it turns each row's categories into numbers of that row's own


@dataclass(frozen=True)
class Descriptor:
    title: str
    summary: str
    make: type[Method]
    settings: tuple[Setting, ...]
    abilities: Abilities
    variants: Mapping[str, Variant] = field(default_factory=dict)  # links store the keys
    script: Script | None = None  # if a usual library runs the method
    for_regression: Mapping[str, Any] = field(default_factory=dict)
    own_path: Callable[[Any, Tree], PruningPath] | None = None  # a pruning sequence of the method's own
    listing: Callable[[Tree], str] | None = None  # the real program's printout
    learns: bool = True  # if not, its tree is given, and would be the same on any other rows
    editable: bool = True  # the user may impose splits and stops on its first tree
    prunable: bool = True  # its tree may be cut back after fitting
    rounds: Rounds | None = None

    def offered(self, regression: bool) -> list[Setting]:
        return [setting for setting in self.settings if not (regression and setting.classes_only)]

    def default(self, name: str) -> Any:
        return next(each.default for each in fields(self.make) if each.name == name)  # type: ignore[arg-type]

    def takes(self, name: str, value: Any) -> bool:
        """By the method's own checks."""
        try:
            self.make(**{name: value})
        except ValueError:
            return False
        return True

    def with_defaults(self, values: Mapping[str, Any]) -> dict[str, Any]:
        return {each.name: self.default(each.name) for each in self.settings} | dict(values)

    def build(
        self, values: Mapping[str, Any], data: Dataset, synonyms: Mapping[str, str] | None = None
    ) -> Method:
        """Values that do not apply to this table are passed over. A typed tree may use `synonyms`."""
        chosen = {s.name: values[s.name] for s in self.offered(data.regression) if s.name in values}
        names = {feature.name for feature in data.features}
        for setting in self.settings:
            if setting.kind is Kind.FEATURE_ORDER and setting.name in chosen:
                chosen[setting.name] = tuple(name for name in chosen[setting.name] if name in names)
            if setting.kind is Kind.TREE and synonyms:
                chosen["synonyms"] = tuple(synonyms.items())
        return self.make(**chosen, **(self.for_regression if data.regression else {}))
