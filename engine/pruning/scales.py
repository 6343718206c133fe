"""The price of a leaf on three scales: α = ccp_alpha × n = cp × R(root)."""

from decimal import ROUND_CEILING, ROUND_HALF_UP, Decimal
from enum import StrEnum

from engine.pruning.cost_complexity import PruningPath, Risk

_MOST_DIGITS = 15
_MARGIN = 1e-9  # relative: more than a library's rounding can move the start of a range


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

    def value_for(self, path: PruningPath, step: int, alpha: float | None = None) -> float:
        """A short number on this scale that, typed back, gives the step's tree.

        It is `alpha`, or else the start of the step's range, rounded up where the nearest would fall outside.
        """
        unit, start = self.unit(path), float(path.alphas[step])
        exact = Decimal(f"{(start if alpha is None else alpha) / unit:.{_MOST_DIGITS}g}")
        if not exact:
            if path.step(0) == step:
                return 0.0
            # Any positive price cuts the splits that gain nothing.
            half_the_next = path.alphas[step + 1 : step + 2] / unit / 2
            exact = Decimal(f"{min([1e-4, *half_the_next]):.1g}")
        # Another program may find the start a hair higher than we do.
        least = start * (1 + _MARGIN) if alpha is None and self is not Scale.ALPHA else -1.0
        size = exact.adjusted()
        usual = 3 + min(max(size + 1, 0), 6)  # three decimals, or three digits of a small number
        for digits in range(usual + (self is not Scale.ALPHA), _MOST_DIGITS + 1):
            place = Decimal(1).scaleb(size + 1 - digits)
            nearest = exact.quantize(place, ROUND_HALF_UP)
            above = (exact + place / 1000).quantize(place, ROUND_CEILING)
            # At the usual length, rounding up would look like a slip.
            for value in map(float, (nearest, above) if digits > usual else (nearest,)):
                if value * unit > least and path.step(value * unit) == step:
                    return value
        return float(exact)
