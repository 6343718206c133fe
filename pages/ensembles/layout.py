"""Which panels a step shows, and where. Its subject gets the room, and a tree too large to read gets none."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from markupsafe import Markup

from engine.arrays import Floats
from engine.ensembles.base import StagedEnsemble
from engine.tree import Tree
from pages.common.figures import markup
from pages.common.figures.tree import tree_picture
from pages.common.locale import _
from pages.common.player.scene import Panel
from pages.common.wording.splits import leaves_text
from pages.common.wording.text import shorten
from pages.ensembles.board import FIRST_ROWS, Board, Sheet, asked_features

# The leaves of a tree that can be read in a whole column, in most of one, and in a corner.
MOST_READABLE, _ABOVE_WORKING, _IN_A_CORNER = 12, 8, 6
# In a window of 1280 px: the rows' panel where it is narrow, and what four columns of numbers leave of it.
_NARROW_PX, _NARROW_FEATURES_PX = 345, 75
_ROW_PX = 19.5

# The boundary and the errors, given any weights of the rows.
ChartsFor = Callable[[Floats | None], dict[str, Panel]]


def _grid(columns: Sequence[int], *rows: tuple[str, str | int]) -> str:
    """A number is a share of the room."""

    def size(given: str | int) -> str:
        return given if isinstance(given, str) else f"minmax(0, {given}fr)"

    lines = " ".join(f'"{areas}" {size(height)}' for areas, height in rows)
    return f"{lines} / {' '.join(map(size, columns))}"


class Arranged(NamedTuple):
    grid: str
    panels: dict[str, Panel]
    subject: tuple[str, ...]


def most_leaves(trees: Sequence[Tree]) -> int:
    return max(tree.n_leaves for tree in trees)


@dataclass(frozen=True, eq=False)
class Layout:
    model: StagedEnsemble
    sheet: Sheet
    detailed: bool
    large_trees: bool = False  # are drawn too

    @cached_property
    def _leaves(self) -> int:
        return most_leaves(self.model.trees)

    @cached_property
    def _fits_five_panels(self) -> bool:
        grown = [tree.grown for tree in self.model.trees]
        if most_leaves(grown) > _IN_A_CORNER:
            return False
        asked = {tuple(sorted(asked_features(tree))) for tree in grown}
        return all(self.sheet.width_of(features) <= _NARROW_FEATURES_PX for features in asked)

    @property
    def fitted_sheet(self) -> Sheet:
        """With no more features than its panel has room for."""
        is_wide = self.detailed and not self._fits_five_panels
        return self.sheet if is_wide else replace(self.sheet, width=_NARROW_PX)

    def arrange(self, board: Board, charts: ChartsFor) -> Arranged:
        return self._in_detail(board, charts) if self.detailed else self._in_brief(board, charts)

    def _in_brief(self, board: Board, charts: ChartsFor) -> Arranged:
        """A whole round."""
        is_tangle = self._leaves > MOST_READABLE and not self.large_trees
        opens_large_table = not board.tree and len(self.sheet.rows) < self.sheet.data.n_distinct
        if is_tangle or opens_large_table:
            return self._charts_lead(board, charts(None))
        panels = charts(board.weights)
        if board.tree and self._leaves > _ABOVE_WORKING:
            tree = self.tree_panel(board)
            panels["tree"] = replace(tree, note=Markup().join([tree.note, *board.hints]))
            grid = _grid((44, 56), ("tree plane", 1), ("tree errors", 1))
            return Arranged(grid, panels, ("plane", "errors"))
        name, panel = ("tree", self.tree_panel(board)) if board.tree else ("rows", board.rows)
        panels |= {name: panel, "working": Panel(board.working_html())}
        grid = _grid((44, 56), (f"{name} plane", 50), (f"{name} errors", 10), ("working errors", 40))
        return Arranged(grid, panels, ("plane", "errors"))

    def _charts_lead(self, board: Board, panels: dict[str, Panel]) -> Arranged:
        if board.tree:
            working, height = Panel(board.hints, self._title(board, sized=True)), 6.5 if board.hints else 1.6
        else:
            working, height = Panel(markup.box("sl-spread", board.working_html())), 8
        grid = _grid((1, 1), ("plane errors", 1), ("working working", f"{height}em"))
        return Arranged(grid, panels | {"working": working}, ("plane", "errors"))

    def _in_detail(self, board: Board, charts: ChartsFor) -> Arranged:
        """One step of a round."""
        if not self._fits_five_panels:
            return self._in_halves(board, charts)
        panels = {"rows": board.rows, "working": Panel(board.working_html())}
        lower = "rows working errors"
        if board.tree:
            panels["tree"] = self.tree_panel(board)
            lower = "tree working errors" if len(self.sheet.rows) <= FIRST_ROWS else "rows tree errors"
        grid = _grid((36, 32, 32), ("rows working plane", 1), (lower, 1))
        return Arranged(
            grid, panels | charts(board.weights), ("rows", "errors" if board.added else "working")
        )

    def _in_halves(self, board: Board, charts: ChartsFor) -> Arranged:
        """Beside the arithmetic stands what the step changes: the tree, or else the model."""
        working = Panel(markup.box("sl-spread", board.working_html()))
        if self._is_about_its_tree(board):
            beside, (upper, lower) = {"tree": self.tree_panel(board)}, ("tree", "tree")
        else:
            beside, (upper, lower) = charts(board.weights), ("plane", "errors")
            working = replace(working, title=self._title(board, sized=True) if board.tree else "")
        rows_px = _ROW_PX * (len(self.sheet.rows) + 2)
        grid = _grid(
            (56, 44),
            (f"rows {upper}", "50%"),
            (f"rows {lower}", f"clamp(0px, {rows_px}px - 50%, 15%)"),
            (f"working {lower}", 1),
        )
        subject = "rows", "errors" if board.added else "working"
        return Arranged(grid, {"rows": board.rows, "working": working} | beside, subject)

    def _is_about_its_tree(self, board: Board) -> bool:
        if not board.tree or board.added:
            return False
        is_growing = board.tree.is_split is not None
        return is_growing or self.large_trees or board.tree.tree.n_leaves <= MOST_READABLE

    def tree_panel(self, board: Board) -> Panel:
        assert board.tree
        picture = tree_picture(board.tree)
        return Panel(picture.pieces, self._title(board), picture.folded)

    def _title(self, board: Board, sized: bool = False) -> str:
        each_round = len(self.model.members_of(0))
        number, code = divmod(board.member, each_round)
        parts = [_("Tree {number}").format(number=number + 1)]
        if each_round > 1:
            parts.append(shorten(str(self.model.classes[code]), 16))
        if sized and board.tree:
            parts.append(leaves_text(board.tree.tree.n_leaves))
        title = " · ".join(parts)
        if not self.sheet.live:
            return title
        return markup.with_link(
            title, _("Open this tree in Step through"), action="open", member=board.member
        )
