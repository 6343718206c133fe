"""A round of gradient boosting: the residuals, the tree, its leaves' values and the new predictions."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial, singledispatch

import numpy as np
from markupsafe import Markup

from engine.ensembles.boosting import Booster, GradientBoosted, scored_columns
from engine.ensembles.early_stopping import Validated
from engine.ensembles.variants import CatBoost
from engine.explain.ensemble_nodes import Newton, leaf_term, newton_sums
from engine.explain.ensemble_scores import Ledger, given_start, probability_term, squares_left, start_terms
from engine.terms import Line
from pages.common.figures import markup
from pages.common.locale import _
from pages.common.wording.criteria import presentation
from pages.common.wording.early_stopping import set_aside_text, stopping_text
from pages.common.wording.formulas import Formula
from pages.common.wording.phrases import phrase
from pages.common.wording.splits import leaves_text, node_label
from pages.ensembles.board import MOST_CLASSES, Board, Sheet, Step, asked_features, cells, whole
from pages.ensembles.encoding import encoding_steps, prediction_steps, two_encodings
from pages.ensembles.growth import growth_steps
from pages.ensembles.libraries import on_sampling

_MOST_LEAVES = 6


@singledispatch
def _own_start(method: Booster) -> str:
    """With classes, if F does not start from their shares."""
    return ""


@_own_start.register
def _at_zero(method: CatBoost) -> str:
    return _(
        "CatBoost starts every row at F = 0, the log-odds of {label} when both classes are equally likely."
    )


@dataclass(frozen=True, eq=False)
class BoostingLecture:
    """A score is a column of F: the only one, or with more than two classes, that of a class."""

    ledger: Ledger
    sheet: Sheet

    @property
    def model(self) -> GradientBoosted:
        return self.ledger.model

    @property
    def n_rounds(self) -> int:
        return len(self.model.rounds)

    @property
    def _scores(self) -> range:
        return range(len(self.model.start))

    def opening(self) -> list[Step]:
        return [self._start, *encoding_steps(self.model, self.sheet)]

    def steps(self, number: int) -> list[Step]:
        steps: list[Step] = []
        for score in self._scores[:MOST_CLASSES]:
            residuals, tree = partial(self._residuals, number, score), self.model.rounds[number][score]
            growth = growth_steps(self.ledger.method, tree, self.sheet, residuals)
            steps += [residuals, *growth, partial(self._leaves, number, score)]
        update = partial(self._update, number)
        return [*steps, update, *prediction_steps(self.ledger, self.sheet, update, number + 1)]

    def summary(self, number: int) -> Board:
        trees = self.model.rounds[number]
        sentence = _("Round {number} adds a tree of {leaves}, fitted to the residuals that were left.")
        if len(trees) > 1:
            sentence = _("Round {number} adds a tree for each class, fitted to the residuals that were left.")
        words = {"number": number + 1, "leaves": leaves_text(trees[0].n_leaves)}
        whose = Markup("<b>{}</b>").format(self.sheet.name())
        return replace(
            self._update(number),
            sentence=sentence.format(**words),
            working=[whose, *self._new_score(number, [0])],
            hints=[*self._no_split(number, 0), *self._ending(number)],
            tree=whole(trees[0]),
            member=number * len(trees),
        )

    def _label(self, score: int) -> str:
        data = self.model.data
        return "" if data.regression else self.sheet.class_name(scored_columns(data)[score])

    def _probability(self, stage: int, score: int, decides: bool = False, first: bool = True) -> Formula:
        term = probability_term(self.ledger.scores[stage, self.sheet.at], score)
        symbols = "p = 1 / (1 + e^{-F})" if len(self._scores) == 1 else r"p = e^{F} / \Sigma\,e^{F}"
        label = _("Probability of {label}").format(label=self._label(score))
        return Formula(label, term, decides, symbols=symbols * first)

    def _start(self) -> Board:
        data, method, shown = self.model.data, self.ledger.method, self._scores[:MOST_CLASSES]
        if data.regression:
            sentence = _("Every row starts with the same prediction, F: the mean of the target.")
            label, symbols = _("Initial prediction"), r"F = \Sigma\,y / n"
        elif len(self._scores) == 1:
            sentence = _("Every row starts with the same score, F: the log-odds of {label}.")
            label, symbols = _("Log-odds of {label}"), r"F = \ln(p / (1 - p))"
        else:
            sentence = _(
                "Every row starts with a score F for each class: the logarithm of the class's share."
            )
            label, symbols = _("Score of {label}"), r"F = \ln(n_k / n)"
        if given_start(method, data) and data.regression:
            sentence, symbols = _("Every row starts with the same prediction, F, which is a setting."), "F"
        elif data.classes:
            sentence = _own_start(method) or sentence
        terms = start_terms(self.model, method)
        working: list[Formula | Markup] = [
            Formula(label.format(label=self._label(k)), terms[k], True, 4, symbols * (k == 0)) for k in shown
        ]
        columns = {"F": cells(self.ledger.scores[0, :, 0])} if len(shown) == 1 else {}
        if not data.regression:
            working.append(self._probability(0, 0))
            columns |= {self._p(k): cells(self.ledger.fitted(0, k)) for k in shown[:3]}
        plan = _("Each round fits a tree to what is still wrong, and adds a part of its answer to F.")
        if isinstance(self.model, Validated):
            plan = f"{plan} {set_aside_text(self.model)}"
        rows = self.sheet.panel(columns, picks=False)
        return Board(sentence.format(label=self._label(0)), "", rows, [*working, markup.text(plan)])

    def _p(self, score: int) -> str:
        return Markup("p {}").format(self.sheet.marker(scored_columns(self.model.data)[score]))

    def _residuals(self, number: int, score: int) -> Board:
        ledger, sheet, tree = self.ledger, self.sheet, self.model.rounds[number][score]
        residual, seen = ledger.residual(number, score, sheet.at), tree.data
        columns = {"F": cells(ledger.fitted(number, score)), "r": cells(seen.y[sheet.rows])}
        working: list[Formula | Markup] = [Formula(_("Residual"), residual, True, symbols="r = y - F")]
        sentence = _("A row's residual, r, is what its prediction still lacks. The next tree learns these.")
        if self.model.classes and seen.hessians is not None:
            sentence = _("A row's residual is r = y − p, where y is 1 for {label} and otherwise 0.")
            columns = {self._p(score): columns["F"], "r": columns["r"], "h": cells(seen.hessians[sheet.rows])}
            factor = r"c\," * (len(self._scores) > 1)
            working = [
                self._probability(number, score),
                Formula(_("Residual"), residual, True, symbols="r = y - p"),
                Formula(
                    _("Hessian"), ledger.hessian(number, score, sheet.at), symbols=f"h = {factor}p(1 - p)"
                ),
                markup.aside(_("The Hessian says how fast p moves with F. It scales the leaves' values.")),
            ]
        if (unsampled := sheet.totals(seen.weights) == 0).any():
            faint = _("The faint rows were not drawn for this round's tree.")
            if isinstance(self.model, Validated):
                faint = _("This tree does not learn from the faint rows. The validation rows are among them.")
            working.append(markup.aside(faint))
        working += map(markup.aside, on_sampling(ledger.method))
        return Board(
            sentence.format(label=self._label(score)),
            _("residuals"),
            sheet.panel(columns, asked_features(tree), unsampled),
            [sheet.whose(), *working],
            member=number * len(self._scores) + score,
        )

    def _no_split(self, number: int, score: int) -> list[Markup]:
        stop = self.model.rounds[number][score].nodes[0].stop
        return [markup.hint(_("This tree is a single leaf.") + " " + phrase(stop))] if stop else []

    def _leaves(self, number: int, score: int) -> Board:
        tree, sheet, n_classes = self.model.rounds[number][score], self.sheet, len(self.model.classes)
        words = presentation(tree.grower.criterion, tree.data)
        filled = np.flatnonzero(tree.is_leaf & (tree.nodes.contents.n > 0)).tolist()
        working: list[Formula | Markup] = [*self._no_split(number, score)]
        for place, leaf in enumerate(filled[:_MOST_LEAVES]):
            is_first = place == 0
            sums = newton_sums(tree.rows(leaf)) if is_first else []
            for line in [*sums, Line(Newton.LEAF, leaf_term(tree, leaf))]:
                label = f"{node_label(tree, leaf)} · {words.name(line.quantity)}"
                symbols = words.symbols(line.quantity) if is_first else ""
                working.append(Formula(label, line.term, line.quantity is Newton.LEAF, 4, symbols))
        if len(filled) > _MOST_LEAVES:
            working.append(markup.aside(_("The other leaves are worked out in the same way.")))
        if len(filled) < tree.n_leaves:
            working.append(markup.aside(_("A leaf that no row reaches has the value 0.")))
        columns = {"r": cells(tree.data.y[sheet.rows])}
        if n_classes and tree.data.hessians is not None:
            columns["h"] = cells(tree.data.hessians[sheet.rows])
        columns["v"] = cells(self.ledger.leaf_values(number, score), 4)
        return Board(
            _("The tree has grouped the rows by their residuals. Each leaf's value, v, comes from its rows."),
            _("leaf values"),
            sheet.panel(columns, asked_features(tree), sheet.totals(tree.data.weights) == 0, picks=False),
            working,
            whole(tree),
            number * len(self._scores) + score,
        )

    def _new_score(self, number: int, scores: Sequence[int]) -> list[Formula]:
        regression, at = self.model.data.regression, self.sheet.at
        label = _("New prediction") if regression else _("New score of {label}")
        formulas = [
            Formula(
                label.format(label=self._label(k)),
                self.ledger.update(number, k, at),
                regression,
                symbols=r"F \leftarrow F + \eta\,v" * (k == 0),
            )
            for k in scores
        ]
        return formulas + [self._probability(number + 1, k, True, k == 0) for k in scores if not regression]

    def _update(self, number: int) -> Board:
        ledger, sheet, model, shown = self.ledger, self.sheet, self.model, self._scores[:MOST_CLASSES]
        working: list[Formula | Markup] = [sheet.whose(), *self._new_score(number, shown)]
        columns: dict[str, list[str]] = {}
        if len(shown) == 1:
            before, after = (cells(ledger.scores[stage, :, 0]) for stage in (number, number + 1))
            columns = {"F": before, "v": cells(ledger.leaf_values(number, 0)), _("new F"): after}
        if model.data.regression:
            sentence = _("Each prediction moves by its leaf's value times the learning rate, η = {rate}.")
            squares = squares_left(model, number)
            working.append(Formula(_("All rows: sum of squares left"), squares, symbols=r"\Sigma\,(y - F)^2"))
        else:
            sentence = _(
                "Each score moves by its leaf's value times the learning rate, η = {rate}. From the scores "
                "come the new probabilities."
            )
            columns |= {self._p(k): cells(ledger.fitted(number + 1, k)) for k in shown[:3]}
        if len(shown) > 1:
            estimates = ledger.estimates(number + 1)
            columns[_("Answer")] = sheet.verdicts(model.decide(estimates))
            if len(self._scores) > 3:  # the answer's class may have no column
                columns[_("Its p")] = cells(estimates.max(axis=1))
        if model.encoding and model.encoding.by_statistic:
            working.append(markup.aside(two_encodings()))
        if len(shown) < len(self._scores):
            working.append(markup.aside(_("The other classes get their trees in the same way.")))
        tree = model.rounds[number][shown[-1]]
        return Board(
            sentence.format(rate=f"{model.learning_rate:g}"),
            _("new predictions"),
            sheet.panel(columns, asked_features(tree)),
            working,
            whole(tree),
            number * len(self._scores) + shown[-1],
            added=True,
            hints=self._ending(number),
        )

    def _ending(self, number: int) -> list[Markup]:
        model, is_last = self.model, number == self.n_rounds - 1
        return [markup.hint(stopping_text(model))] if is_last and isinstance(model, Validated) else []
