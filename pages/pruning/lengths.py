"""The description lengths of two trees that are known only by their counts. No Streamlit."""

from collections.abc import Sequence
from dataclasses import replace

from markupsafe import Markup

from engine.pruning.penalties import DescriptionLength, Size
from pages.common.figures import markup
from pages.common.figures.formulas import formulas_html
from pages.common.locale import _
from pages.common.wording.formulas import Formula
from pages.common.wording.numbers import count, decimal
from pages.pruning.rules import prices_text

_MOST_BITS = 60  # of a number of rows that is worth writing out


def tree_name(position: int) -> str:
    return _("Tree {number}").format(number=position + 1)


def lengths_html(attributes: int, classes: int, rows: int | None, sizes: Sequence[Size]) -> list[Markup]:
    rule, formulas = DescriptionLength(attributes, classes, rows or 1), []
    for position, size in enumerate(sizes):
        bits = rule.of_tree(size)
        cost = f"{decimal(bits.value)} + {count(size.errors)} log₂ n"
        label = _("{tree} costs {cost} bits.").format(tree=tree_name(position), cost=cost)
        if rows:
            formulas.append(Formula(f"{label} n = {rows}:", rule.cost(size), True))
        else:
            formulas.append(Formula(f"{label} " + _("Its tests and leaves:"), bits))
    if power := rule.break_even(*sizes):
        formulas.append(
            Formula(_("They cost the same when log₂ n is the extra bits over the errors saved:"), power)
        )
    verdict = _for_rows(rule, sizes) if rows else ""
    return [
        markup.lead(f"{verdict} {_for_any_rows(rule, sizes)}".strip(), prices_text(rule, "n")),
        *formulas_html(formulas),
    ]


def _for_rows(rule: DescriptionLength, sizes: Sequence[Size]) -> str:
    if (shorter := rule.shorter(*sizes)) is None:
        return _("With n = {n}, they cost the same.").format(n=count(rule.rows))
    return _("With n = {n}, {tree} is better.").format(
        n=count(rule.rows), tree=tree_name(sizes.index(shorter))
    )


def _for_any_rows(rule: DescriptionLength, sizes: Sequence[Size]) -> str:
    if power := rule.break_even(*sizes):
        fewest = min(range(2), key=lambda position: sizes[position].errors)
        rows = decimal(2 ** float(power.value)) if power.value < _MOST_BITS else f"2^{decimal(power.value)}"
        sentence = _("They are equal at n = {n}. With fewer rows {small} is better, and with more {large}.")
        return sentence.format(n=rows, small=tree_name(1 - fewest), large=tree_name(fewest))
    if (shorter := replace(rule, rows=2).shorter(*sizes)) is None:
        return _("They cost the same for any n.")
    return _("{tree} is better for any n above 1.").format(tree=tree_name(sizes.index(shorter)))
