"""The tuning scene: a step for each cell of the grid, with its folds' errors, beside the two choices."""

from markupsafe import Markup

from pages.common.figures import markup
from pages.common.figures.formulas import formula_html
from pages.common.figures.sections import folded
from pages.common.lesson.playback import MOST_LIGHT_STEPS, Playback
from pages.common.lesson.results import Results
from pages.common.lesson.view import Choice, View
from pages.common.locale import _
from pages.common.player.scene import Frame, Panel, Scene
from pages.common.wording.evaluation import PLACES
from pages.common.wording.formulas import Formula, abridged
from pages.common.wording.numbers import count, decimal
from pages.evaluate.evaluations import EvaluationSet, evaluation
from pages.evaluate.tuning.figures import SIMPLER, WINNER, curves, fits_a_map, heat_map, measure_of
from pages.evaluate.tuning.grid import BadValues, Tuning, tuning_of, variable_settings

TUNING_PLAYER = "tuning"
FIGURE = Choice("evaluate.figure", ("map", "curves"))

_MOST_ADDED = 10  # folds whose errors are all written out in the mean
_COLUMNS = "minmax(0, 62fr) minmax(0, 38fr)"
_CROSSED = f'"errors working" minmax(0, 1fr) "choices working" 5.2em / {_COLUMNS}'
_TESTED = f'"errors working" minmax(0, 1fr) / {_COLUMNS}'
_CHOICE = Markup('<div><div><b>{} {}</b>: {}</div>{}<div class="sl-taken">{}</div></div>')


def tuning_display(results: Results, view: View) -> Playback | list[Markup] | None:
    if not variable_settings(results):
        return None
    try:
        return tuning_playback(tuning_of(results, view), view)
    except BadValues as problem:
        return [markup.lead(str(problem))]


def tuning_playback(tuning: Tuning, view: View) -> Playback:
    as_map = fits_a_map(tuning) and view[FIGURE] == "map"
    return Playback(
        TUNING_PLAYER,
        lambda: tuning_scene(tuning, as_map, view.live),
        timeline=tuning.key,
        look=(as_map, view.live, tuning.results.lesson.settings),
        start=tuning.trials.winner if tuning.crossed else 0,
        most_steps=MOST_LIGHT_STEPS,
    )


def tuning_scene(tuning: Tuning, as_map: bool, live: bool) -> Scene:
    """A `live` scene takes clicks."""
    chart, total = curves(tuning), len(tuning.grid.cells)
    choices = {"choices": Panel(_choices(tuning, live))} if tuning.crossed else {}
    title = _("By cross-validation on the training set") if tuning.crossed else _("On the test set")
    title = f"{measure_of(tuning).name} · {title}"
    invitation = markup.by_device(_("Click a cell to open it."), _("Tap a cell to open it."))
    note = (
        Markup("{} {}").format(_("The stronger the colour, the lower the error."), invitation)
        if as_map
        else ""
    )

    def frame(cell: int) -> Frame:
        figure = heat_map(tuning, cell) if as_map else chart(cell, {"action": "open"} if live else None)
        working = _folds(tuning, cell) if tuning.crossed else _test(tuning, cell)
        panels = {
            "errors": Panel(figure, title, note),
            **choices,
            "working": Panel(working, tuning.text(cell)),
        }
        place = _("Model {number} of {total}").format(number=cell + 1, total=total)
        return Frame(_sentence(tuning, cell), place, _CROSSED if tuning.crossed else _TESTED, panels)

    return Scene(total, frame, _("The values tried"))


def _sentence(tuning: Tuning, cell: int) -> str:
    trials, write = tuning.trials, measure_of(tuning).write
    words = {"values": tuning.text(cell), "error": write(trials.errors[cell])}
    if not tuning.crossed:
        sentence = _("With {values}, the training error is {training} and the test error is {error}.")
        return sentence.format(training=write(trials.training_errors[cell]), **words)
    sentence = _("With {values}, the cross-validated error is {error}.").format(**words)
    if not trials.tied[cell]:
        return sentence
    verdict = _("That is the lowest of the {total} tried.")
    if trials.tied.sum() > 1:
        verdict = _("Of the {total} tried, {tied} tie for the lowest, and the smallest model wins.")
    return f"{sentence} {verdict.format(total=len(trials.tied), tied=trials.tied.sum())}"


