"""Frames as JSON for the player, with everything that they share written once."""

import json
import re
from collections.abc import Callable, Hashable, Iterable
from functools import partial
from typing import Any

from markupsafe import Markup, escape

from pages.common.player.scene import Chart, Frame, Panel, Scene

Cached = Callable[[Hashable, Callable[[], Any]], Any]  # the result under a key, built if it is new

MOST_BYTES = 1_900_000  # of one message to the browser


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), allow_nan=False)


class _Assets:
    def __init__(self) -> None:
        self.numbers: dict[str, int] = {}  # by JSON text
        self._seen: dict[
            int, tuple[Any, int]
        ] = {}  # by identity, to spare writing a large trace for each frame

    def number(self, asset: Any) -> int:
        if id(asset) not in self._seen:
            self._seen[id(asset)] = asset, self.numbers.setdefault(_json(asset), len(self.numbers))
        return self._seen[id(asset)][1]

    def each(self, assets: Iterable[Any]) -> list[int]:
        return [self.number(asset) for asset in assets]


def _panel(panel: Panel, assets: _Assets) -> dict[str, Any]:
    around = {"title": assets.number(escape(panel.title)), "note": assets.number(escape(panel.note))}
    if not isinstance(chart := panel.content, Chart):
        pieces = [chart] if isinstance(chart, str) else chart
        return around | {"html": assets.each(map(escape, pieces))}
    parts = {"traces": assets.each(chart.traces), "shapes": assets.each(chart.shapes), "click": chart.click}
    return around | {
        "chart": parts | {"layout": assets.number(chart.layout), "alt": assets.number(chart.alt)}
    }


def _frame(frame: Frame, assets: _Assets) -> dict[str, Any]:
    return {
        "sentence": frame.sentence,
        "place": frame.place,
        "grid": assets.number(frame.grid),
        "panels": {name: _panel(panel, assets) for name, panel in frame.panels.items()},
        "subject": [name for name in frame.subject if name in frame.panels] or [*frame.panels][:1],
        "lit": frame.lit,
        "skips": frame.skips,
        "question": frame.question and _frame(frame.question, assets),
    }


def pack(scene: Scene, first: int = 0, count: int | None = None) -> str:
    """The frames from `first` on: one stretch of them, unless a count is given."""
    assets = _Assets()
    steps = range(first, min(first + (count or scene.stretch), scene.length))
    head = {
        "length": scene.length,
        "slider": scene.slider,
        "skips": [{"text": text, "title": title} for text, title in scene.skips],
        "first": first,
        "frames": [_frame(scene.frame(step), assets) for step in steps],
    }
    return f'{_json(head)[:-1]},"assets":[{",".join(assets.numbers)}]}}'


def sent_bytes(stretch: str) -> int:
    """A stretch travels as a string inside Streamlit's own JSON."""
    return len(json.dumps(stretch))


def stretch_around(scene: Scene, step: int, cached: Cached, key: Hashable) -> str:
    """The stretch that holds a step, halved until it is light enough. `key` names the scene in the cache."""

    def if_light(first: int, count: int) -> str | None:
        stretch = pack(scene, first, count)
        return stretch if count == 1 or sent_bytes(stretch) <= MOST_BYTES else None

    step, count = min(step, scene.length - 1), scene.stretch
    while True:
        first = step // count * count
        if stretch := cached(("stretch", key, first, count), partial(if_light, first, count)):
            return stretch
        count //= 2


def json_script(text: str) -> Markup:
    """JSON as an element of a page."""
    # In a user's text, "</script" would end the element and "<!--" would hide its end.
    inert = Markup(re.sub("<(?=[/!])", r"\\u003c", text))
    return Markup('<script type="application/json">{}</script>').format(inert)
