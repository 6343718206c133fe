"""The player's markup, style, script and labels, and the Plotly bundle that it draws with."""

from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

from pages.common.locale import _

_HERE = Path(__file__).parent
_PARTS = ("motion", "places", "stage", "player")


def style_of(folder: str) -> str:
    """Each folder under `pages/`, named as a package, keeps the style of its own pictures."""
    sheets = _HERE.parents[1].joinpath(*folder.split(".")).glob("*.css")
    return "".join(path.read_text(encoding="utf-8") for path in sorted(sheets))


FIGURES_CSS = style_of("common.figures")
PLOTLY_FILE = f"plotly-{version('plotly')}.min.js"
HTML = (_HERE / "player.html").read_text(encoding="utf-8")
CSS = style_of("common.player")
# The custom elements that pictures are made of. The player treats them as any other HTML.
FIGURES_SCRIPT = "".join(
    path.read_text(encoding="utf-8") for path in sorted(_HERE.parent.glob("figures/*.js"))
)
SCRIPT = FIGURES_SCRIPT + "".join((_HERE / f"{name}.js").read_text(encoding="utf-8") for name in _PARTS)


def plotly_bundle() -> bytes:
    """With no `define` in sight: Plotly 5 would hand itself to a page's AMD loader, and not to `window`."""
    script = (files("plotly") / "package_data" / "plotly.min.js").read_bytes()
    return b"(function (define) {" + script + b"\n}).call(window);"


def labels() -> dict[str, str]:
    return {
        "first": _("First step (Home)"),
        "back": _("Previous step (←)"),
        "play": _("Play"),
        "pause": _("Pause"),
        "next": _("Next step (→)"),
        "last": _("Last step (End)"),
        "present": _("Presenter view: full screen and large type"),
        "save": _("Save this chart as an image"),
        "noCharts": _("The charts could not be loaded. Check your connection and reload the page."),
    }
