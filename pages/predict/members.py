"""A case goes through an ensemble tree by tree. Each kind of ensemble adds its trees up in its own way."""

from functools import cached_property, singledispatch

from markupsafe import Markup

from engine.ensembles.boosting import GradientBoosted, scored_columns
from engine.ensembles.forest import Forest
from engine.explain.contributions import BoostedSum
from engine.explain.decision_path import Prediction, staged_decisions, top_classes
from engine.explain.ensemble_votes import Poll, estimates_of
from engine.fitted.voting import MedianBoosted
from engine.model import Ensemble
from engine.terms import number
from pages.common.figures import markup
from pages.common.figures.formulas import formulas_html
from pages.common.lesson.case import Case
from pages.common.locale import _
from pages.common.player.scene import Panel, Scene
from pages.common.wording.evaluation import model_size_text
from pages.common.wording.formulas import Formula, abridged
from pages.common.wording.numbers import count, decimal
from pages.common.wording.splits import all_of, prediction_text
from pages.common.wording.text import shorten
from pages.predict import figures, votes, wording
from pages.predict.figures import MOST_LINES, class_name, more_row
from pages.predict.frames import Step, member_panel, scene_of

_LATEST = 5  # trees listed while the case is on its way

Told = tuple[str, list[Markup]]  # a sentence and its working


@singledispatch
def members_scene(model: Ensemble, case: Case) -> Scene:
    return _Members(model, case).scene()


@members_scene.register
def _averaged(model: Forest, case: Case) -> Scene:
    return _Forest(model, case).scene()


@members_scene.register
def _added(model: GradientBoosted, case: Case) -> Scene:
    return _Booster(model, case).scene()


@members_scene.register
def _by_median(model: MedianBoosted, case: Case) -> Scene:
    return _Median(model, case).scene()


class _Members:
    """For any way of combining trees. Each tree answers in its own terms, which may be a residual."""

    def __init__(self, model: Ensemble, case: Case) -> None:
        self.model, self.data, self.trees, self.case = model, model.data, model.trees, case
        self.seen = model.as_seen(case.values[:, None])
        self.prediction = Prediction.of(model, case.values)

    def scene(self) -> Scene:
        return scene_of(len(self.trees) + 1, self._step, members=True)

    def _step(self, at: int) -> Step:
        if at < len(self.trees):
            sentence, working = self.add(at)
            picture = member_panel(self.trees[at], self.seen[:, 0], self.name(at))
            return sentence, Panel(working + self.table(at + 1, _LATEST), _("The trees so far")), picture
        sentence, working = self.result()
        size = markup.aside(_("The model: {size}.").format(size=model_size_text(self.model)))
        result = [
            *figures.prediction_html(self.data, self.prediction, self.case),
            *self.outcome(),
            *figures.tie_html(self.data, self.prediction),
            size,
        ]
        return (
            f"{sentence} {wording.answer_text(self.data, self.prediction)}",
            Panel(result, _("The result")),
            Panel(working + self.table(at, MOST_LINES), _("All the trees together")),
        )

    def name(self, at: int) -> str:
        return _("Tree {number}").format(number=at + 1)

    def output(self, at: int) -> str:
        return prediction_text(self.trees[at].data, self.trees[at].answers(self.seen).item())

    @cached_property
    def _staged(self) -> dict[int, float]:
        return staged_decisions(self.model, self.case.values)

    def table(self, trees: int, most: int) -> list[Markup]:
        """The last of the first few trees, with the model's prediction so far where it has one."""
        head = [_("Tree"), _("Gives"), *([_("Prediction so far")] if self._staged else [])]
        lines = [
            [
                str(at + 1),
                self.output(at),
                prediction_text(self.data, self._staged[at]) if at in self._staged else "",
            ]
            for at in range(trees)[-most:]
        ]
        return _latest(head, lines, trees)

    def add(self, at: int) -> Told:
        return _("{tree} gives {output} for this case.").format(
            tree=self.name(at), output=self.output(at)
        ), []

    def result(self) -> Told:
        return _("The model combines what its trees give."), []

    def outcome(self) -> list[Markup]:
        return figures.probabilities_table(self.data, self.prediction)


def _latest(head: list[str], lines: list[list[str]], of: int) -> list[Markup]:
    rows = [
        markup.row([shorten(cell, 20) for cell in line[: len(head)]], 1, "strong" * (line is lines[-1]))
        for line in lines
    ]
    return markup.table(head, more_row(of - len(lines), len(head)) + rows, 1)


class _Median(_Members):
    model: MedianBoosted

    def result(self) -> Told:
        below, up_to = self.model.says_around(self.case.values)
        half = number(float(self.model.says.sum())) / number(2)
        working = [
            Formula(_("Half of all the trees' α"), half),
            Formula(_("α of the trees that give less than the prediction"), number(below)),
            Formula(_("α of those that give it or less"), number(up_to), True),
        ]
        return _(
            "The prediction is the median of the trees' answers, each weighted by its α."
        ), formulas_html(working)


