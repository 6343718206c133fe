"""What does it do with a feature? Partial dependence, built up a value at a time."""

from dataclasses import dataclass
from functools import cached_property

from markupsafe import Markup

from engine.arrays import Floats
from engine.dataset import Dataset
from engine.explain.dependence import Dependence
from engine.tree_sum import Scale
from pages.common.figures import markup
from pages.common.figures.formulas import formulas_html
from pages.common.locale import _
from pages.common.player.scene import Frame, Panel, Scene
from pages.common.wording.formulas import Formula
from pages.common.wording.numbers import percent
from pages.common.wording.splits import any_of, value_text
from pages.common.wording.text import shorten
from pages.interpret.changed_rows import changed_rows_table
from pages.interpret.dependence_charts import MOST_CURVES, curve_chart, unreal_chart
from pages.interpret.wording import amount, feature_name, output_names, sample_note

_GRID = '"working picture" minmax(0, 1fr) / minmax(0, 40fr) minmax(0, 60fr)'
_OPENING = 3  # steps before the first mean: the idea, setting the feature, and predicting
_OTHER_COLUMNS, _MOST_LEVELS = 2, 4

Step = tuple[str, list[Markup], Panel]


@dataclass(frozen=True, eq=False)
class DependenceScene:
    found: Dependence
    output: int

    def scene(self) -> Scene:
        """The cases that do not occur, if there are any, come after the finished curve."""
        finished = _OPENING + len(self.found.grid)
        length = finished + 1 + any(self.found.unreal)

        def frame(at: int) -> Frame:
            if at < _OPENING:
                sentence, working, picture = (self._idea, self._setting, self._predicting)[at]()
            elif at < finished:
                sentence, working, picture = self._averaging(at - _OPENING)
            else:
                sentence, working, picture = self._finished() if at == finished else self._not_occurring()
            place = _("Step {number} of {total}").format(number=at + 1, total=length)
            sample = sample_note(len(self.found.rows), len(self._data))
            panels = {
                "working": Panel(
                    working, _("The training rows") if at < finished else _("Reading it"), sample
                ),
                "picture": picture,
            }
            return Frame(sentence, place, _GRID, panels, skips=[(0, finished)], subject=["picture"])

        return Scene(length, frame, _("The steps of the curve"), [(_("Result »"), _("Skip to the result"))])

    @property
    def _data(self) -> Dataset:
        return self.found.model.data

    @cached_property
    def _names(self) -> tuple[str, str]:
        scale = Scale.PREDICTION if self._data.regression else Scale.PROBABILITY
        return output_names(self._data, scale, self.output)

    @property
    def _feature(self) -> str:
        return feature_name(self._data, self.found.feature)

    def _value(self, place: int) -> str:
        return shorten(value_text(self._data, self.found.feature, self.found.grid[place]), 20)

    def _table(self, place: int | None, predictions: Floats | None) -> list[Markup]:
        changes = {} if place is None else {self.found.feature: self._value(place)}
        rows, columns = self.found.rows, [self.found.feature, *self.found.others[:_OTHER_COLUMNS]]
        return changed_rows_table(self._data, rows, columns, changes, self._names[0], predictions)

    def _chart(self, predicted: int, averaged: int, at: int | None = None) -> Panel:
        doubtful = [place for place, unreal in enumerate(self.found.unreal[:averaged]) if unreal]
        chart = curve_chart(self.found, self.output, self._names[0], predicted, averaged, doubtful, at)
        words = _("The curves of {shown} of the rows are drawn.").format(shown=MOST_CURVES)
        return Panel(
            chart, _("Partial dependence"), words if predicted and len(self.found.rows) > MOST_CURVES else ""
        )

    def _idea(self) -> Step:
        sentence = _(
            "What does the model do with {feature}? Give every row the same value of it, "
            "leave all else as it is, and see what the model predicts on average."
        )
        table = self._table(None, self.found.unchanged[:, self.output])
        return sentence.format(feature=self._feature), table, self._chart(0, 0)

    def _setting(self) -> Step:
        sentence = _("Set {feature} to {value} in every row. The other features keep their values.")
        sentence = sentence.format(feature=self._feature, value=self._value(0))
        return sentence, self._table(0, None), self._chart(0, 0, 0)

    def _predicting(self) -> Step:
        sentence = _("The model predicts each changed row. Each prediction is a grey point in the chart.")
        return sentence, self._table(0, self.found.curves[0, :, self.output]), self._chart(1, 0, 0)

    def _averaging(self, place: int) -> Step:
        average = self.found.average(place, self.output)
        if place:
            words = _("Now set {feature} to {value}, predict, and average: {mean}.")
        else:
            words = _(
                "Average the predictions. With {feature} at {value}, the curve's first point is {mean}."
            )
        sentence = words.format(
            feature=self._feature, value=self._value(place), mean=amount(float(average.value))
        )
        working = self._table(place, self.found.curves[place, :, self.output])
        working += formulas_html([Formula(_("The mean of the predictions"), average, True)])
        if unreal := self.found.unreal[place]:
            doubt = _("{share} of these changed rows are unlike any real one.")
            working.append(markup.hint(doubt.format(share=percent(unreal.share))))
        return sentence, working, self._chart(place + 1, place + 1, place)

    def _finished(self) -> Step:
        found, means = self.found, self.found.means(self.output)
        if extremes := found.extremes(self.output):
            low, high = extremes
            sentence = _(
                "On average, {what} is lowest with {feature} at {low_at} ({low}), and "
                "highest at {high_at} ({high})."
            ).format(
                what=self._names[1],
                feature=self._feature,
                low_at=self._value(low),
                low=amount(means[low]),
                high_at=self._value(high),
                high=amount(means[high]),
            )
        else:
            words = _("The curve is flat: on average, {feature} does not change {what}.")
            sentence = words.format(feature=self._feature, what=self._names[1])
        if found.is_parallel(self.output):
            own = _(
                "Each grey curve follows one row. They are parallel: {feature} does the same to every row."
            )
        else:
            own = _(
                "Each grey curve follows one row. They are not parallel: what {feature} does depends on "
                "the other features, and the mean hides that."
            )
        reading = [markup.text(own.format(feature=self._feature))]
        if any(self.found.unreal):
            reading.append(
                markup.hint(_("The hollow points rest on cases that do not occur. The next step shows why."))
            )
        if self._data.features[found.feature].numeric:
            reading.append(
                markup.aside(_("The lines only join the points. Between them, trees change in jumps."))
            )
        reading.append(
            markup.aside(_("This explains the model. It does not show what causes what in the world."))
        )
        return sentence, reading, self._chart(len(means), len(means))

    def _not_occurring(self) -> Step:
        data = self._data
        flagged = [(place, unreal) for place, unreal in enumerate(self.found.unreal) if unreal]
        place, unreal = max(flagged, key=lambda each: each[1].share)
        other = feature_name(data, unreal.other)
        sentence = _(
            "Careful: {feature} and {other} go together. "
            "Changing one alone asks the model about cases that do not occur."
        ).format(feature=self._feature, other=other)
        seen = [
            shorten(value_text(data, unreal.other, value), 20) for value in unreal.seen[: _MOST_LEVELS + 1]
        ]
        if data.features[unreal.other].numeric:
            span = _("from {low} to {high}").format(low=seen[0], high=seen[1])
        else:
            span = any_of(seen[:_MOST_LEVELS] + ["…"] * (len(seen) > _MOST_LEVELS))
        real = _("In the real rows that come closest to {feature} = {value}, {other} is always {span}.")
        changed = _(
            "{share} of the changed rows lie outside that. The model never learnt from such rows, "
            "so this part of the curve is a guess."
        )
        reading = [
            markup.text(real.format(feature=self._feature, value=self._value(place), other=other, span=span)),
            markup.text(changed.format(share=percent(unreal.share))),
        ]
        return (
            sentence,
            reading,
            Panel(unreal_chart(self.found, place, unreal), _("Real rows and changed rows")),
        )
