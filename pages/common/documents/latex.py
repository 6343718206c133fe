"""Booklets as LaTeX that plain pdflatex compiles in one run. Its own commands are in paper.tex."""

from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path

from engine import jobs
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
from pages.common.documents.figures import figure_latex
from pages.common.documents.fitting import Column, fitted, is_long, may_overflow, unbroken
from pages.common.documents.typesetting import latex_file
from pages.common.figures.printed.latex import PACKAGES
from pages.common.wording import escaping
from pages.common.wording.formulas import LATEX, Formula

_STYLE = Path(__file__).with_name("paper.tex").read_text(encoding="utf-8")
_HEADINGS = {1: "maintitle", 2: "mainheading", 3: "subheading"}


def latex_source(booklets: Sequence[Booklet]) -> str:
    body = "\n\n".join(jobs.in_turn(_booklet, booklets))
    return latex_file(r"\documentclass{article}", _STYLE + PACKAGES, body)


def _booklet(booklet: Booklet) -> str:
    ending = [_command("finishsheet")] if booklet.two_sided else []
    return "\n\n".join([_command("booklet", _words(booklet.footer)), _body(list(booklet.blocks)), *ending])


def _body(blocks: Sequence[Block]) -> str:
    return "\n\n".join(_written(block, following) for block, following in zip_longest(blocks, blocks[1:]))


def _written(block: Block, following: Block | None) -> str:
    match block:
        case Heading(text, level):
            return _command(_HEADINGS[level], _words(text))
        case Paragraph(text, symbols):
            content = _words(text) + (f" ${symbols}$" if symbols else "")
            return _command("lead", content) if isinstance(following, Formulas | Table) else content
        case Aside(text):
            return _command("aside", _words(text))
        case Formulas(formulas) if not any(formula.label for formula in formulas):
            return _command("inarow", "\n".join(_command("alone", _math(each)) for each in formulas))
        case Formulas(formulas):
            return "\n".join(_command("formula", _words(each.label), _math(each)) for each in formulas)
        case Table(_, rows):
            return "\n\n".join(_table(part, [row.wins for row in rows]) for part in fitted(block))
        case TreeFigure() | PartitionFigure():
            return _pictures([block])
        case Figures(figures):
            return _pictures(figures)
        case Outline(lines):
            return "\n".join(
                [r"\medskip", *(_command("branch", str(1 + at), _words(line)) for at, line in lines)]
            )
        case Blank(label, options) if options:
            return "\n".join([f"{_words(label)}:", *(_command("option", _words(each)) for each in options)])
        case Blank(label):
            return _command("blank", _words(label))
        case Answer(label, text):
            return f"{_words(label)}: {_command('textbf', _words(text))}"
        case Room(lines):
            return _command("vspace*", f"{6 * lines}mm")
        case Together(blocks) if may_overflow(blocks):
            return _body(blocks)
        case Together(blocks):
            return "\n".join([r"\begin{together}", _body(blocks), r"\end{together}"])


def _command(name: str, *arguments: str) -> str:
    return f"\\{name}" + "".join(f"{{{argument}}}" for argument in arguments)


def _words(text: str) -> str:
    return r"\allowbreak{}".join(map(escaping.latex, unbroken(text)))


def _math(formula: Formula) -> str:
    working, result = formula.equation(LATEX, formula.symbols)
    return working + (_command("boldsymbol", result) if formula.decides else result)


def _pictures(figures: Sequence[Figure]) -> str:
    share = f"{0.99 / len(figures):.2f}"
    pictures = (
        _command("pictured", share, f"%\n{figure_latex(each)}", _words(each.caption)) for each in figures
    )
    return "{\\medskip\\centering" + "%\n".join(pictures) + "\\par}"


def _table(columns: list[Column], winners: list[bool]) -> str:
    head, *rows = zip(*(map(_words, column.cells) for column in columns), strict=True)
    lines = [
        " & ".join(_command("textbf", cell) if wins else cell for cell in row) + r" \\"
        for row, wins in zip(rows, winners, strict=True)
    ]
    kind, indent = ("longtable", "") if is_long(columns) else ("tabular", r"\hspace*{0.6em}")
    opening = indent + _command("begin", kind, "".join(map(_alignment, columns)))
    top = [opening, r"\toprule", " & ".join(head) + r" \\", r"\midrule"]
    return "\n".join([*top, *lines, r"\bottomrule", _command("end", kind)])


def _alignment(column: Column) -> str:
    if not column.width:
        return "r" if column.numeric else "l"
    ragged = "raggedleft" if column.numeric else "raggedright"
    return rf">{{\{ragged}\arraybackslash}}p{{{column.width:.1f}em}}"
