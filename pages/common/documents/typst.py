"""Booklets as Typst, whose functions are in paper.typ."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from pathlib import Path

from pages.common.documents.blocks import (
    Answer,
    Aside,
    Blank,
    Block,
    Booklet,
    Figure,
    Figures,
    Formulas,
    Heading,
    Outline,
    Paragraph,
    PartitionFigure,
    Room,
    Table,
    Together,
    TreeFigure,
)
from pages.common.documents.figures import figure_drawing
from pages.common.documents.fitting import Column, fitted, is_long, may_overflow, scale_on_paper, unbroken
from pages.common.documents.typst_symbols import typst_symbols
from pages.common.figures.printed.svg import as_svg
from pages.common.locale import language
from pages.common.wording import escaping
from pages.common.wording.formulas import TYPST, Formula

_STYLE = Path(__file__).with_name("paper.typ").read_text(encoding="utf-8")


class TypstSource:
    def __init__(self, title: str, booklets: Iterable[Booklet]) -> None:
        self.images: dict[str, str] = {}  # SVG, by file name
        settings = f'#set document(title: {escaping.typst(title)})\n#set text(lang: "{language.get()}")'
        self.text = "\n".join([settings, _STYLE, *map(self._booklet, booklets)])

    def _booklet(self, booklet: Booklet) -> str:
        content = self._content(list(booklet.blocks))
        return _call("#booklet", [_words(booklet.footer), str(booklet.two_sided).lower(), content])

    def _content(self, blocks: Sequence[Block]) -> str:
        calls = (self._call(block, following) for block, following in zip_longest(blocks, blocks[1:]))
        return "{\n" + "\n".join(calls) + "\n}"

    def _call(self, block: Block, following: Block | None) -> str:
        match block:
            case Heading(text, level):
                return f"heading(level: {level}, {_words(text)})"
            case Paragraph(text, symbols):
                content = _words(text) + (f" + [ ${typst_symbols(symbols)}$]" if symbols else "")
                return f"{'lead' if isinstance(following, Formulas | Table) else 'block'}({content})"
            case Aside(text):
                return f"aside({_words(text)})"
            case Formulas(formulas) if not any(formula.label for formula in formulas):
                return _call("in-a-row", map(_math, formulas))
            case Formulas(formulas):
                return _call("formulas", (f"{_words(each.label)}, {_math(each)}" for each in formulas))
            case Table(_, rows):
                return "\n".join(_table(part, [row.wins for row in rows]) for part in fitted(block))
            case TreeFigure() | PartitionFigure():
                return self._pictures([block])
            case Figures(figures):
                return self._pictures(figures)
            case Outline(lines):
                return _call("outline-of", (f"({depth}, {_words(line)})" for depth, line in lines))
            case Blank(label, options):
                return _call("options" if options else "blank", map(_words, [label, *options]))
            case Answer(label, text):
                return f"block(above: 0.7em, {_words(f'{label}: ')} + strong({_words(text)}))"
            case Room(lines):
                return f"v({lines} * 6mm)"
            case Together(blocks) if may_overflow(blocks):
                return self._content(blocks)
            case Together(blocks):
                return f"together({self._content(blocks)})"

    def _pictures(self, figures: Sequence[Figure]) -> str:
        calls = []
        for figure in figures:
            drawing, name = figure_drawing(figure), f"{len(self.images)}.svg"
            self.images[name] = as_svg(drawing)
            width = drawing.width * scale_on_paper(drawing, len(figures))
            calls.append(f'picture("{name}", {width:.1f}pt, {_words(figure.caption)})')
        return f"align(center, {' + '.join(calls)})"


def _call(function: str, arguments: Iterable[str]) -> str:
    return f"{function}({', '.join(arguments)})"


def _words(text: str) -> str:
    return escaping.typst("\u200b".join(unbroken(text)))


def _math(formula: Formula) -> str:
    working, result = formula.equation(TYPST, typst_symbols(formula.symbols))
    return f"${working}bold({result})$" if formula.decides else f"${working}{result}$"


def _table(columns: list[Column], winners: list[bool]) -> str:
    widths = "".join(f"{column.width + 1.2:.1f}em, " if column.width else "auto, " for column in columns)
    aligns = "".join("right, " if column.numeric else "left, " for column in columns)
    head, *rows = zip(*(map(_words, column.cells) for column in columns), strict=True)
    cells = (
        f"strong({cell})" if wins else cell for row, wins in zip(rows, winners, strict=True) for cell in row
    )
    return _call(
        "ruled",
        [str(is_long(columns)).lower(), f"({widths})", f"({aligns})", f"({', '.join(head)},)", *cells],
    )
