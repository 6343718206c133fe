"""Figures shown on their own, outside the player."""

import json
from collections.abc import Iterable
from itertools import groupby
from uuid import uuid4

import streamlit as st
from markupsafe import Markup

from pages.common.figures import markup
from pages.common.figures.blocks import Block, Columns, Plot
from pages.common.figures.chart import as_path
from pages.common.figures.saving import save_buttons
from pages.common.figures.style import INK, MUTED
from pages.common.player.files import FIGURES_SCRIPT
from pages.common.player.scene import Chart

_TYPE = {"size": 13}


def show_html(pieces: Iterable[str]) -> None:
    """Plain strings are escaped.

    `st.html` would strip SVG and MathML. Markdown leaves a block of HTML alone while it is a single line.
    """
    html = str(Markup('<div class="sl-figure">{}</div>').format(Markup().join(pieces)))
    st.markdown("&#10;".join(html.splitlines()), unsafe_allow_html=True)
    if "<sl-" in html:
        # Markdown runs no script, so an empty component brings the one that defines our elements.
        script = st.components.v2.component("figures", js=FIGURES_SCRIPT + "export default () => {};")
        script(key=f"sl_script_{uuid4().hex}")


def show_lead(sentence: str, detail: str = "") -> None:
    """The one thing to take away, at the top."""
    show_html([markup.lead(sentence, detail)])


def show_chart(
    chart: Chart, *, key: str, height: int = 300, above: Iterable[str] = (), below: Iterable[str] = ()
) -> None:
    """What stands `above` and `below` it, such as a title, a legend or a note, is saved with it."""
    # Streamlit's theme sets each kind of text at 12 px.
    sized = {name: {"tickfont": _TYPE} | part for name, part in chart.layout.items() if name[1:5] == "axis"}
    sized |= {"font": _TYPE, "legend": {"font": _TYPE} | chart.layout.get("legend", {})}
    whole = chart.layout | sized | {"shapes": list(map(as_path, chart.shapes))}
    layout = json.dumps(whole).replace(f'"{INK}"', f'"{MUTED}"')
    figure = {"data": list(chart.traces), "layout": json.loads(layout)}
    with st.container(key=f"sl_savable_{key}"):
        if above:
            show_html(above)
        st.plotly_chart(figure, key=key, height=height, config={"displayModeBar": False}, alt=chart.alt)
        if below:
            show_html(below)
        show_html([save_buttons()])


def show_blocks(blocks: Iterable[Block]) -> None:
    for is_html, group in groupby(blocks, lambda block: isinstance(block, str)):
        run = list(group)
        if is_html:
            show_html(piece for piece in run if isinstance(piece, str))
        for block in run:
            if isinstance(block, Plot):
                show_chart(block.chart, key=block.key, height=block.height)
            elif isinstance(block, Columns):
                for column, inside in zip(
                    st.columns(len(block.columns), gap="medium"), block.columns, strict=True
                ):
                    with column:
                        show_blocks(inside)
