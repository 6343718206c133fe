"""A tree of cards as a plain SVG, for files and print.

Its looks are attributes, which slide and drawing programs understand. On a page, tree.css overrules them.
"""

import textwrap
import unicodedata

from markupsafe import Markup

from pages.common.figures import tree_layout
from pages.common.figures.style import MUTED, colour, marker_path
from pages.common.figures.tree_nodes import Card
from pages.common.locale import _
from pages.common.wording.text import shorten

_WIDTH, _COLUMN, _LINE, _CURVE = 140, 152, 15, 28
_TYPE = 13
_LETTERS = 20  # on a line of an edge's label
_NAMED = 4  # classes on a card
_INK, _FAINT, _PAPER = "#1c1e24", "#4e5054", "#ffffff"
_FONTS = "Arial, Helvetica, 'Liberation Sans', 'DejaVu Sans', 'Noto Sans', sans-serif"


def tree_svg(
    cards: dict[int, Card], states: str, below: dict[int, list[int]], focus: int | None
) -> tuple[list[Markup], tuple[float, float]]:
    """The pieces and their size. `states` has a letter for each card, as in tree.py."""
    labels = {node: _label(card) for node, card in cards.items()}
    height = 34 + _LINE * max(len(card.facts) + min(len(card.classes), _NAMED) for card in cards.values())
    level = height + _CURVE + 6 + _LINE * max(map(len, labels.values()))
    points = {node: (x * _COLUMN, y * level) for node, (x, y) in tree_layout.places(below).items()}
    across, down = zip(*points.values(), strict=True)
    size = round(max(across) - min(across) + _COLUMN), max(down) + height + 26
    opening = Markup(
        '<svg class="sl-tree" viewBox="{:.0f} -8 {} {}" width="{}" font-family="{}" font-size="{}" '
        'text-anchor="middle" fill="{}" role="group" aria-label="{}">'
    )
    pieces = [opening.format(min(across) - _COLUMN / 2, *size, size[0], _FONTS, _TYPE, _INK, _("The tree"))]
    for parent, children in below.items():
        start = points[parent][0], points[parent][1] + height
        pieces += [_edge(cards[child], start, points[child], len(labels[child])) for child in children]
    for (node, card), state in zip(cards.items(), states, strict=True):
        group = Markup('<g class="sl-node{}" data-node="{}" transform="translate({:.0f} {})">')
        pieces.append(
            group.format(" sl-focus" if node == focus else "", card.number, *points[node])
            + _card(card, state, height, labels[node])
            + Markup("</g>")
        )
    return [*pieces, Markup("</svg>")], size


def _label(card: Card) -> list[str]:
    """A long label drops the feature's name, which stands in the card above."""
    words = card.condition if len(card.condition) <= _LETTERS else card.answer
    return textwrap.wrap(words, _LETTERS, max_lines=3, placeholder="…")


def _edge(card: Card, start: tuple[float, float], end: tuple[float, float], lines: int) -> Markup:
    """It stops above its label."""
    (x0, y0), (x1, y1), middle = start, end, start[1] + _CURVE / 2
    outline = (
        f"M{x0:.0f} {y0}C{x0:.0f} {middle} {x1:.0f} {middle} {x1:.0f} {y0 + _CURVE}V{y1 - 6 - _LINE * lines}"
    )
    edge = Markup(
        '<path class="sl-edge" d="{}" fill="none" stroke="{}" stroke-opacity=".55" stroke-width="{:.1f}"/>'
    )
    return edge.format(outline, card.tint, 1.2 + 10 * card.share)


def _card(card: Card, state: str, height: int, label: list[str]) -> Markup:
    left, right = 6 - _WIDTH // 2, _WIDTH // 2 - 6
    box = Markup('<rect x="{}" width="{}" height="{}" rx="6" ').format(-_WIDTH // 2, _WIDTH, height)
    parts = [
        Markup("<title>{}</title>").format(
            "\n".join(filter(None, [card.name, card.condition, card.feature]))
        ),
        *(_text(line, 0, -6 - _LINE * at, _COLUMN, "sl-edge-label") for at, line in enumerate(label[::-1])),
        box + Markup('class="sl-box" fill="{}" stroke="{}"/>').format(_PAPER, _FAINT),
    ]
    if state == "l":
        parts.append(box + Markup('fill="{}" fill-opacity=".2"/>').format(card.tint))
    if state == "f":
        parts.append(_text("▾", 0, height + 14))
    number = f"#{card.number}" if card.parent >= 0 else ""
    heading, taken = {"l": f"→ {card.prediction}", "o": "?"}.get(state, card.feature), 8 * len(number)
    parts += [
        _text(number, left, 17, css="sl-badge", anchor="start"),
        _text(heading, taken / 2, 17, _WIDTH - 14 - taken, "sl-heading"),
        *(_text(fact, 0, 43 + _LINE * at) for at, fact in enumerate(card.facts)),
    ]
    x = float(left)
    for code, _name, _rows, share in card.classes or [(-1, "", "", 1.0)]:
        fill = colour(code) if code >= 0 else MUTED if card.classes else card.tint
        bar = Markup('<rect x="{:.1f}" y="23" width="{:.1f}" height="5" fill="{}"/>')
        parts.append(bar.format(x, share * (right - left), fill))
        x += share * (right - left)
    largest = sorted(card.classes, key=lambda part: -part[3])[: _NAMED - (len(card.classes) > _NAMED)]
    y = 43 + _LINE * len(card.facts)
    for code, name, rows, _share in (part for part in card.classes if part in largest):
        parts += [
            marker_path(code, f"translate({left + 5} {y - 4})scale(4)") if code >= 0 else Markup(),
            _text(name, left + 13, y, _WIDTH - 29 - 7 * len(rows), anchor="start"),
            _text(rows, right, y, anchor="end"),
        ]
        y += _LINE
    return Markup().join([*parts, _text("…", 0, y) if len(largest) < len(card.classes) else ""])


def _text(
    text: str, x: float, y: float, room: float = _WIDTH - 8, css: str = "", anchor: str = "middle"
) -> Markup:
    """Cut until it fits. A letter is about 0.54 of its size wide."""
    width = _TYPE * sum(1 if unicodedata.east_asian_width(letter) in "WF" else 0.54 for letter in text)
    text = shorten(text, max(3, int(len(text) * room / (width or 1))))
    element = Markup('<text class="{}" x="{:g}" y="{}" text-anchor="{}" font-weight="{}">{}</text>')
    return element.format(css, x, y, anchor, "bold" if css == "sl-heading" else "normal", text)
