"""The price of a leaf on three scales: α = ccp_alpha × n = cp × R(root)."""

from enum import StrEnum

from engine.pruning.cost_complexity import PruningPath, Risk


class Scale(StrEnum):
    ALPHA = "α"
    CCP_ALPHA = "ccp_alpha"  # scikit-learn's
    CP = "cp"  # rpart's

    def unit(self, path: PruningPath) -> float:
        """The α that 1 on this scale stands for."""
        if self is Scale.ALPHA:
            return 1.0
        return path.total_weight if self is Scale.CCP_ALPHA else float(path.node_risks[0]) or 1.0

    def fits(self, path: PruningPath) -> bool:
        """Whether the program that uses this scale prunes by the path's risk."""
        if self is Scale.ALPHA or path.tree.data.regression:
            return True
        if self is Scale.CCP_ALPHA:
            return path.risk is Risk.IMPURITY
        return path.risk is Risk.LOSS or (path.risk is Risk.ERRORS and path.tree.loss is None)
