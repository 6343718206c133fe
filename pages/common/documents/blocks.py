"""What a document is made of: blocks of plain text and of the engine's values, with no markup."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from engine.dataset import Dataset
from engine.explain.regions import Box
from engine.tree import Tree
from pages.common.figures.detail import Detail
from pages.common.figures.tree_layout import MOST_NODES
from pages.common.wording.formulas import Formula


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 2  # 1 is the title


@dataclass(frozen=True)
class Paragraph:
    text: str
    symbols: str = ""  # a formula after it, as the project's own LaTeX


@dataclass(frozen=True)
class Aside:
    """Small print."""

    text: str


@dataclass(frozen=True)
class Formulas:
    formulas: Sequence[Formula]
    side_by_side: bool = False  # where there is room


@dataclass(frozen=True)
class ClassName:
    """A cell that has its class's marker on screen."""

    code: int
    text: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Row:
    cells: Sequence[str | ClassName]
    wins: bool = False  # it gets a star, and stands out

    def texts(self) -> list[str]:
        first, *rest = map(str, self.cells)
        return [f"★ {first}" if self.wins else first, *rest]


@dataclass(frozen=True)
class Table:
    head: Sequence[str]
    rows: Sequence[Row]
    numeric_from: int | None = None  # the columns from this one on are set to the right


@dataclass(frozen=True)
class TreeFigure:
    tree: Tree
    detail: Detail = Detail.FULL
    caption: str = ""
    most_nodes: int = MOST_NODES  # of a larger tree, the top is drawn


@dataclass(frozen=True)
class PartitionFigure:
    """The regions of a tree over one or two of its table's features."""

    tree: Tree
    target: str
    axes: tuple[int, ...] = (0, 1)
    detail: Detail = Detail.FULL  # plain leaves the rows out
    caption: str = ""
    size: tuple[int, int] = (420, 320)  # in pixels, inside the axes
    box: Box | None = None  # the span of each axis, if it is not to follow the rows or the thresholds
    test: Dataset | None = None  # more rows, drawn hollow
    validation: bool = False  # which is what the legend then calls them


Figure = TreeFigure | PartitionFigure


@dataclass(frozen=True)
class Figures:
    """Side by side."""

    figures: Sequence[Figure]


@dataclass(frozen=True)
class Blank:
    """Where an answer goes: a box to tick for each option, or else a line to write on."""

    label: str
    options: Sequence[str] = ()


@dataclass(frozen=True)
class Answer:
    label: str
    text: str


@dataclass(frozen=True)
class Room:
    """To work in."""

    lines: int


@dataclass(frozen=True)
class Outline:
    """An indented list."""

    lines: Sequence[tuple[int, str]]  # each with its depth


@dataclass(frozen=True)
class Together:
    """Blocks that stay on one page."""

    blocks: Sequence["Block"]


Block = (
    Heading
    | Paragraph
    | Aside
    | Formulas
    | Table
    | Figure
    | Figures
    | Blank
    | Answer
    | Room
    | Outline
    | Together
)


@dataclass(frozen=True)
class Booklet:
    """What one reader gets. On paper it starts a page, and its pages are numbered from 1."""

    footer: str
    blocks: Iterable[Block]  # read once, as it is written
    two_sided: bool = False  # it is padded to an even number of pages, so as to share no sheet of paper
