"""What a scene leaves out, for a player that has no switch around it to bring that back."""

from collections.abc import Sequence

from markupsafe import Markup

from pages.common.locale import _


def more_detail(pieces: Sequence[Markup]) -> list[Markup]:
    opening = Markup('<details class="sl-more"><summary>{}</summary>').format(_("More detail"))
    return [opening, *pieces, Markup("</details>")] if pieces else []
