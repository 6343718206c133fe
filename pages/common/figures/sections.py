"""Blocks of a still figure: titled, side by side, scrolling or folded away."""

from collections.abc import Iterable, Sequence

from markupsafe import Markup


def section(title: str, pieces: Iterable[str], narrow: bool = False) -> Markup:
    block = Markup('<div class="{}"><div class="sl-heading-line">{}</div>{}</div>')
    return block.format("sl-narrow" if narrow else "", title, Markup().join(pieces))


def side_by_side(sections: Iterable[Markup]) -> Markup:
    return Markup('<div class="sl-side-by-side">{}</div>').format(Markup().join(sections))


def scrolling(pieces: Iterable[Markup]) -> Markup:
    return Markup('<div class="sl-scroll" tabindex="0">{}</div>').format(Markup().join(pieces))


def folded(summary: str, pieces: Sequence[Markup]) -> list[Markup]:
    opening = Markup('<details class="sl-folded-text"><summary>{}</summary>').format(summary)
    return [opening, *pieces, Markup("</details>")]
