"""What a page's player shows. Each page's `display.py` decides it, for the app and for every export."""

from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass

from engine.impurity import CRITERIA, Criterion
from pages.common.player.scene import Scene
from pages.common.wording.impurity import MEASURES

View = Mapping[str, str]  # a page's small choices, as a link carries them


@dataclass(frozen=True)
class Playback:
    """`timeline` and `look` together determine the scene. A new look redraws the same step."""

    name: str  # of the player
    build: Callable[[], Scene]
    timeline: Hashable = None
    look: Hashable = None
    start: int = 0  # until the player is moved
    caption: str = ""  # plain text, without which the scene would be unclear


def chosen(view: View, key: str, ids: Collection[str]) -> str:
    """The id kept under `key`, such as "impurity.tab"; the first of `ids` if it is not among them."""
    kept = view.get(key, "")
    return kept if kept in ids else next(iter(ids))


def chosen_measure(view: View, key: str, measures: Sequence[str] = MEASURES) -> Criterion:
    return CRITERIA[chosen(view, key, measures)]
