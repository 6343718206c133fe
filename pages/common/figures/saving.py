"""The buttons that save a figure outside the player. In the player, each panel has its own."""

from collections.abc import Iterable

from markupsafe import Markup

from pages.common.figures import markup
from pages.common.locale import _


def save_buttons() -> Markup:
    return Markup('<sl-save title="{}"></sl-save>').format(_("Save this chart as an image"))


def savable(pieces: Iterable[Markup]) -> list[Markup]:
    return markup.box("sl-savable", [*pieces, save_buttons()])
