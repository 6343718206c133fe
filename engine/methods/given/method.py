"""A given tree as a method: it grows what its text says, and only scores the other candidates."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from engine import checks
from engine.batches.routings import Routings
from engine.candidates import Candidates, all_groupings, branch_per_level, cuts, ordered_groupings
from engine.dataset import Dataset, Inputs, holds_numbers
from engine.grower import Grower
from engine.growth import grow
from engine.impurity import CRITERIA
from engine.levels import Levels
from engine.methods.given.answers import GivenLeaf, labelled, numbered_classes, read_answers
from engine.methods.given.blank import blank_table
from engine.methods.given.lines import read_lines
from engine.methods.given.mistakes import Fault, ForeignTree
from engine.methods.given.names import Names
from engine.methods.given.splits import SplitReader, branches_of
from engine.methods.given.written import Branch, Style, Written
from engine.methods.two_way import EVERY_GROUPING_UP_TO, two_way
from engine.model import Method
from engine.node import Chooser
from engine.outline import Outline
from engine.rows import Rows
from engine.splits import UNDECIDED, Grouping, Imposed, Routing, Split
from engine.tree import Tree
from engine.workload import Workload


@dataclass(frozen=True)
class Given(Method):
    text: str = ""
    criterion: str = "gini"  # by which the splits are scored, if the target has classes
    synonyms: tuple[tuple[str, str], ...] = ()  # words that the text may use, each with the table's own
    missing_branch: str = "largest"  # or left, or right; where the text names none

    def __post_init__(self) -> None:
        if not isinstance(self.text, str):
            raise ValueError(f"text must be a tree as indented text, not {self.text!r}")
        checks.one_of("criterion", self.criterion, [name for name in CRITERIA if name != "squared_error"])
        checks.one_of("missing_branch", self.missing_branch, ["largest", "left", "right"])

    if TYPE_CHECKING:

        def fit(self, X: Inputs, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Tree: ...

    def regresses(self, y: ArrayLike) -> bool:
        """If the target holds numbers, unless every label is one of a few whole ones among them."""
        if not holds_numbers(y):
            return False
        values = np.unique(np.asarray(y, dtype=float))
        written = read_lines(self.text)
        labels = blank_table(written)
        few_whole = len(values) <= max(len(written.leaves), 10) and bool((values == values.round()).all())
        return labels.regression or not few_whole

    def workload(self, data: Dataset) -> Workload:
        return Workload(max_leaves=len(self.text.splitlines()) or 1)

    def learn(self, data: Dataset, imposed: Imposed) -> Tree:
        """Raises TreeMistake. Nothing can be imposed: the text is the place to change the tree."""
        return self._grown(read_lines(self.text), data)

    def alone(self) -> Tree:
        """With no table: its features and classes are those that the text names, and it has no rows."""
        written = read_lines(self.text)
        return self._grown(written, blank_table(written))

    def _grown(self, written: Written, data: Dataset) -> Tree:
        reader = SplitReader(data, dict(self.synonyms), written.style.program)
        asked = {each: branches_of(each, reader.features) for each in written.branches if each.children}
        if asked and not any(reader.locate(branches[0].test.feature) for branches in asked.values()):
            branch, test = asked[written.branches[0]][0]
            raise ForeignTree(Fault.UNKNOWN_FEATURE, branch.line, test.feature, reader.features.names)
        outlines: dict[Branch, Outline] = {each: Outline(chosen_by=Chooser.TEXT) for each in written.branches}
        for parent, branches in asked.items():
            split, ordered = reader.split(branches)
            outlines[parent].split = self._with_missing_branch(split)
            outlines[parent].children = {at: outlines[each.branch] for at, each in enumerate(ordered)}
        classes = Names(data.classes, dict(self.synonyms))
        numbered = numbered_classes(written, classes)
        for leaf, answer in read_answers(written, data, classes, numbered).items():
            outlines[leaf].stop = GivenLeaf(leaf.line, answer, leaf.rows)
        splits = [outline.split for outline in outlines.values() if outline.split]
        grower = GivenGrower(
            data=data,
            criterion=CRITERIA["squared_error" if data.regression else self.criterion],
            outline=outlines[written.branches[0]],
            multiway=any(
                isinstance(split, Grouping) and sum(map(bool, split.groups)) > 2 for split in splits
            ),
            places_missing=any(split.missing_branch is not None for split in splits),
            style=written.style,
            numbered=dict(sorted(reader.numbered.items())) | numbered,
            prefixed=reader.prefixed,
            encoded=reader.encoded,
        )
        return labelled(grow(grower))

    def _with_missing_branch(self, split: Split) -> Split:
        if self.missing_branch == "largest" or split.missing_branch is not None:
            return split
        return replace(split, missing_branch=0 if self.missing_branch == "left" else split.n_branches - 1)


@dataclass(frozen=True, eq=False, kw_only=True)
class GivenGrower(Grower):
    """Its candidates are of the kinds that the given splits are."""

    multiway: bool
    places_missing: bool  # some condition says where missing values go
    style: Style
    numbered: Mapping[str, str]  # the columns and classes that the text knows by number alone
    prefixed: Mapping[str, str]  # the columns that it knows by a ColumnTransformer's names
    encoded: Mapping[str, list[str]]  # the categories that it knows by their codes, with the levels of those

    def propose(self, rows: Rows) -> Iterator[Candidates]:
        if self.multiway:
            yield from cuts(rows)
            for feature in rows.columns.categorical:
                own_branch = self.places_missing and feature in self.data.features_with_missing
                yield branch_per_level(rows, feature, own_branch)
        elif self.places_missing:
            yield from two_way(rows)
        else:
            yield from cuts(rows)
            for levels in (Levels.of(rows, feature) for feature in rows.columns.categorical):
                if len(levels.codes) > EVERY_GROUPING_UP_TO:
                    yield ordered_groupings(levels, self.data.regression)
                elif len(levels.codes) > 1:
                    yield all_groupings(levels)

    def routings(self, rows: Rows, splits: Sequence[Split]) -> Routings:
        [split] = splits
        branches = split.branches(rows.values(split.feature))
        decided = branches != UNDECIDED
        if self.data.regression or not (self.style.shares_rows and decided.any()):
            return super().routings(rows, splits)
        sizes = np.bincount(branches[decided], rows.weights[decided], split.n_branches)
        return Routings.of([Routing(split, tuple((sizes / sizes.sum()).tolist()))])
