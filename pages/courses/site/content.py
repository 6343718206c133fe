"""A screen's content as the HTML that site.js brings to life."""

import json
from collections.abc import Sequence
from itertools import groupby

from markupsafe import Markup

from pages.common.figures import markup
from pages.common.figures.blocks import Block, Columns, Plot
from pages.common.figures.chart import as_path
from pages.common.figures.saving import savable
from pages.common.lesson.playback import Clip
from pages.common.locale import _
from pages.common.player import files
from pages.common.player.packing import json_script, pack

_PLAYER = Markup(
    '<div class="site-tools"><p>{note}</p>{switch}</div>'
    '<div class="site-player" data-settings="{settings}">'
    "<template>{player}</template>{scene}<div></div></div>"
)
_SWITCH = Markup('<label><input type="checkbox" data-asks autocomplete="off"> {}</label>')
_PLOT = Markup(
    '<div class="site-plot" role="img" aria-label="{}" style="height:{}px" data-figure="{}"></div>'
)


def player_html(tab: Clip, asks: bool) -> Markup:
    """A scene that has questions gets a switch for them, which starts at `asks`."""
    scene = pack(tab.scene, count=tab.scene.length)
    questions = any(frame["question"] for frame in json.loads(scene)["frames"])
    settings = {
        "start": tab.start,
        "asks": asks and questions,
        "labels": files.labels(),
        "plotly": files.PLOTLY_FILE,
    }
    return _PLAYER.format(
        note=tab.note,
        switch=_SWITCH.format(_("Ask me first")) if questions else "",
        settings=json.dumps(settings, ensure_ascii=False),
        player=Markup(files.HTML),
        scene=json_script(scene),
    )


def blocks_html(blocks: Sequence[Block]) -> Markup:
    pieces: list[Markup] = []
    for is_html, group in groupby(blocks, lambda block: isinstance(block, str)):
        run = [*map(_block, group)]
        pieces += markup.box("sl-figure", run) if is_html else run
    return Markup().join(pieces)


def _block(block: Block) -> Markup:
    if isinstance(block, Columns):
        columns = (Markup("<div>{}</div>").format(blocks_html(column)) for column in block.columns)
        return Markup().join(markup.box("site-columns", columns))
    if isinstance(block, Plot):
        chart = block.chart
        figure = {
            "data": list(chart.traces),
            "layout": chart.layout | {"shapes": [*map(as_path, chart.shapes)]},
        }
        plot = _PLOT.format(chart.alt, block.height, json.dumps(figure, ensure_ascii=False))
        return Markup().join(savable([plot]))
    return block


def has_plots(html: Markup) -> bool:
    """Charts outside a player, which loads Plotly for itself."""
    return '<div class="site-plot"' in html