class _Forest(_Members):
    def __init__(self, model: Forest, case: Case) -> None:
        super().__init__(model, case)
        self.poll = Poll(estimates_of(self.trees, self.seen)[:, 0])

    def add(self, at: int) -> Told:
        if self.data.regression:
            return super().add(at)[0], formulas_html([self._mean(0, at + 1)])
        label = int(self.poll.answers[at])
        sentence = _("{tree} votes for {label}, and gives it a probability of {probability}.").format(
            tree=self.name(at),
            label=self.data.classes[label],
            probability=decimal(self.poll.estimates[at, label]),
        )
        return sentence, self._standing(at + 1)

    def _mean(self, column: int, trees: int) -> Formula:
        term = abridged(Poll(self.poll.estimates[:trees]).mean(column))
        if self.data.regression:
            return Formula(_("Mean of the trees' predictions"), term, True)
        label = _("Mean probability of {label}").format(label=self.data.classes[column])
        return Formula(label, term, column == self.prediction.decision)

    def _standing(self, trees: int, leader: float | None = None) -> list[Markup]:
        poll = Poll(self.poll.estimates[:trees])
        votes, means = poll.votes, poll.means
        rows = [
            markup.row(
                [class_name(self.data, code), count(votes[code]), decimal(means[code])],
                1,
                "strong" * (code == leader),
            )
            for code in top_classes(means, MOST_LINES, leader)
        ]
        head = [_("Class"), _("Votes"), _("Mean probability")]
        return markup.table(head, rows + more_row(len(means) - len(rows), 3), 1)

    def result(self) -> Told:
        columns = top_classes(self.prediction.estimates, 4, 0 if self.data.regression else self._decision)
        working = formulas_html([self._mean(column, len(self.trees)) for column in columns])
        if self.data.regression:
            return _("The trees' predictions are averaged."), working
        return _("The trees' probabilities are averaged, and the highest mean wins."), working

    @property
    def _decision(self) -> int:
        return int(self.prediction.decision)

    def outcome(self) -> list[Markup]:
        if self.data.regression:
            return []
        most = self.poll.by_vote
        if len(most) > 1:
            vote = _("A majority vote would be tied between {classes}.")
        elif most == [self._decision]:
            vote = _("A majority vote also gives {classes}.")
        else:
            vote = _("A majority vote would give {classes} instead.")
        names = all_of(shorten(str(self.data.classes[code]), 20) for code in most[:MOST_LINES])
        decides = _(
            "SplitLab and scikit-learn go by the mean. Many textbooks, and R's randomForest, take the vote."
        )
        return [
            *self._standing(len(self.trees), self._decision),
            markup.text(vote.format(classes=names)),
            markup.aside(decides),
        ]


class _Booster(_Members):
    def __init__(self, model: GradientBoosted, case: Case) -> None:
        super().__init__(model, case)
        self.sum, self.columns = BoostedSum.of(model, case.values), scored_columns(model.data)
        self.encoded = model.encoding.features if model.encoding else []

    def _score_name(self, score: int) -> str:
        if self.data.regression:
            return _("Prediction")
        words = _("Log-odds of {label}") if len(self.columns) == 1 else _("Score of {label}")
        return words.format(label=self.data.classes[self.columns[score]])

    def name(self, at: int) -> str:
        if len(self.columns) == 1:
            return super().name(at)
        stage, score = divmod(at, len(self.columns))
        words = _("Tree {number} (round {round}, class {label})")
        return words.format(number=at + 1, round=stage + 1, label=self.data.classes[score])

    def table(self, trees: int, most: int) -> list[Markup]:
        by_class, lines = len(self.columns) > 1, []
        for at in range(trees)[-most:]:
            stage, score = divmod(at, len(self.columns))
            whose = f" · {self.data.classes[score]}" if by_class else ""
            values = self.sum.leaves[stage, score], self.sum.after(stage + 1, score)
            lines.append([f"{at + 1}{whose}", *map(decimal, values)])
        return _latest([_("Tree"), _("Leaf value"), _("Sum so far")], lines, trees)

    def add(self, at: int) -> Told:
        stage, score = divmod(at, len(self.columns))
        sentence = _("{tree} gives the leaf value {value}, and the learning rate times that is added.")
        symbols = r"F + \eta \cdot v"
        formulas = [Formula(self._score_name(score), self.sum.update(stage, score), True, symbols=symbols)]
        if stage:
            opening, notes = "", []
        else:
            start = number(self.sum.start[score])
            opening = _("Every case starts at {start}.").format(start=decimal(start.value)) + " "
            formulas.insert(0, Formula(_("Start value"), start))
            notes = [_("F is the sum so far, η the learning rate and v the leaf value.")]
        return (
            opening + sentence.format(tree=self.name(at), value=decimal(self.sum.leaves[stage, score])),
            [*formulas_html(formulas), *map(markup.aside, notes + self._encodings(at))],
        )

    def _encodings(self, at: int) -> list[str]:
        words = _("For the trees, {feature} = {category} is the number {number}.")
        return [
            words.format(
                feature=self.data.features[j].name,
                category=self.case.texts[j],
                number=decimal(self.seen[j, 0], 4),
            )
            for j in self.encoded
            if j in self.trees[at].features
        ][:_LATEST]

    def result(self) -> Told:
        scores = range(len(self.columns))
        sums = [self.sum.whole(score) for score in scores]
        many = len(sums) > 1
        shown = top_classes(self.prediction.estimates, 4, self.prediction.decision) if many else [0]
        formulas = [
            Formula(
                self._score_name(score),
                abridged(sums[score]),
                self.data.regression,
                symbols=r"F = F_0 + \eta\,\Sigma\,v" * (score == shown[0]),
            )
            for score in shown
        ]
        if self.data.regression:
            sentence = _("The start value and the learning rate times all the leaf values are added up.")
            return sentence, formulas_html(formulas)
        if many:
            sentence = _("Each class has its own sum, and the softmax turns the sums into probabilities.")
        else:
            sentence = _("The sum is a log-odds, which the logistic function turns into a probability.")
        which = int(self.prediction.decision) if many else self.columns[0]
        return sentence, formulas_html(formulas + votes.probability_formulas(self.data, sums, which))
