"""Where a step's panels go. The three columns never move, and the first further panel has a fixed place."""

from collections.abc import Sequence

from pages.common.player.scene import Panel

_COLUMNS = "minmax(0, 28fr) minmax(0, 30fr) minmax(0, 42fr)"
_TOPS = ("rows", "working", "tree")


def arrange(
    panels: dict[str, Panel], hosts: Sequence[str] = (), wide: bool = False
) -> tuple[dict[str, Panel], str]:
    """The panels that have a place, and their grid.

    `hosts` are the top panels that leave room below them, which the other panels take in their order. The
    first host keeps that room even while it is empty, so that its picture does not change size.
    A `wide` panel takes the room of all the hosts.
    """
    kept = {name: panels[name] for name in ("working", "rows", "tree")}
    below = {name: name for name in _TOPS}
    if hosts and hosts[0] != "working":  # text starts at the top, whatever its room
        below[hosts[0]] = "."
    further = [name for name in panels if name not in _TOPS]
    if wide:
        further = further[:1] * len(hosts)
    for host, name in zip(hosts, further, strict=False):
        below[host], kept[name] = name, panels[name]
    tops, bottoms = " ".join(_TOPS), " ".join(below.values())
    return kept, f'"{tops}" minmax(0, 60fr) "{bottoms}" minmax(0, 40fr) / {_COLUMNS}'
