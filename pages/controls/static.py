"""Figures shown on their own, outside the player."""

import json
from collections.abc import Iterable

import streamlit as st
from markupsafe import Markup

from pages.figures import markup
from pages.figures.chart import as_path
from pages.figures.style import INK, MUTED
from pages.player.scene import Chart


def show_html(pieces: Iterable[str]) -> None:
    """Plain strings are escaped.

    `st.html` would strip SVG and MathML. Markdown leaves a block of HTML alone while it is a single line.
    """
    html = str(Markup('<div class="sl-figure">{}</div>').format(Markup().join(pieces)))
    st.markdown("&#10;".join(html.splitlines()), unsafe_allow_html=True)


def show_lead(sentence: str, detail: str = "") -> None:
    """The one thing to take away, at the top."""
    show_html([markup.lead(sentence, detail)])


def show_chart(chart: Chart, *, key: str, height: int = 300) -> None:
    layout = json.dumps(chart.layout | {"shapes": list(map(as_path, chart.shapes))}).replace(
        f'"{INK}"', f'"{MUTED}"'
    )
    figure = {"data": list(chart.traces), "layout": json.loads(layout)}
    st.plotly_chart(figure, key=key, height=height, config={"displayModeBar": False}, alt=chart.alt)
