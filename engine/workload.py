"""What a method says of a fit beforehand, so that its time and memory can be estimated."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Workload:
    trees: int = 1  # at most: boosting can stop sooner
    max_depth: int | None = None
    max_leaves: int | None = None
    min_leaf: int | float = 1  # rows, or a share of them
    by_level: bool = False  # it splits a level's nodes in one step, and not one node a step
    step_cost: float = 1.0  # of such a step, where CART's is 1
    scores: int = 0  # that a booster keeps for each row; its trees then learn residuals
    settings: tuple[str, ...] = ()  # those of which a lower value means less work
