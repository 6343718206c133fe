"""Typed class counts, and the case of 400 rows of each class, as tables and arithmetic."""

from collections.abc import Sequence
from dataclasses import replace

from markupsafe import Markup

from engine.arrays import Floats
from engine.demos.concavity import CountedSplit, node_line, preferred
from engine.impurity import CRITERIA, Criterion
from pages.common.figures import markup
from pages.common.figures.formulas import formulas_html
from pages.common.figures.sections import section
from pages.common.figures.style import class_label
from pages.common.locale import _
from pages.common.wording.impurity import MEASURES, line_formulas, measure_name
from pages.common.wording.numbers import count, decimal
from pages.impurity.wording import branch_names, split_formulas

_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"


def counts_table(children: Floats) -> list[Markup]:
    """With a single line of counts, there is a node and no split."""
    n_classes = children.shape[1]
    names = _LETTERS[:n_classes] if n_classes <= len(_LETTERS) else range(1, n_classes + 1)
    lines = [(_("node"), children[0])]
    if len(children) > 1:
        lines = [
            (_("parent"), children.sum(axis=0)),
            *zip(branch_names(len(children)), children, strict=True),
        ]
    head = ["", _("Rows"), *(class_label(code, name) for code, name in enumerate(names))]
    rows = (markup.row([name, count(counts.sum()), *map(count, counts)], 1) for name, counts in lines)
    return markup.table(head, rows, 1)


def node_arithmetic(counts: Floats) -> list[Markup]:
    criteria = (CRITERIA[measure] for measure in MEASURES)
    formulas = (line_formulas(one, [node_line(one, counts)], ())[0] for one in criteria)
    return formulas_html([replace(formula, decides=False) for formula in formulas])


def split_arithmetic(split: CountedSplit) -> list[Markup]:
    return formulas_html(split_formulas(split))


def measures_table(children: Floats, shown: Criterion) -> list[Markup]:
    splits = (CountedSplit(CRITERIA[measure], children) for measure in MEASURES)
    rows = (
        markup.row(
            [measure_name(split.criterion), *map(decimal, (split.before, split.after, split.gain))],
            1,
            "strong" if split.criterion == shown else "",
        )
        for split in splits
    )
    return markup.table(["", _("Parent"), _("Children, weighted"), _("Impurity decrease")], rows, 1)


def split_name(number: int) -> str:
    return _("Split {number}").format(number=number + 1)


def winners_table(options: Sequence[Floats]) -> Markup:
    """Which of some splits of one node each measure would take."""
    rows = []
    for criterion in (CRITERIA[measure] for measure in ("error", "gini", "entropy")):
        splits = [CountedSplit(criterion, children) for children in options]
        first, *tied = preferred(splits)
        gains = (decimal(split.gain) for split in splits)
        rows.append(
            markup.row([measure_name(criterion), *gains, _("a tie") if tied else split_name(first)], 1)
        )
    head = ["", *map(split_name, range(len(options))), _("Winner")]
    return section(_("Impurity decrease"), markup.table(head, rows, 1))
