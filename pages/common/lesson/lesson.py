"""Everything that the user has chosen, as one frozen value. Every page is drawn from it."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from engine.splits import Path, Split
from pages.common.lesson.data_choice import DataChoice
from pages.common.methods import METHODS
from pages.common.methods.descriptor import Descriptor, Kind

MOST_FOLDS = 100
PENALTY_RANGE, LEVEL_RANGE = (0.0, 1e6), (1e-6, 1.0)


@dataclass(frozen=True)
class Lesson:
    data: DataChoice = field(default_factory=DataChoice)
    method: str = "cart"
    settings: tuple[tuple[str, Any], ...] = ()  # those that differ from the method's defaults
    imposed: tuple[tuple[Path, Split | None], ...] = ()  # the user's own splits, oldest first; None stops
    trial: int = 0  # which of a boosted model's trees the pages show
    pruning: str | None = None  # the way to prune; None is the method's usual one
    subtree: int | None = None  # the step chosen in that way of pruning; None keeps the method's own tree
    leaf_penalty: float = 0.5  # of pruning by the pessimistic error
    pruning_level: float = 0.05  # of significance, in chi-squared pruning
    folds: int = 10  # of cross-validation, dealt with the data's seed
    axes: tuple[str, ...] = ()  # the features drawn on the plane; none means the most important
    sliced: bool = False  # with other features in use, a slice of the tree in place of a refit
    ask: bool = False  # the replay asks before it reveals
    decimals: int | None = None  # of the numbers shown; None gives each kind its usual

    @property
    def descriptor(self) -> Descriptor:
        return METHODS[self.method]

    @property
    def fit(self) -> tuple[Any, ...]:
        """What determines the fitted model."""
        return self.data, self.method, self.settings, self.imposed

    def setting(self, name: str) -> Any:
        return dict(self.settings).get(name, self.descriptor.default(name))

    def with_setting(self, name: str, value: Any) -> "Lesson":
        settings = dict(self.settings) | {name: value}
        changed = (
            (key, settings[key]) for key in sorted(settings) if settings[key] != self.descriptor.default(key)
        )
        lesson = replace(self, settings=tuple(changed))
        # One that only steers the pruning leaves the grown tree, and so the place in its pruning.
        prunes = any(setting.prunes for setting in self.descriptor.settings if setting.name == name)
        return lesson if prunes else replace(lesson, trial=0, subtree=None)

    def with_method(self, method: str) -> "Lesson":
        """What the user has said about the data, such as a loss matrix, stays if the new method takes it."""
        taken = {setting.name for setting in METHODS[method].settings if setting.kind.names_the_data}
        settings = tuple((name, value) for name, value in self.settings if name in taken)
        return self.afresh(method=method, settings=settings)

    def afresh(self, **changes: Any) -> "Lesson":
        """For another tree, without the choices that were made on this one."""
        return replace(self, imposed=(), trial=0, pruning=None, subtree=None, **changes)

    def settings_but(self, unwanted: Callable[[Kind], bool]) -> tuple[tuple[str, Any], ...]:
        names = {setting.name for setting in self.descriptor.settings if unwanted(setting.kind)}
        return tuple((name, value) for name, value in self.settings if name not in names)

    def with_imposed(self, imposed: tuple[tuple[Path, Split | None], ...]) -> "Lesson":
        return replace(self, imposed=imposed, subtree=None)
