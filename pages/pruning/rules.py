"""The words of the books' pruning rules: the pessimistic error, the description length and chi-squared."""

from enum import Enum

import numpy as np
from markupsafe import Markup

from engine.pruning.chi_squared_pruning import ChiDecision, Untested
from engine.pruning.decisions import Outcome
from engine.pruning.penalties import Cost, CostDecision, DescriptionLength, Pessimistic
from engine.tree import Tree
from pages.common.figures import markup
from pages.common.locale import N_, _
from pages.common.wording.numbers import count, decimal, in_full, told_apart
from pages.common.wording.phrases import name, phrase
from pages.common.wording.splits import condition_text
from pages.common.wording.text import shorten
from pages.pruning.wording import evidence, grounds

_MOST_BRANCHES, _MOST_CLASSES = 6, 4
_NAMES: dict[Enum, str] = {
    Cost.ERROR_AS_LEAF: N_("Pessimistic error as a leaf"),
    Cost.ERROR_AS_BRANCH: N_("Pessimistic error of the branch"),
    Cost.ERROR: N_("Pessimistic error"),
    Cost.BITS_AS_LEAF: N_("Bits as a leaf"),
    Cost.BITS_AS_BRANCH: N_("Bits of the branch"),
    Cost.BITS: N_("Description length"),
}


@name.register
def _name(quantity: Cost) -> str:
    return _(_NAMES[quantity])


@phrase.register
def _cost_decision(made: CostDecision) -> str:
    if not made.rows:
        return _("No row gets here, so the branch puts none right and is pruned.")
    as_leaf, as_branch = made.compared.values()
    leaf, branch = told_apart(as_leaf, as_branch)
    if isinstance(made.rule, Pessimistic):
        costs = _("Its pessimistic error is {leaf} as a leaf and {branch} as a branch.")
    else:
        costs = _("It takes {leaf} bits as a leaf and {branch} as a branch.")
    outcome = _("So it is pruned.") if made.outcome is Outcome.LEAF else _("So it is kept.")
    return f"{costs.format(leaf=leaf, branch=branch)} {outcome}"


def prices_text(rule: DescriptionLength, rows: str) -> str:
    return _(
        "In bits, a test costs log₂ {attributes} to name its feature, a leaf ⌈log₂ {classes}⌉ = {leaf} to "
        "name its class, and an error log₂ {rows} to name its row."
    ).format(attributes=rule.attributes, classes=rule.classes, leaf=rule.leaf_bits, rows=rows)


@grounds.register
def _cost_grounds(made: CostDecision) -> str:
    if isinstance(made.rule, DescriptionLength):
        rule = prices_text(made.rule, count(made.rule.rows))
    else:
        rule = _("Pessimistic error = (training errors + leaves × penalty) / rows.")
    return f"{rule} " + _("A tie goes to the smaller tree.")


@evidence.register
def _sizes(made: CostDecision, grown: Tree) -> list[Markup]:
    first = int(isinstance(made.rule, Pessimistic))  # which does not count the tests
    sizes = ((_("As a leaf"), made.as_leaf), (_("As a branch"), made.as_branch))
    rows = [markup.row([label, *map(count, size[first:])], 1) for label, size in sizes]
    return markup.table(["", *[_("Tests"), _("Leaves"), _("Errors")][first:]], rows, 1)


@phrase.register
def _test_decision(made: ChiDecision) -> str:
    if not made.test.degrees:
        return _("Its rows share one class or one branch, so the split shows nothing and is pruned.")
    if made.outcome is Outcome.LEAF:
        sentence = _("χ² = {statistic} is below {critical} (p = {p}): that could be chance, so it is pruned.")
    else:
        sentence = _("χ² = {statistic} reaches {critical} (p = {p}): that is significant, so it is kept.")
    test = made.test
    return sentence.format(
        statistic=decimal(test.statistic), critical=decimal(made.critical), p=decimal(test.p_value)
    )


@grounds.register
def _test_grounds(made: ChiDecision) -> str:
    rule = _(
        "χ² adds up (observed − expected)² / expected. In brackets: the rows expected if the split said "
        "nothing about the class. The significance level is {level}."
    ).format(level=in_full(made.level))
    return rule if made.counts.any(axis=1).all() else f"{rule} " + _("An empty branch does not count.")


@evidence.register
def _observed(made: ChiDecision, grown: Tree) -> list[Markup]:
    test, children = made.test, np.array(grown.children[made.node])[made.counts.any(axis=1)]
    classes = [shorten(str(grown.classes[code]), 12) for code in np.flatnonzero(made.counts.any(axis=0))]
    if not test.degrees or len(children) > _MOST_BRANCHES or len(classes) > _MOST_CLASSES:
        return []
    rows = []
    for child, observed, expected in zip(children.tolist(), test.observed, test.expected, strict=True):
        cells = [f"{count(seen)} ({decimal(usual)})" for seen, usual in zip(observed, expected, strict=True)]
        rows.append(
            markup.row([shorten(condition_text(grown.data, grown.condition(child), 3), 26), *cells], 1)
        )
    return markup.table(["", *classes], rows, 1)


@phrase.register
def _untested(made: Untested) -> str:
    return _("A split under it was kept, so it stays too.")


@grounds.register
def _untested_grounds(made: Untested) -> str:
    return _("Only a split whose children are all leaves is tested.")
