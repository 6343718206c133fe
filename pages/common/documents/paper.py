"""Booklets as one file to print."""

from collections.abc import Sequence
from io import BytesIO
from typing import Literal

from engine import jobs
from pages.common.documents.blocks import Booklet
from pages.common.documents.latex import latex_source
from pages.common.documents.typesetting import pdf
from pages.common.documents.typst import TypstSource

PaperFormat = Literal["pdf", "tex"]

_AT_ONCE = 10  # booklets; Typst holds all its pages in memory, and reports no progress


def on_paper(title: str, booklets: Sequence[Booklet], form: PaperFormat) -> bytes:
    if form == "tex":
        return latex_source(booklets).encode()

    def typeset(start: int) -> bytes:
        source = TypstSource(title, booklets[start : start + _AT_ONCE])
        return pdf(source.text, source.images)

    parts = list(jobs.in_turn(typeset, range(0, len(booklets), _AT_ONCE)))
    return parts[0] if len(parts) == 1 else _joined(title, parts)


def _joined(title: str, parts: list[bytes]) -> bytes:
    from pypdf import PdfWriter  # slow to import

    whole = PdfWriter()
    for part in parts:
        whole.append(BytesIO(part))
    whole.add_metadata({"/Title": title})
    whole.write(content := BytesIO())
    return content.getvalue()
