"""A figure as a file: an image, LaTeX or Graphviz."""

import math
from collections.abc import Sequence
from io import BytesIO
from typing import NamedTuple

from pages.common.documents import typesetting
from pages.common.documents.blocks import Figure, PartitionFigure, TreeFigure
from pages.common.documents.figures import figure_drawing, figure_latex
from pages.common.figures.printed import latex
from pages.common.figures.printed.drawing import Drawing
from pages.common.figures.printed.graphviz import as_dot
from pages.common.figures.printed.labels import labelled
from pages.common.figures.printed.svg import as_svg
from pages.common.figures.tree_layout import MOST_NODES
from pages.common.locale import _

_POINTS = 0.75  # in a pixel
_LONGEST_PAGE = 14_400  # points, beyond which readers of PDF cut a page off
_LONGEST_SIDE, _MOST_PIXELS = 16_000, 40e6
_LIGHT_COLOURS = 32


class Format(NamedTuple):
    title: str
    mime: str
    most_nodes: int = MOST_NODES  # of a larger tree, the top is drawn


_OF_ANY_FIGURE = {
    "svg": Format("SVG", "image/svg+xml"),
    "png": Format("PNG", "image/png", 255),  # with more, its words would be a blur
    "pdf": Format("PDF", "application/pdf"),
    "tex": Format("LaTeX", "application/x-tex", latex.MOST_NODES),
}
# For each kind of figure, by the ending of a file's name.
FORMATS: dict[type[Figure], dict[str, Format]] = {
    TreeFigure: _OF_ANY_FIGURE | {"dot": Format("Graphviz", "text/vnd.graphviz")},
    PartitionFigure: _OF_ANY_FIGURE,
}


class PictureFile(NamedTuple):
    content: bytes
    remarks: list[str]  # on what it leaves out


def picture_file(figure: Figure, suffix: str) -> PictureFile:
    """Raises CannotTypeset rather than print a box for a character."""
    most_nodes, warning = FORMATS[type(figure)][suffix].most_nodes, ""
    drawing = figure_drawing(figure, most_nodes)
    match suffix:
        case "svg":
            content = as_svg(drawing).encode()
        case "png":
            content = as_png(drawing)
        case "pdf":
            content = as_pdf(drawing)
        case "tex":
            body = figure_latex(figure)
            content, warning = _latex_file(body).encode(), typesetting.latex_warning(body)
        case _:
            content = as_dot(labelled(figure.tree, figure.detail, most_nodes)).encode()
    return PictureFile(content, [remark for remark in (drawing.note, warning) if remark])


def left_out(figure: Figure) -> list[str]:
    """What some of a figure's formats cannot hold, for a user who has yet to choose one."""
    remarks, total = [], len(figure.tree.nodes)
    too_small = [each for each in FORMATS[TreeFigure].values() if each.most_nodes < total]
    if isinstance(figure, TreeFigure) and too_small:
        limits = ", ".join(f"{each.title} {each.most_nodes}" for each in too_small)
        words = _("This tree has {total} nodes. These formats hold only the top ones: {limits}.")
        remarks.append(words.format(total=total, limits=limits))
    warning = typesetting.latex_warning(figure_latex(figure))
    return [*remarks, warning] if warning else remarks


def _latex_file(body: str) -> str:
    advice = _("For your own document, load the packages above and copy from here to the end of the figure.")
    return typesetting.latex_file(
        r"\documentclass[border=4pt]{standalone}", latex.PACKAGES, f"% {advice}\n{body}"
    )


def as_pdf(drawing: Drawing) -> bytes:
    scale = min(_POINTS, _LONGEST_PAGE / max(drawing.width, drawing.height))
    return typesetting.pdf(*_pages([drawing], scale))


def as_png(drawing: Drawing) -> bytes:
    """Fine enough for print, unless it is huge."""
    sides = drawing.width, drawing.height
    scale = min(3, _LONGEST_SIDE / max(sides), math.sqrt(_MOST_PIXELS / math.prod(sides)))
    return typesetting.pngs(*_pages([drawing], scale), ppi=72)[0]


def light_pngs(drawings: Sequence[Drawing], scale: float = 1.25) -> list[bytes]:
    """Many at once, for a screen, in few colours. Each has `scale` times its drawing's width and height."""
    from PIL import Image  # slow to import

    def lightened(png: bytes) -> bytes:
        image = Image.open(BytesIO(png)).convert("RGB").quantize(_LIGHT_COLOURS, Image.Quantize.FASTOCTREE)
        image.save(content := BytesIO(), "png")
        return content.getvalue()

    return list(map(lightened, typesetting.pngs(*_pages(drawings, scale), ppi=72))) if drawings else []


def _pages(drawings: Sequence[Drawing], points: float) -> tuple[str, dict[str, str]]:
    """Typst's source and images for a page to each drawing, with so many points to a pixel."""
    images = {f"{number}.svg": str(as_svg(drawing)) for number, drawing in enumerate(drawings)}
    pages = (
        f'#page(image("{name}", width: {points * drawing.width:.2f}pt))'
        for name, drawing in zip(images, drawings, strict=True)
    )
    return "\n".join(["#set page(width: auto, height: auto, margin: 0pt)", *pages]), images
