"""Small pieces of HTML. Plain strings are escaped on the way in; Markup passes through."""

import json
from collections.abc import Iterable, Sequence

from markupsafe import Markup


def text(sentence: str) -> Markup:
    return Markup('<div class="sl-text">{}</div>').format(sentence)


def aside(sentence: str) -> Markup:
    return Markup('<div class="sl-aside">{}</div>').format(sentence)


def hint(sentence: str) -> Markup:
    return Markup('<div class="sl-hint">{}</div>').format(sentence)


def by_device(mouse: str, touch: str) -> Markup:
    """An instruction in two wordings, of which the browser shows one."""
    return Markup('<span class="sl-mouse">{}</span><span class="sl-touch">{}</span>').format(mouse, touch)


def lead(sentence: str, detail: str = "") -> Markup:
    return Markup('<div class="sl-lead">{}{}</div>').format(sentence, aside(detail) if detail else "")


def box(css: str, pieces: Iterable[Markup]) -> list[Markup]:
    """The pieces stay apart, so that those which frames share still travel once."""
    return [Markup('<div class="{}">').format(css), *pieces, Markup("</div>")]


def sends(**action: object) -> Markup:
    """The attribute by which an element of a frame sends an action to its page."""
    return Markup(' data-send="{}"').format(json.dumps(action))


def with_link(title: str, label: str, **action: object) -> Markup:
    """A panel's title, with a link at its end that sends an action."""
    link = Markup('<span class="sl-linked">{}<button type="button"{}>{}</button></span>')
    return link.format(title, sends(**action), label)


def moves(key: object, start: object = None) -> Markup:
    """The attribute by which an element glides from frame to frame. A new one sets out from `start`."""
    attribute = Markup(' data-move="{}"').format(key)
    return attribute if start is None else attribute + Markup(' data-from="{}"').format(start)


def table(head: Sequence[str], rows: Iterable[Markup], numeric_from: int | None = None) -> list[Markup]:
    cells = _cells("th", head, numeric_from)
    return [Markup('<table class="sl-table"><thead><tr>{}</tr></thead><tbody>').format(cells), *rows, _END]


def row(
    cells: Sequence[str], numeric_from: int | None = None, style: str = "", attributes: str = ""
) -> Markup:
    """`style` may be "strong" or "weak". Cells from `numeric_from` on are set to the right."""
    css = f"sl-{style}" if style else ""
    return Markup('<tr class="{}"{}>{}</tr>').format(css, attributes, _cells("td", cells, numeric_from))


def remark_row(sentence: str, columns: int) -> Markup:
    """Small print about the row above it."""
    return Markup('<tr class="sl-remark"><td colspan="{}">{}</td></tr>').format(columns, sentence)


_END = Markup("</tbody></table>")


def _cells(tag: str, cells: Sequence[str], numeric_from: int | None) -> Markup:
    first = len(cells) if numeric_from is None else numeric_from
    return Markup().join(
        Markup('<{0} class="sl-number">{1}</{0}>' if column >= first else "<{0}>{1}</{0}>").format(tag, cell)
        for column, cell in enumerate(cells)
    )
