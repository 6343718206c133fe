"""What `explain` returns: the player in a cell, and a picture for when the kernel is gone."""

import gzip
from functools import cache, cached_property
from os import PathLike
from pathlib import Path
from typing import Any
from uuid import uuid4

from anywidget import AnyWidget
from IPython.display import display

from engine.model import Model
from pages.common.figures.math_font import embedded_font_face
from pages.common.lesson.playback import Clip
from pages.common.locale import _, speaking
from pages.common.player import files
from pages.common.player.packing import stretch_around
from pages.exports.disk import replacing
from pages.exports.handout import handout
from pages.registry import STYLE
from splitlab.notebook.still import still
from splitlab.notebook.subject import Subject
from splitlab.notebook.tabs import Tab, member_caption, saved_clips, tabs_of

_HERE = Path(__file__).parent
_SCRIPT = files.SCRIPT.replace("export default ", "") + (_HERE / "cell.js").read_text(encoding="utf-8")
# Nested, so that no rule can reach the notebook.
_STYLE = f".sl-view {{{STYLE}{files.CSS}}}" + (_HERE / "cell.css").read_text(encoding="utf-8")


class _Cell(AnyWidget):
    """It has no state, so a saved notebook holds no frames, no player and no Plotly."""

    _esm = (_HERE / "widget.js").read_text(encoding="utf-8")


@cache
def _plotly() -> bytes:
    return gzip.compress(files.plotly_bundle(), compresslevel=1)


class View:
    def __init__(self, subject: Subject, lang: str) -> None:
        self._subject, self._lang = subject, lang
        self._still_class = f"sl-still-{uuid4().hex}"

    @property
    def model(self) -> Model:
        """SplitLab's own model, with the same splits. After a Pipeline it takes the transformed rows."""
        return self._subject.model

    def save(self, path: str | PathLike[str]) -> None:
        """Write one HTML file that needs neither Python nor a network."""
        with speaking(self._lang):
            page = handout(self._subject.results, saved_clips(self._subject), self._subject.notes)
        with replacing(Path(path)) as beside:
            beside.write_text(page, encoding="utf-8")

    def __repr__(self) -> str:
        return f"<SplitLab view of {self.model!r}>"

    def _ipython_display_(self) -> None:
        """Apart: with no kernel, Jupyter shows a widget's error and not the rest of its bundle."""
        for bundle in self._bundles():
            display(bundle, raw=True)  # type: ignore[no-untyped-call]

    def _repr_mimebundle_(self, **_options: Any) -> dict[str, Any]:
        widget, picture, working = self._bundles()
        return widget | picture | {"text/html": picture["text/html"] + working["text/html"]}

    def _bundles(self) -> list[dict[str, Any]]:
        with speaking(self._lang):
            results = self._subject.results
            kept = still(results.tree, self._still_class, (*self._subject.notes, member_caption(results)))
        widget = self._widget._repr_mimebundle_()
        assert widget
        return [widget[0] | {"text/plain": repr(self)}, *kept]

    @cached_property
    def _widget(self) -> _Cell:
        widget = _Cell()
        widget.on_msg(self._reply)
        return widget

    @cached_property
    def _tabs(self) -> list[Tab]:
        return tabs_of(self._subject)

    def _stretch(self, tab: int, choice: int, step: int | None) -> dict[str, Any]:
        """With no step, the one at which the scene starts."""
        memo = self._subject.results.memo
        clip: Clip = memo.get(("clip", tab, choice), lambda: self._tabs[tab].clip(choice))
        start = clip.start if step is None else step
        stretch = stretch_around(clip.scene, start, memo.get, (tab, choice))
        return {"stretch": stretch, "start": start, "note": clip.note}

    def _reply(self, widget: _Cell, request: dict[str, Any], _buffers: object) -> None:
        """The view asks for the tabs, for Plotly, and for the stretch of a tab that holds a step."""
        reply, buffers = {"to": request["id"]}, []
        with speaking(self._lang):
            try:
                if request["wants"] == "plotly":
                    buffers.append(_plotly())
                elif request["wants"] == "tabs":
                    reply |= self._opening()
                else:
                    reply |= self._stretch(request["tab"], request["choice"], request["step"])
            except Exception as error:  # Jupyter would only log it, and the view would wait for ever
                reply["error"] = _("This step could not be drawn: {detail}").format(detail=repr(error))
                raise
            finally:
                widget.send(reply, buffers)

    def _opening(self) -> dict[str, Any]:
        return {
            "tabs": [
                {key: value for key, value in tab._asdict().items() if key != "clip"} for tab in self._tabs
            ],
            "opens": self._subject.opens,
            "notes": self._subject.notes,
            "html": files.HTML,
            "script": _SCRIPT,
            "style": _STYLE,
            "font": embedded_font_face(),
            "labels": files.labels(),
            "still": self._still_class,
            "lang": self._lang,
            "hint": _("Click in this view, then step with ← and →."),
            "waiting": _("Waiting for the kernel. If it was restarted, run this cell again."),
        }
