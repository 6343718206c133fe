"""A round of a forest: any sample of the rows, the tree, and the vote so far."""

from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np
from markupsafe import Markup

from engine.arrays import Floats
from engine.ensembles.forest import Bagging, Forest
from engine.explain.ensemble_growth import drawn_features
from engine.explain.ensemble_votes import Poll, estimates_of, left_out_term, samples_rows
from engine.explain.replay import Replay
from engine.terms import number as exactly
from pages.common.figures import markup
from pages.common.locale import _
from pages.common.scenes import ranking
from pages.common.wording.formulas import Formula
from pages.common.wording.splits import all_of, node_label, rows_text
from pages.ensembles.board import Board, Sheet, Step, asked_features, cells, whole
from pages.ensembles.poll import poll_working, votes_cell

_MOST_NODES = 4  # whose drawn features are named
_MOST_NAMED = 6


@dataclass(frozen=True, eq=False)
class ForestLecture:
    model: Forest
    method: Bagging
    sheet: Sheet
    at_each_node: str

    @property
    def n_rounds(self) -> int:
        return len(self.model.grown)

    def opening(self) -> list[Step]:
        return [self._start]

    def steps(self, number: int) -> list[Step]:
        return [partial(self._tree, number), partial(self._vote, number)]

    def summary(self, number: int) -> Board:
        board = replace(self._tree(number), added=True)
        return board if self._samples else replace(board, working=[*self._at_the_root(number)])

    @cached_property
    def _samples(self) -> bool:
        return samples_rows(self.model)

    def _start(self) -> Board:
        data, working = self.model.data, list[Formula | Markup]()
        sentence = _("Each tree will learn from all the rows. Then they are averaged.")
        if self._samples:
            sentence = _(
                "Each tree will learn from its own random sample of the rows. Then they are averaged."
            )
            working += self._sampling()
        if (m := self.method.features_drawn(data)) < len(data.features):
            few = _("Each node draws {m} of the {p} features, and may split only on those.")
            if self._samples:
                few = _("Each node also draws {m} of the {p} features, and may split only on those.")
            working.append(markup.text(few.format(m=m, p=len(data.features))))
        if self.at_each_node:
            working.append(markup.text(_(self.at_each_node)))
        return Board(sentence, "", self.sheet.panel({}, picks=False), working)

    def _sampling(self) -> list[Formula | Markup]:
        n, drawn = len(self.model.data), int(self.model.draws[0].sum())
        if not self.method.bootstrap:
            how = _("For each tree we draw {drawn} from the {n}, without replacement: no row comes twice.")
            return [markup.text(how.format(drawn=rows_text(drawn), n=n))]
        how = _(
            "For each tree we draw {drawn} from the {n}, with replacement: a bootstrap sample. Some rows "
            "come several times, and others not at all."
        )
        symbols = f"(1 - 1/n)^m = (1 - 1/{n})^{{{drawn}}}"
        return [
            markup.text(how.format(drawn=rows_text(drawn), n=n)),
            Formula(_("Chance that a row is left out"), left_out_term(n, drawn), symbols=symbols),
        ]

    def _tree(self, number: int) -> Board:
        return self._sample(number) if self._samples else self._on_all_rows(number)

    def _on_all_rows(self, number: int) -> Board:
        tree, sheet = self.model.grown[number], self.sheet
        return Board(
            _("Tree {number} learns from all the rows.").format(number=number + 1),
            _("the tree"),
            sheet.panel(
                {_("Tree"): sheet.verdicts(tree.answers(sheet.values))}, asked_features(tree), picks=False
            ),
            [*self._at_the_root(number), *self._drawn_features(number)],
            whole(tree),
            number,
        )

    def _at_the_root(self, number: int) -> list[Markup]:
        """The best few splits of the features that it drew."""
        tree = self.model.grown[number]
        if not tree.depth:
            return []
        table = ranking.final(Replay(tree), 0, _MOST_NODES, brief=True)
        drawn = [line for line in table.lines if not line.barred]
        table = replace(table, lines=drawn, left_out=len(tree.data.features) - len(drawn))
        return [markup.text(_("The root compares these splits:")), *table.html()]

    def _sample(self, number: int) -> Board:
        tree, draws, sheet = self.model.grown[number], self.model.draws[number], self.sheet
        left_out, listed = len(self.model.out_of_bag(number)), sheet.totals(draws)
        columns = {
            _("Drawn"): [f"{times}×" if times else _("no") for times in listed],
            _("Tree"): sheet.verdicts(tree.answers(sheet.values)),
        }
        why = _("This tree never saw them, so they can test it. That gives the out-of-bag error.")
        working: list[Formula | Markup] = [
            Formula(_("Share of the rows that are out of bag"), exactly(left_out) / exactly(len(draws))),
            *[markup.aside(why)] * bool(left_out),
            *self._drawn_features(number),
        ]
        sentence = _("Tree {number} learns from a sample of {drawn}. Left out of it, or out of bag: {rows}.")
        return Board(
            sentence.format(number=number + 1, drawn=rows_text(draws.sum()), rows=rows_text(left_out)),
            _("the sample"),
            sheet.panel(columns, asked_features(tree), listed == 0, picks=False),
            working,
            whole(tree),
            number,
            weights=draws.astype(float),
        )

    def _drawn_features(self, number: int) -> list[Markup]:
        tree, data = self.model.grown[number], self.model.data
        inner, wanted = np.flatnonzero(~tree.is_leaf)[:_MOST_NODES].tolist(), self.method.features_drawn(data)
        if wanted == len(data.features) or not inner:
            return []
        drawn = {node: drawn_features(tree, node) for node in inner}

        def names(node: int) -> str:
            first = [data.features[j].name for j in drawn[node][:_MOST_NAMED]]
            return all_of(first) if len(drawn[node]) <= _MOST_NAMED else ", ".join([*first, "…"])

        lines = (markup.row([node_label(tree, node), names(node)]) for node in inner)
        more = _("If none of those drawn can split a node, more are drawn.")
        extra = [markup.aside(more)] if any(len(each) > wanted for each in drawn.values()) else []
        return [*markup.table(["", _("Features drawn")], lines), *extra]

    @cached_property
    def _estimates(self) -> Floats:
        return estimates_of(self.model.grown, self.sheet.values)

    def _vote(self, number: int) -> Board:
        sheet, data, tree = self.sheet, self.model.data, self.model.grown[number]
        polls = [Poll(self._estimates[: number + 1, at]) for at in range(len(sheet.rows))]
        answers = self.model.decide(np.array([poll.means for poll in polls]))
        if data.regression:
            sentence = _("The prediction is the mean of the trees so far.")
            columns = {_("Tree"): cells(self._estimates[number, :, 0]), _("Mean"): cells(answers)}
            mean = Formula(
                _("Mean of the trees"), polls[sheet.at].mean(), True, symbols=r"\Sigma\,\hat{y} / B"
            )
            working: list[Formula | Markup] = [mean, markup.aside(_("B is the number of trees."))]
        else:
            sentence = _("The trees so far vote. The answer is the class with the highest mean probability.")
            columns = {_("Votes"): [votes_cell(poll) for poll in polls], _("Answer"): sheet.verdicts(answers)}
            working = poll_working(polls[sheet.at], sheet.class_name)
        return Board(
            sentence,
            _("the mean") if data.regression else _("the vote"),
            sheet.panel(columns, asked_features(tree)),
            [sheet.whose(), *working],
            whole(tree),
            number,
            added=True,
        )