def _summed_name(tuning: Tuning) -> str:
    if tuning.results.model.loss is not None:
        return _("Total loss")
    return _("Sum of squares") if tuning.results.train.regression else _("Mistakes")


def _folds(tuning: Tuning, cell: int) -> list[Markup]:
    trials = tuning.trials
    rows = [
        markup.row([str(fold), decimal(term.parts[0].value), count(size), decimal(term.value, PLACES)], 1)
        for fold, (term, size) in enumerate(
            zip(trials.fold_terms(cell), trials.sizes.tolist(), strict=True), 1
        )
    ]
    term = trials.mean_term(cell)
    mean = Formula(
        _("Mean of the folds' errors"), term if len(rows) <= _MOST_ADDED else abridged(term), True, PLACES
    )
    spread = _("Standard error, s/√k: {error}. Mean number of leaves: {leaves}.").format(
        error=decimal(trials.standard_errors[cell], PLACES), leaves=count(trials.mean_leaves[cell])
    )
    return [
        *markup.table([_("Fold held out"), _summed_name(tuning), _("Rows"), _("Error")], rows, 1),
        *formula_html(mean),
        markup.aside(spread),
    ]


def _test(tuning: Tuning, cell: int) -> list[Markup]:
    trials = tuning.trials
    warning = _(
        "These curves are for looking at, and choose nothing. A value that is picked on the test set "
        "leaves no fair test, so choose by cross-validation."
    )
    return [
        *formula_html(Formula(_("Test error"), trials.fold_terms(cell)[0], True, PLACES)),
        markup.text(_("Training error") + f": {decimal(trials.training_errors[cell], PLACES)}"),
        markup.text(_("Leaves") + f": {count(trials.mean_leaves[cell])}"),
        markup.hint(warning),
    ]


def _choices(tuning: Tuning, live: bool) -> list[Markup]:
    trials, write = tuning.trials, measure_of(tuning).write
    best, simpler = trials.winner, trials.one_standard_error
    rule = _("The smallest model with error ≤ {error} + {spread} = {limit}.").format(
        error=decimal(trials.errors[best], PLACES),
        spread=decimal(trials.standard_errors[best], PLACES),
        limit=decimal(trials.limit, PLACES),
    )
    lowest = _("The lowest cross-validated error.")
    offers = [(WINNER, _("Winner"), best, lowest), (SIMPLER, _("One standard error"), simpler, rule)]
    if simpler == best:
        offers = [(WINNER, _("Winner"), best, _("No smaller model is within one standard error of it."))]
    cards = (
        _CHOICE.format(sign, title, write(trials.errors[cell]), markup.aside(why), _offer(tuning, cell, live))
        for sign, title, cell, why in offers
    )
    return markup.box("sl-tuned", cards)


def _offer(tuning: Tuning, cell: int, live: bool) -> Markup:
    """The test error stays out of sight until the values are taken."""
    label = _("Use {values}").format(values=tuning.text(cell))
    if not live:
        return Markup().join(folded(label, [markup.text(_test_text(tuning, cell))]))
    if tuning.is_taken(cell):
        in_use = _("In use: {values}.").format(values=tuning.text(cell))
        return Markup("{} <b>{}</b>").format(in_use, _test_text(tuning, cell))
    return Markup('<button type="button"{}>{}</button>').format(markup.sends(action="use", cell=cell), label)


def _test_text(tuning: Tuning, cell: int) -> str:
    taken = tuning.results.but(tuning.applied(cell, tuning.results.lesson))
    if not len(taken.test):
        return _("There is no test set to check it on.")
    error = evaluation(taken, EvaluationSet.TEST).mean_loss
    return _("Its test error is {error}.").format(error=measure_of(tuning).write(error))
