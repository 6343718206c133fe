"""Some of a scene's steps as a scene of their own, for a page that cannot hold them all."""

import json
import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace

from markupsafe import Markup, escape

from pages.common.player.scene import Chart, Frame, Panel, Scene, Spec

_STEP = re.compile(r'(?<= data-(?:goto|drag)=")\d+')
_STEPS = re.compile(r"(?<= data-links=')\[[\d,]*\]")


def excerpt(scene: Scene, kept: Sequence[int]) -> Scene:
    """`kept` ascends. Whatever led to a step that is left out leads to the next one that is kept."""
    shapes: dict[int, tuple[Spec, Spec]] = {}  # by identity, since many frames share one

    def place(step: int) -> int:
        return min(bisect_left(kept, step), len(kept) - 1)

    def html(piece: str) -> Markup:
        linked = _STEP.sub(lambda step: str(place(int(step[0]))), escape(piece))
        return Markup(_STEPS.sub(lambda steps: str([*map(place, json.loads(steps[0]))]), linked))

    def shape(old: Spec) -> Spec:
        if "rectangles" not in old:
            return old
        if id(old) not in shapes:
            boxes = [
                [*box[:-2], *(bisect_left(kept, step) for step in box[-2:])] for box in old["rectangles"]
            ]
            shapes[id(old)] = old, old | {"rectangles": [box for box in boxes if box[-2] < box[-1]]}
        return shapes[id(old)][1]

    def panel(old: Panel) -> Panel:
        if isinstance(content := old.content, Chart):
            return replace(old, content=replace(content, shapes=[*map(shape, content.shapes)]))
        return replace(old, content=[*map(html, [content] if isinstance(content, str) else content)])

    def frame(old: Frame) -> Frame:
        return replace(
            old,
            panels={name: panel(each) for name, each in old.panels.items()},
            skips=[(max(bisect_left(kept, back + 1) - 1, 0), place(on)) for back, on in old.skips],
            question=old.question and frame(old.question),
        )

    return replace(scene, length=len(kept), frame=lambda number: frame(scene.frame(kept[number])))
