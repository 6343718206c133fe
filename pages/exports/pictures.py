"""Drawings as image files."""

import math
from collections.abc import Sequence
from io import BytesIO

from engine.tree import Tree
from pages.common.documents import typesetting
from pages.common.figures.printed.drawing import Drawing
from pages.common.figures.printed.svg import as_svg
from pages.common.figures.printed.tree import tree_drawing

_POINTS = 0.75  # in a pixel
_LONGEST_PAGE = 14_400  # points, beyond which readers of PDF cut a page off
_LONGEST_SIDE, _MOST_PIXELS = 16_000, 40e6
_LIGHT_COLOURS = 32


def tree_svg(tree: Tree) -> str:
    return str(as_svg(tree_drawing(tree)))


def as_pdf(drawing: Drawing) -> bytes:
    scale = min(_POINTS, _LONGEST_PAGE / max(drawing.width, drawing.height))
    return typesetting.pdf(*_pages([drawing], scale))


def as_png(drawing: Drawing) -> bytes:
    """Fine enough for print, unless it is huge."""
    sides = drawing.width, drawing.height
    scale = min(3, _LONGEST_SIDE / max(sides), math.sqrt(_MOST_PIXELS / math.prod(sides)))
    return typesetting.pngs(*_pages([drawing], scale), ppi=72)[0]


def light_pngs(drawings: Sequence[Drawing], scale: float = 1.5) -> list[bytes]:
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
