"""The tree and its partition, among the downloads of "Share and download"."""

from dataclasses import replace
from functools import partial

import streamlit as st

from pages.common.controls import work
from pages.common.controls.downloads import download
from pages.common.controls.static import show_html
from pages.common.documents.blocks import Figure, PartitionFigure, TreeFigure
from pages.common.documents.figures import figure_drawing
from pages.common.figures import markup
from pages.common.figures.detail import Detail
from pages.common.figures.printed.svg import as_svg
from pages.common.locale import N_, _
from pages.common.wording import escaping
from pages.exports.pictures import FORMATS, Format, left_out, picture_file

_KINDS = {"tree": N_("Tree"), "partition": N_("Partition")}
_DETAILS = {Detail.FULL.value: N_("Full"), Detail.PLAIN.value: N_("Plain"), Detail.BLANK.value: N_("Blank")}
_MOST_PREVIEWED = 255  # nodes


def figure_downloads(tree: TreeFigure, partition: PartitionFigure | None) -> None:
    choices, preview = st.container(border=True).columns([3, 2])
    with choices:
        kind = _choice(_("Figure"), "share_figure", _KINDS) if partition else "tree"
        detail = Detail(_choice(_("Detail"), "share_detail", _DETAILS))
        figure = replace(partition if partition and kind == "partition" else tree, detail=detail)
        with st.container(horizontal=True, gap="xsmall"):
            for suffix, offered in FORMATS[type(figure)].items():
                label, make = (
                    f"{_(_KINDS[kind])} ({offered.title})",
                    partial(_content, figure, suffix, offered),
                )
                download(label, make, f"{kind}.{suffix}", offered.mime)
    with preview:
        if len(figure.tree.nodes) <= _MOST_PREVIEWED:
            show_html(markup.box("sl-preview", [as_svg(figure_drawing(figure))]))
        for remark in left_out(figure):
            st.caption(escaping.label(remark))


def _choice(label: str, key: str, names: dict[str, str]) -> str:
    options = {"options": list(names), "format_func": lambda each: _(names[each]), "horizontal": True}
    return str(work.control(st.radio, label, key=key, default=next(iter(names)), **options))


def _content(figure: Figure, suffix: str, offered: Format) -> bytes | str:
    """The browser turns an SVG into the PNG, since it has fonts for any script that the user reads."""
    if suffix == "png":
        return as_svg(figure_drawing(figure, offered.most_nodes))
    return picture_file(figure, suffix).content
