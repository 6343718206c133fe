"""A still figure, which the app and a static page both lay out: HTML and charts, perhaps in columns."""

from collections.abc import Sequence
from dataclasses import dataclass

from markupsafe import Markup

from pages.common.player.scene import Chart


@dataclass(frozen=True)
class Plot:
    chart: Chart
    key: str  # unique on its page
    height: int = 300


@dataclass(frozen=True)
class Columns:
    columns: Sequence[Sequence["Block"]]


Block = Markup | Plot | Columns
