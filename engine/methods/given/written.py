"""A tree as its text has it, before any table is looked at."""

from dataclasses import dataclass, field
from enum import Enum


class Program(Enum):
    """One that knows categories and classes only by their codes. The value begins a column's number."""

    SCIKIT_LEARN = "feature_"
    XGBOOST = "f"


@dataclass(eq=False, repr=False)
class Branch:
    line: int
    text: str  # its condition, once the label is taken off; empty at the root
    label: str | None = None
    rows: float | None = None  # how many a listing says that it holds
    children: list["Branch"] = field(default_factory=list)


Indented = list[tuple[int, Branch]]  # each with a number that grows with its depth; -1 at a written root


@dataclass
class Style:
    program: Program | None = None
    decimals: int | None = None  # to which export_text rounded the thresholds
    shares_rows: bool = False  # its leaves count rows in decimals, as C4.5's do
    doubtful: tuple[str, ...] = ()  # numbers such as 80,000, whose comma is taken for a decimal mark
    first_of_several: bool = False


@dataclass(eq=False)
class Written:
    branches: list[Branch]  # the root first, and every parent before its children
    style: Style

    @property
    def leaves(self) -> list[Branch]:
        return [branch for branch in self.branches if not branch.children]
