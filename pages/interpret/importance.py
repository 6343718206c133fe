"""Which features matter? Three rankings side by side, each with one worked line."""

from dataclasses import dataclass
from functools import cached_property

import pandas as pd
from markupsafe import Markup

from engine.evaluation.predictions import by_importance
from engine.explain.decision_path import asked_features
from engine.explain.rankings import rank_of
from pages.common.figures import markup
from pages.common.figures.formulas import formulas_html
from pages.common.locale import _, ngettext
from pages.common.player.scene import Frame, Panel, Scene
from pages.common.wording.formulas import Formula
from pages.common.wording.splits import all_of
from pages.interpret.measures import Measure, measures_of
from pages.interpret.rankings import Rankings
from pages.interpret.wording import feature_name

MOST_LINES = 12
_MOST_LEADERS = 3
_GRID = '"table working" minmax(0, 1fr) / minmax(0, 62fr) minmax(0, 38fr)'
_BAR = Markup(
    '<span class="sl-ranked{}" style="--digits:{}ch"><i style="width:{:.1%}"></i><span>{}</span></span>'
)


def importance_scene(rankings: Rankings) -> Scene:
    """A step for each ranking, and one that compares them."""
    board = _Board(rankings)

    def frame(at: int) -> Frame:
        sentence, working = board.one(at) if at < len(board.measures) else board.verdict()
        place = _("Step {number} of {total}").format(number=at + 1, total=4)
        return Frame(sentence, place, _GRID, {"table": board.table(at), "working": working})

    return Scene(4, frame, _("The three rankings"))


def importance_table(rankings: Rankings) -> pd.DataFrame:
    """Of all the features, for a download."""
    names = [feature.name for feature in rankings.model.data.features]
    return pd.DataFrame({_("Feature"): names} | {each.title: each.values for each in measures_of(rankings)})


@dataclass(frozen=True, eq=False)
class _Board:
    rankings: Rankings

    @cached_property
    def measures(self) -> list[Measure]:
        return measures_of(self.rankings)

    @property
    def noise(self) -> int | None:
        return len(self.rankings.model.data.features) - 1 if self.rankings.noisy else None

    def name(self, feature: int) -> str:
        return feature_name(self.rankings.model.data, feature)

    def listed(self) -> list[int]:
        """In the order of the first ranking. Of too many, those that any ranking puts high, and the noise."""
        order = by_importance(self.measures[0].values)[0]
        useful = [each.values for each in self.measures if each.leaders]
        places = {j: min((rank_of(values, j) for values in useful), default=1) for j in order}
        kept = sorted(order, key=lambda feature: (feature != self.noise, places[feature]))[:MOST_LINES]
        return [feature for feature in order if feature in kept]

    def table(self, at: int) -> Panel:
        listed, total = self.listed(), len(self.measures[0].values)
        digits = [1 + max(len(each.written(each.values[j])) for j in listed) for each in self.measures]

        def cell(number: int, feature: int) -> Markup:
            measure = self.measures[number]
            faded = " sl-faded" * (at < len(self.measures) and at != number)
            value = measure.values[feature]
            width = value / measure.values.max() if value > 0 else 0
            return _BAR.format(faded, digits[number], width, measure.written(value))

        rows = [
            markup.row(
                [self.name(j), *(cell(n, j) for n in range(len(self.measures)))],
                style="strong" * (j == self.noise),
            )
            for j in listed
        ]
        table = markup.table([_("Feature"), *(measure.title for measure in self.measures)], rows)
        note = _("The first {shown} of {total} features are shown.").format(shown=len(listed), total=total)
        return Panel(
            markup.box("sl-rankings sl-graphic", table),
            _("Feature importance"),
            note if len(listed) < total else "",
        )

    def worked(self, measure: Measure, feature: int, title: str = "") -> list[Markup]:
        if not measure.working:
            return []
        label = f"{title or self.name(feature)}: {measure.line}"
        return formulas_html([Formula(label, measure.working(feature), True)])

    def leading(self, measure: Measure) -> str:
        names = [self.name(feature) for feature in measure.leaders[:_MOST_LEADERS]]
        return all_of(names + ["…"] * (len(measure.leaders) > len(names)))

    def one(self, at: int) -> tuple[str, Panel]:
        measure = self.measures[at]
        if measure.leaders:
            words = ngettext(
                "The most important feature is {features}.",
                "The most important features are {features}.",
                len(measure.leaders),
            )
            finding = words.format(features=self.leading(measure))
        else:
            finding = measure.nothing
        worked = self.worked(measure, measure.leaders[0] if measure.leaders else 0)
        pieces = [markup.text(measure.how), *worked, *map(markup.aside, filter(None, measure.notes))]
        return f"{measure.idea} {finding}", Panel(pieces, measure.title)

    def verdict(self) -> tuple[str, Panel]:
        ranked = [measure for measure in self.measures if measure.leaders]
        if self.noise is not None:
            return self._on_noise(self.noise)
        if not ranked:
            sentence = _("No feature matters to this model, by any of the three.")
        elif all(measure.leaders == ranked[0].leaders for measure in self.measures):
            sentence = _("All three put {features} first.").format(features=self.leading(ranked[0]))
        else:
            sentence = _(
                "They need not agree, since they answer different questions: what the model learnt from, "
                "what helps on new rows, and what moves its predictions."
            )
        pieces = [
            piece
            for measure in ranked
            for piece in self.worked(
                measure, measure.leaders[0], f"{measure.title} · {self.name(measure.leaders[0])}"
            )
        ]
        caution = markup.aside(_("This explains the model. It does not show what causes what in the world."))
        return sentence, Panel([*pieces, caution], _("The first of each"))

    def _on_noise(self, noise: int) -> tuple[str, Panel]:
        if noise in asked_features(self.rankings.model):
            sentence = _(
                "The noise says nothing about the target, yet the model splits on it. "
                "Only rows that the model has not seen can show that it is useless."
            )
        else:
            sentence = _(
                "This model never splits on the noise, so it earns nothing from a split. "
                "Try a deeper tree, or a table that is harder to predict."
            )
        pieces = []
        for measure in self.measures:
            if measure.working:
                words = _("{measure}: {value}, place {place} of {total}.")
                found = words.format(
                    measure=measure.title,
                    value=measure.written(measure.values[noise]),
                    place=rank_of(measure.values, noise),
                    total=noise + 1,
                )
                why = measure.on_noise if measure.values[noise] > 0 else _("It is not fooled.")
                pieces += [markup.text(Markup("<b>{}</b>").format(found)), markup.aside(why)]
        return sentence, Panel(pieces, _("What the noise gets"))
