"""Where a step's panels go. The three columns never move; a panel takes the room of one absent below it."""

from pages.common.player.scene import Panel

_COLUMNS = "minmax(0, 30fr) minmax(0, 37fr) minmax(0, 33fr)"
_TOPS = ("rows", "working", "tree")


def arrange(panels: dict[str, Panel], free: tuple[bool, bool]) -> tuple[dict[str, Panel], str]:
    """The panels that have a place, and their grid.

    `free` says whether the rows and the arithmetic leave room below them. The other panels take those places
    and the one below the tree in their order, and the board only that last one.
    """
    below, kept = list(_TOPS), {name: panels[name] for name in ("working", "rows", "tree")}
    columns = [column for column, has_room in enumerate([*free, True]) if has_room]
    for name in (name for name in panels if name not in _TOPS):
        if columns:
            below[columns.pop(-1 if name == "board" else 0)], kept[name] = name, panels[name]
    return kept, f'"{" ".join(_TOPS)}" minmax(0, 60fr) "{" ".join(below)}" minmax(0, 40fr) / {_COLUMNS}'
