"""A case's Shapley values as a waterfall, from the base value to the model's output."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from markupsafe import Markup

from engine.dataset import Dataset
from engine.explain.shapley.case import Bar, CaseExplanation
from pages.common.figures import markup
from pages.common.figures.chart import padded
from pages.common.locale import _
from pages.common.wording.text import shorten
from pages.interpret.wording import amount, feature_name, output_names, signed

_MOST_BARS = 10
_LINE = Markup(
    '<div class="sl-fall {css}"><span>{label}</span><span class="sl-track">{drawn}</span><b>{value}</b></div>'
)
_MARK = Markup('<i class="{}" style="left:{:.2%};width:{:.2%}"></i>')


@dataclass(frozen=True, eq=False)
class Waterfall:
    found: CaseExplanation
    texts: Sequence[str]  # the case's values, as the user would write them

    @property
    def data(self) -> Dataset:
        return self.found.explainer.model.data

    @cached_property
    def bars(self) -> list[Bar]:
        return self.found.waterfall(_MOST_BARS)

    @property
    def length(self) -> int:
        """The number of bars, which is known before their values are."""
        return min(len(self.found.players), _MOST_BARS)

    @property
    def output_names(self) -> tuple[str, str]:
        explainer = self.found.explainer
        return output_names(self.data, explainer.scale, (explainer.classes or [0])[self.found.output])

    def fact(self, feature: int) -> str:
        """Such as "age = 35"."""
        return f"{feature_name(self.data, feature)} = {shorten(self.texts[feature], 16)}"

    def label(self, bar: Bar) -> str:
        if len(bar.features) == 1:
            return self.fact(bar.features[0])
        return _("{n} other features").format(n=len(bar.features))

    def html(self, shown: Collection[Bar], lit: Bar | None = None) -> list[Markup]:
        """The other bars are still to be found. The scale is that of them all, so nothing moves."""
        base, result = self.found.base, self.found.result
        low, high = padded([base, result, *(bar.end for bar in self.bars)], 0.03)

        def mark(css: str, start: float, end: float) -> Markup:
            return _MARK.format(css, (min(start, end) - low) / (high - low), abs(end - start) / (high - low))

        def end_line(label: str, value: float) -> Markup:
            drawn = mark("sl-point", value, value)
            return _LINE.format(css="sl-end", label=label, drawn=drawn, value=amount(value))

        def line(bar: Bar) -> Markup:
            if bar not in shown:
                return _LINE.format(css="sl-waiting", label=self.label(bar), drawn="", value="?")
            drawn = mark("sl-from", bar.start, bar.start) + mark("sl-to", bar.end, bar.end)
            if bar.value:
                drawn += mark("sl-up" if bar.value > 0 else "sl-down", bar.start, bar.end)
            css = "sl-lit" * (bar == lit)
            return _LINE.format(css=css, label=self.label(bar), drawn=drawn, value=signed(bar.value))

        lines = [end_line(_("Base value"), base), *map(line, self.bars), end_line(_("This case"), result)]
        return markup.box("sl-waterfall sl-graphic", lines)
