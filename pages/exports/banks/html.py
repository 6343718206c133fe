"""Blocks as HTML that a course platform shows as it is: inline styles, PNG figures, and no TeX.

Arithmetic is plain text, since a site may have no MathJax, and may strip MathML down to its digits.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from hashlib import sha256

from markupsafe import Markup

from pages.common.documents.blocks import (
    Answer,
    Aside,
    Block,
    Figure,
    Figures,
    Formulas,
    Heading,
    Paragraph,
    Table,
    TreeFigure,
)
from pages.common.documents.figures import figure_drawing
from pages.common.figures.formulas import mathml
from pages.common.figures.printed.drawing import Drawing
from pages.common.figures.printed.labels import LabelledTree, labelled
from pages.common.wording import escaping
from pages.common.wording.formulas import PLAIN, Formula

_TABLE = Markup(
    '<table cellpadding="6" style="border-collapse:collapse;text-align:center;margin-bottom:1em">'
    '<thead><tr style="border-bottom:2px solid #555">{}</tr></thead><tbody>{}</tbody></table>'
)
_ROW = Markup('<tr style="border-bottom:1px solid #ccc">{}</tr>')
_FIGURE = Markup(
    '<div style="display:inline-block;vertical-align:top;max-width:100%;margin:0 1em 1em 0">{caption}'
    '<img src="{folder}/{name}" alt="{alt}" width="{width}" style="max-width:100%;height:auto"></div>'
)


def digest(*parts: object) -> str:
    """Names a thing by its content, so that an import overwrites nothing else."""
    return sha256(repr(parts).encode()).hexdigest()[:32]


@dataclass
class Fragment:
    """Some HTML, and the drawings that it shows."""

    folder: str  # the platform's word for where its images are
    html: Markup = field(default_factory=Markup)
    drawings: dict[str, Drawing] = field(default_factory=dict)  # by the name of each one's file

    def add(self, blocks: Iterable[Block]) -> "Fragment":
        self.html += Markup().join(map(self._written, blocks))
        return self

    def _written(self, block: Block) -> Markup:
        text = escaping.platform
        match block:
            case Heading(words):
                return Markup("<p><strong>{}</strong></p>").format(text(words))
            case Paragraph(words, symbols):
                return Markup("<p>{}{}</p>").format(text(words), _symbols(symbols))
            case Aside(words):
                return Markup("<p><em>{}</em></p>").format(text(words)) if words else Markup()
            case Answer(label, words):
                return Markup("<p>{}: <strong>{}</strong></p>").format(text(label), text(words))
            case Formulas(formulas):
                return Markup().join(map(_formula, formulas))
            case Figures(figures):
                return Markup("<div>{}</div>").format(Markup().join(map(self._figure, figures)))
            case Table(head, rows):
                lines = (_ROW.format(_cells("<td>{}</td>", row.texts())) for row in rows)
                return _TABLE.format(_cells('<th scope="col">{}</th>', head), Markup().join(lines))
        assert isinstance(block, Figure), f"{type(block).__name__} is only for paper"
        return self._figure(block)

    def _figure(self, figure: Figure) -> Markup:
        drawing = figure_drawing(figure)
        name = f"{digest(drawing)[:16]}.png"
        self.drawings[name] = drawing
        read_aloud = _in_words(labelled(figure.tree, figure.detail)) if isinstance(figure, TreeFigure) else ""
        caption = Markup("<strong>{}</strong><br>").format(escaping.platform(figure.caption))
        return _FIGURE.format(
            caption=caption if figure.caption else "",
            folder=self.folder,
            name=name,
            alt=escaping.platform_plain(f"{drawing.title}. {read_aloud}".strip()),
            width=drawing.width,
        )


def _cells(cell: str, texts: Iterable[str]) -> Markup:
    return Markup().join(Markup(cell).format(escaping.platform(text)) for text in texts)


def _symbols(latex: str) -> Markup:
    return Markup(" &emsp;") + mathml(latex) if latex else Markup()


def _formula(formula: Formula) -> Markup:
    arithmetic = " ".join(formula.pieces(PLAIN))
    result = formula.result if arithmetic else formula.result.removeprefix("= ")
    label = Markup("{}{}<br>").format(escaping.platform(formula.label), _symbols(formula.symbols))
    return Markup("<p>{}{} <strong>{}</strong></p>").format(
        label if formula.label else "", arithmetic, result
    )


def _in_words(tree: LabelledTree, node: int = 0) -> str:
    """For a screen reader: a node, and then its branches in brackets."""
    label = tree.labels[node]
    parts = [" ".join(label.answer), label.name, " ".join(label.heading), *label.facts, *label.counts()]
    branches = "; ".join(_in_words(tree, child) for child in tree.below[node])
    return ", ".join(filter(None, parts)) + (f" ({branches})" if branches else "")
