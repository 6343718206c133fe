"""What a page's player shows. Each page's `display.py` decides it, for the app and for every export."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace

from pages.common.locale import _
from pages.common.player.scene import Scene

GROWTH = "growth"  # the player of Step through, to which other pages lead
# The steps of a lecture-sized table are light; those of a larger one each hold two charts of its rows.
MOST_LIGHT_STEPS, MOST_STEPS = 2000, 200


@dataclass(frozen=True)
class Clip:
    """A scene for a player with no app behind it: the offline page, a notebook, a course's site."""

    scene: Scene
    note: str  # plain text, shown above the player
    start: int
    most_steps: int
    ending: int
    title: str = ""

    def noted(self, note: str) -> "Clip":
        return replace(self, note=f"{self.note} {note}".strip())

    def of_trees(self, total: int) -> "Clip":
        """For a scene with a step for each tree, which may have left some out."""
        words = _("The slider stops at {kept} of the {total} trees, among them the smallest ones.")
        kept = self.scene.length
        return self.noted(words.format(kept=kept, total=total)) if kept < total else self


@dataclass(frozen=True)
class Playback:
    """`timeline` and `look` together determine the scene. A new look redraws the same step."""

    name: str  # of the player
    build: Callable[[], Scene]
    timeline: Hashable = None
    look: Hashable = None
    start: int = 0  # until the player is moved
    caption: str = ""  # plain text, without which the scene would be unclear
    most_steps: int = MOST_STEPS  # that fit in a file
    ending: int = 1  # the last steps, which show the finished model
    # The step at which each round starts, and then the length. A new timeline opens in the same round.
    rounds: Callable[[], Sequence[int]] = tuple

    def clip(self, step: int | None = None) -> Clip:
        scene = self.build()
        start = min(self.start if step is None else step, scene.length - 1)
        return Clip(scene, self.caption, start, self.most_steps, self.ending)
