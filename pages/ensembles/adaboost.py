"""A round of AdaBoost: the tree and its say, the new weights, and the vote."""

from dataclasses import dataclass, replace
from functools import cached_property, partial

from markupsafe import Markup

from engine.arrays import Floats, Ints
from engine.ensembles.adaboost import AdaBoosted, AdaRound
from engine.explain.ensemble_nodes import sum_term
from engine.explain.ensemble_votes import (
    Reweighting,
    alpha_term,
    as_fraction,
    error_term,
    leaders,
    says,
    textbook_alpha_term,
)
from engine.terms import number as exactly
from pages.common.figures import markup
from pages.common.locale import _
from pages.common.wording.formulas import Formula
from pages.common.wording.numbers import decimal, is_short_fraction
from pages.common.wording.phrases import phrase
from pages.common.wording.splits import all_of, rows_text, split_text
from pages.ensembles.board import MOST_CLASSES, Board, Sheet, Step, asked_features, cells, whole


def _weight_text(weight: float) -> str:
    value = as_fraction(weight).value
    return str(value) if is_short_fraction(value) else decimal(value)


def first_weights(weights: Floats) -> tuple[str, list[Formula]]:
    if weights.min() < weights.max():
        return _("AdaBoost starts from the weights that the rows were given, scaled to add up to 1."), []
    each = Formula(_("Weight of each row"), exactly(1) / exactly(len(weights)), True, symbols="w = 1/n")
    return _("AdaBoost starts by giving every row the same weight. The weights add up to 1."), [each]


