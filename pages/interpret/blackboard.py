"""Shapley values by hand: each coalition's expected value, each marginal contribution, and their sum."""

from collections.abc import Callable, Collection
from functools import partial

from markupsafe import Markup

from engine.explain.shapley.case import Bar
from engine.explain.shapley.coalitions import Coalition, Contribution, coalitions_of
from engine.explain.shapley.games import Descent, RowGame, TreeGame
from engine.terms import Term
from pages.common.figures import markup
from pages.common.figures.formulas import formulas_html, mathml
from pages.common.figures.tree import TreeView, tree_picture
from pages.common.locale import _
from pages.common.player.scene import Panel
from pages.common.wording.formulas import LATEX, Formula
from pages.common.wording.splits import all_of, node_label
from pages.interpret.changed_rows import changed_rows_table
from pages.interpret.waterfall import Waterfall
from pages.interpret.wording import amount, feature_name, signed

_WEIGHT = r"|S|!\,(n - |S| - 1)!\,/\,n!"
_SUM = r"\varphi = \Sigma\,w \cdot (v(S \cup i) - v(S))"

Step = tuple[str, Panel, Panel]  # the sentence, and the panels on the left and on the right


class Blackboard:
    def __init__(self, waterfall: Waterfall) -> None:
        self.waterfall, self.game, self.data = waterfall, waterfall.found.game, waterfall.data

    def coalition_steps(self) -> list[Callable[[], Step]]:
        return [partial(self._coalition, known) for known in coalitions_of(self.game.players)]

    def feature_steps(self, place: int) -> list[Callable[[], Step]]:
        """For the feature of one bar of the waterfall."""
        contributions = range(2 ** (len(self.game.players) - 1))
        return [*(partial(self._contribution, place, at) for at in contributions), partial(self._sum, place)]

    def _worth(self, known: Coalition) -> str:
        return amount(float(self.game.worth[known].value))

    def _names(self, features: Coalition) -> str:
        return all_of(feature_name(self.data, feature, 18) for feature in features) or _("nothing")

    def _coalition(self, known: Coalition) -> Step:
        if not known:
            words = _(
                "First suppose that nothing is known about the case. "
                "We expect {what} to be {value}: the base value."
            )
        elif known == self.game.players:
            words = _("With every feature known, we get the model's own answer: {value} for {what}.")
        else:
            words = _("Suppose that we know only {facts}. Now we expect {what} to be {value}.")
        facts = all_of(map(self.waterfall.fact, known))
        sentence = words.format(facts=facts, what=self.waterfall.output_names[1], value=self._worth(known))
        title = _("Known: {features}").format(features=self._names(known))
        if isinstance(self.game, RowGame):
            return sentence, *self._by_rows(self.game, known, title)
        return sentence, *self._by_tree(self.game, known, title)

    def _by_tree(self, game: TreeGame, known: Coalition, title: str) -> tuple[Panel, Panel]:
        descent, tree = game.descent(known), game.addends[0].tree
        formulas = [
            Formula(_("Expected value: share × value, leaf by leaf"), descent.expected, game.is_one_tree)
        ]
        name = _("The paths that the case takes are in bold")
        if not game.is_one_tree:
            name = _("Tree {number}, with the case's paths in bold").format(number=game.numbers[0] + 1)
            formulas.append(
                Formula(
                    _("All the trees: each one's expected value, times its weight in the model"),
                    game.worth[known],
                    True,
                )
            )
        how = _(
            "At a split on a known feature the case takes its own branch. "
            "At any other, it is shared as the training rows were."
        )
        picture = tree_picture(TreeView(tree, trail=descent.reached[1:]))
        working = [markup.aside(how), *self._ends_table(game, descent), *formulas_html(formulas)]
        return Panel(working, title), Panel(picture.pieces, name, picture.folded)

    def _ends_table(self, game: TreeGame, descent: Descent) -> list[Markup]:
        tree = game.addends[0].tree
        rows = [
            markup.row([node_label(tree, end.node), _in_line(end.share), amount(end.value)], 2)
            for end in descent.ends
        ]
        if descent.others:
            rows.append(markup.remark_row(_("… and {n} more").format(n=descent.others), 3))
        return markup.box(
            "sl-ends",
            markup.table(
                [_("Leaf"), _("Share of the case"), _("Vote") if game.are_votes else _("Value")], rows, 2
            ),
        )

    def _by_rows(self, game: RowGame, known: Coalition, title: str) -> tuple[Panel, Panel]:
        how = _(
            "Training rows stand in for what is unknown. "
            "Each is given the case's known values, and the model predicts it."
        )
        mean = Formula(_("Expected value: the mean of the predictions"), game.worth[known], True)
        changes = {feature: self.waterfall.texts[feature] for feature in known}
        heading, rows = self.waterfall.output_names[0], game.substitution.index
        table = changed_rows_table(self.data, rows, game.players, changes, heading, game.predictions(known))
        return Panel([markup.aside(how), *formulas_html([mean])], title), Panel(table, _("The changed rows"))

    def _contribution(self, place: int, at: int) -> Step:
        [feature] = self.waterfall.bars[place].features
        contributions = self.game.contributions(feature)[: at + 1]
        last = contributions[-1]
        if last.without:
            words = _("If we already know {others}, learning {fact} takes us from {before} to {after}.")
        else:
            words = _("If it comes first, learning {fact} takes us from {before} to {after}.")
        sentence = words.format(
            others=self._names(last.without),
            fact=self.waterfall.fact(feature),
            before=self._worth(last.without),
            after=self._worth(last.joined),
        )
        often = _("Weight: this happens in {orders} of the {all} orders").format(
            orders=last.orders, all=last.all_orders
        )
        formulas = [
            Formula(_("Marginal contribution"), last.change, True, symbols=r"v(S \cup i) - v(S)"),
            Formula(often, last.weight, symbols=_WEIGHT),
        ]
        working = [*self._contributions_table(contributions, last), *formulas_html(formulas)]
        coalitions = self._coalitions_table((last.without, last.joined))
        return (
            sentence,
            Panel(working, self._adds(feature)),
            Panel(
                coalitions,
                _("What each coalition expects"),
                _("S is the coalition known before, v(S) its expected value, and n the number of features."),
            ),
        )

    def _sum(self, place: int) -> Step:
        bar: Bar = self.waterfall.bars[place]
        [feature] = bar.features
        words = _(
            "Multiply each contribution by its weight, and add them up. "
            "The Shapley value of {fact} is {value}."
        )
        value = Formula(_("Shapley value"), self.game.shapley(feature), True, symbols=_SUM)
        working = [*self._contributions_table(self.game.contributions(feature)), *formulas_html([value])]
        so_far = self.waterfall.html(self.waterfall.bars[: place + 1], bar)
        return (
            words.format(fact=self.waterfall.fact(feature), value=signed(bar.value)),
            Panel(working, self._adds(feature)),
            Panel(so_far, self.waterfall.output_names[0]),
        )

    def _adds(self, feature: int) -> str:
        return _("What {fact} adds").format(fact=self.waterfall.fact(feature))

    def _contributions_table(
        self, found: list[Contribution], lit: Contribution | None = None
    ) -> list[Markup]:
        rows = [
            markup.row(
                [self._names(each.without), signed(float(each.change.value)), str(each.weight.value)],
                1,
                "strong" * (each is lit),
            )
            for each in found
        ]
        return markup.box(
            "sl-contributions", markup.table([_("Known before"), _("Adds"), _("Weight")], rows, 1)
        )

    def _coalitions_table(self, lit: Collection[Coalition]) -> list[Markup]:
        players = self.game.players
        rows = [
            markup.row(
                [*("✓" if feature in known else "·" for feature in players), self._worth(known)],
                len(players),
                "strong" * (known in lit),
            )
            for known in self.game.worth
        ]
        head = [*(feature_name(self.data, feature, 18) for feature in players), _("Expected value")]
        return markup.box("sl-coalitions", markup.table(head, rows, len(players)))


def _in_line(term: Term) -> Markup:
    formula = Formula("", term)
    if not (pieces := formula.pieces(LATEX)):
        return Markup.escape(amount(float(term.value)))
    return Markup("{} {}").format(mathml(pieces[0]), formula.result)
