"""rpart's pruning: one pass from the leaves up, which comes close to the weakest-link sequence."""

from typing import NamedTuple

from engine.tree import Tree

_SAME = 1e-10  # relative


class _Report(NamedTuple):
    """What a node tells its parent."""

    complexity: float
    risk: float
    splits: int


def exceeds(value: float, limit: float) -> bool:
    """By more than rounding."""
    return value > limit * (1 + _SAME)


def complexities(tree: Tree, risks: list[float], alpha: float) -> list[float]:
    """Each inner node's g = (own risk − the risk its children report) / (the splits they report + 1).

    A child that would collapse before its parent counts as a leaf in that sum. The exact sequence looks for
    such links at every depth, and this looks only at the children: that is why the two can differ.
    """
    found = [0.0] * len(risks)
    reports = [_Report(alpha, risk, 0) for risk in risks]
    for node in reversed(range(len(risks))):
        if not tree.children[node]:
            continue
        heard = {child: reports[child] for child in tree.children[node]}
        report = _sum_up(risks[node], list(heard.values()))
        for child in sorted(heard, key=lambda child: reports[child].complexity):
            if not exceeds(report.complexity, reports[child].complexity):
                break
            heard[child] = _Report(alpha, risks[child], 0)
            report = _sum_up(risks[node], list(heard.values()))
        found[node] = report.complexity
        if exceeds(report.complexity, alpha):
            reports[node] = report
    return found


def _sum_up(own_risk: float, children: list[_Report]) -> _Report:
    risk, splits = sum(child.risk for child in children), sum(child.splits for child in children) + 1
    return _Report((own_risk - risk) / splits if exceeds(own_risk, risk) else 0.0, risk, splits)