@dataclass(frozen=True, eq=False)
class AdaBoostLecture:
    model: AdaBoosted
    sheet: Sheet

    @property
    def n_rounds(self) -> int:
        return len(self.model.rounds)

    def opening(self) -> list[Step]:
        return [self._start]

    def steps(self, number: int) -> list[Step]:
        reweigh = [self._reweigh] if self.model.rounds[number].error else []
        return [partial(step, number) for step in (self._tree, *reweigh, self._vote)]

    def summary(self, number: int) -> Board:
        board = self._tree(number)
        return replace(board, hints=self._ending(number), added=True)

    def _weights(self, weights: Floats) -> list[str]:
        return [_weight_text(weight) for weight in weights[self.sheet.rows]]

    def _start(self) -> Board:
        weights = self.model.rounds[0].weights
        plan = _(
            "In each round a small tree learns from the weighted rows. The fewer its mistakes, the larger "
            "its say in the vote, α. The rows that it gets wrong then weigh more."
        )
        sentence, first = first_weights(weights)
        return Board(
            sentence,
            "",
            self.sheet.panel({"w": self._weights(weights)}, picks=False),
            [*first, markup.text(plan)],
            weights=weights,
        )

    def _tree(self, number: int) -> Board:
        made, sheet = self.model.rounds[number], self.sheet
        tree, routing = made.tree, made.tree.nodes[0].routing
        sentence = _("Tree {number} asks {question}. It gets {rows} wrong, so its error is ε = {error}.")
        if not routing:
            sentence = _("Tree {number} has no split. It gets {rows} wrong, so its error is ε = {error}.")
        columns = {"w": self._weights(made.weights), _("Tree"): sheet.verdicts(tree.answers(sheet.values))}
        return Board(
            sentence.format(
                number=number + 1,
                question=split_text(tree.data, routing.split) if routing else "",
                rows=rows_text(int(made.wrong.sum())),
                error=_weight_text(made.error),
            ),
            _("the tree"),
            sheet.panel(columns, asked_features(tree), picks=False),
            self._say(made),
            whole(tree),
            number,
            weights=made.weights,
        )

    def _say(self, made: AdaRound) -> list[Formula | Markup]:
        error = Formula(_("Weight of the wrong rows"), error_term(made), symbols=r"\epsilon = \Sigma\,w")
        if not made.error:
            return [error, markup.text(_("With no mistakes α would be infinite. scikit-learn sets it to 1."))]
        two = len(self.model.classes) == 2
        log = r"\ln\frac{1 - \epsilon}{\epsilon}" + ("" if two else r" + \ln(K - 1)")
        formula = log if made.learning_rate == 1 else rf"\eta\,({log})"
        say = Formula(_("Its say, as in scikit-learn"), alpha_term(made), True, 4, rf"\alpha = {formula}")
        if not two:
            return [error, say, markup.aside(_("K is the number of classes."))]
        half = Formula(_("Its say, as in textbooks"), textbook_alpha_term(made), True, 4, r"\alpha / 2")
        return [error, say, half, markup.aside(_("Both give the same weights and the same vote."))]

    def _reweigh(self, number: int) -> Board:
        made, sheet = self.model.rounds[number], self.sheet
        change = Reweighting(made)
        wrong, right = (
            sheet.row if made.wrong[sheet.row] == kind else int((made.wrong == kind).argmax())
            for kind in (True, False)
        )
        columns = {
            _("Tree"): sheet.verdicts(made.tree.answers(sheet.values)),
            "w": self._weights(made.weights),
            _("new w"): self._weights(made.next_weights),
        }
        labels = (
            _("{row}, wrong").format(row=sheet.name(wrong)),
            _("{row}, right").format(row=sheet.name(right)),
        )
        exact = f" = {change.factor.value}" * is_short_fraction(change.factor.value)
        working: list[Formula | Markup] = [
            Formula(_("Factor for a wrong row"), change.factor, symbols=r"e^{\alpha}" + exact),
            Formula(_("New total"), change.total, symbols=r"Z = 1 - \epsilon + \epsilon\,e^{\alpha}"),
            Formula(labels[0], change.weight(wrong), True, symbols=r"w\,e^{\alpha} / Z"),
            Formula(labels[1], change.weight(right), True, symbols="w / Z"),
        ]
        if len(self.model.classes) == 2:
            same = _(
                "Textbooks multiply wrong rows by exp(α/2) and right ones by exp(−α/2): the same result."
            )
            working.append(markup.aside(same))
        return Board(
            _("The wrong rows gain weight, and then all the weights are scaled to add up to 1 again."),
            _("new weights"),
            sheet.panel(columns, asked_features(made.tree)),
            working,
            whole(made.tree),
            number,
            weights=made.next_weights,
        )

    @cached_property
    def _says(self) -> Floats:
        return says(self.model.rounds, self.sheet.values)

    @cached_property
    def _answers(self) -> list[Floats | Ints]:
        return list(self.model.staged_answers(self.model.data.values))

    def _vote(self, number: int) -> Board:
        made, sheet, said = self.model.rounds[number], self.sheet, self._says[: number + 1]
        answers, totals = self._answers[number], said.sum(axis=0)
        codes = range(len(self.model.classes))
        columns: dict[str, list[str]] = {
            Markup("Σα {}").format(sheet.marker(k)): cells(totals[:, k]) for k in codes if len(codes) < 4
        }
        own = said[:, sheet.at]
        working: list[Formula | Markup] = [sheet.whose()]
        for k in sorted(sorted(codes, key=lambda k: -totals[sheet.at, k])[:MOST_CLASSES]):
            label = _("Trees that say {label}").format(label=sheet.class_name(k))
            symbols = r"\Sigma\,\alpha" * (len(working) == 1)
            working.append(
                Formula(label, sum_term(own[own[:, k] > 0, k]), k == answers[sheet.row], 4, symbols)
            )
        if len(tied := leaders(totals[sheet.at])) > 1:
            tie = _("{classes} tie, so the first of them is the answer.")
            working.append(markup.aside(tie.format(classes=all_of(map(sheet.class_name, tied)))))
        sentence = _("Each tree votes with its α, and the largest total wins. The vote gets {rows} wrong.")
        return Board(
            sentence.format(rows=rows_text(int((answers != self.model.data.y).sum()))),
            _("the vote"),
            sheet.panel(
                {**columns, _("Vote"): sheet.verdicts(answers[sheet.rows])}, asked_features(made.tree)
            ),
            working,
            whole(made.tree),
            number,
            added=True,
            weights=made.next_weights,
            hints=self._ending(number),
        )

    def _ending(self, number: int) -> list[Markup]:
        ending = self.model.ending
        return [markup.hint(phrase(ending))] if ending and number == self.n_rounds - 1 else []
