"""Titled blocks of a still figure, side by side where there is room."""

from collections.abc import Iterable

from markupsafe import Markup


def section(title: str, pieces: Iterable[str], narrow: bool = False) -> Markup:
    block = Markup('<div class="{}"><div class="sl-heading-line">{}</div>{}</div>')
    return block.format("sl-narrow" if narrow else "", title, Markup().join(pieces))


def side_by_side(sections: Iterable[Markup], least_em: int = 15) -> Markup:
    """A section goes to the next line before it gets narrower than `least_em`."""
    blocks = Markup('<div class="sl-side-by-side" style="--least: {}em">{}</div>')
    return blocks.format(least_em, Markup().join(sections))


def scrolling(pieces: Iterable[Markup]) -> Markup:
    return Markup('<div class="sl-scroll" tabindex="0">{}</div>').format(Markup().join(pieces))
