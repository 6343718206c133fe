"""What the Interpret page shows. No Streamlit."""

from collections.abc import Sequence

from markupsafe import Markup

from engine.evaluation.predictions import by_importance, usual_positive
from engine.explain.decision_path import Prediction
from engine.explain.dependence import Dependence, varying_features
from engine.explain.rankings import importance_kinds
from engine.explain.shapley.case import CaseExplanation
from engine.explain.shapley.values import Explainer
from engine.importance import Importance
from pages.common.figures import markup
from pages.common.lesson.case import CASE, ROW, Case, case_caption, current_case
from pages.common.lesson.page import USING, Page, Tab
from pages.common.lesson.playback import Playback
from pages.common.lesson.results import Results
from pages.common.lesson.view import Choice, Flag, Text, View, Whole
from pages.common.locale import N_, _
from pages.interpret.dependence import DependenceScene
from pages.interpret.importance import importance_scene
from pages.interpret.rankings import Rankings, can_refit
from pages.interpret.waterfall import Waterfall
from pages.interpret.why import why_scene

CLASS = Whole("interpret.class", of_table=True)
FEATURE = Text(
    "interpret.feature", check=lambda name, results: name in features_on_offer(results), of_table=True
)
KIND, NOISE = Choice("interpret.importance", tuple(Importance)), Flag("interpret.noise")


def _explainer(results: Results) -> Explainer:
    return results.memo.get(("explainer", results.chosen_key), lambda: Explainer(results.chosen))


def _first(codes: Sequence[int], usual: int) -> list[str]:
    return [str(code) for code in sorted(codes, key=lambda code: code != usual)]


def explained_classes(results: Results, case: Case) -> list[str]:
    """By code, the predicted one first."""
    return _first(_explainer(results).classes, int(Prediction.of(results.chosen, case.values).decision))


def case_playback(results: Results, view: View, case: Case, caption: str) -> Playback:
    explainer, codes = _explainer(results), explained_classes(results, case)
    output = explainer.classes.index(int(view.among(CLASS, codes))) if codes else 0
    waterfall = Waterfall(CaseExplanation(explainer, case.values, output), case.texts)
    look = case.values.tobytes(), case.texts, output
    return Playback("why", lambda: why_scene(waterfall), results.chosen_key, look, caption=caption)


def _why(results: Results, view: View) -> Playback:
    return case_playback(results, view, current_case(results, view), case_caption(results, view))


def features_on_offer(results: Results) -> dict[str, int]:
    """By the names that links store, the most important first."""

    def ranked() -> list[int]:
        varying = varying_features(results.train)
        return [j for j in by_importance(results.chosen.feature_importances.to_numpy())[0] if j in varying]

    features = results.memo.get(("varying", results.chosen_key), ranked)
    return {results.names.stable(results.train.features[j].name): j for j in features}


def curve_classes(results: Results) -> list[str]:
    return _first(range(len(results.train.classes)), usual_positive(results.train))


def dependence_display(results: Results, view: View) -> Playback | list[Markup]:
    if not (features := features_on_offer(results)):
        return [
            markup.lead(_("No feature of this table has two different values, so there is no curve to draw."))
        ]
    feature, output = (
        features[view.among(FEATURE, features)],
        int(view.among(CLASS, curve_classes(results) or ["0"])),
    )
    timeline = results.chosen_key, feature
    found = results.memo.get(("dependence", timeline), lambda: Dependence(results.chosen, feature))
    return Playback("dependence", DependenceScene(found, output).scene, timeline, output)


def chosen_rankings(results: Results, view: View, by_folds: bool = True) -> Rankings:
    kind = Importance(view.among(KIND, importance_kinds(results.chosen)))
    return Rankings(results, kind, view[NOISE] and can_refit(results), by_folds)


def importance_playback(results: Results, view: View, by_folds: bool = True) -> Playback:
    rankings = chosen_rankings(results, view, by_folds)
    look = rankings.key, rankings.kind, by_folds
    return Playback("importance", lambda: importance_scene(rankings), look=look)


INTERPRET = Page(
    "interpret",
    "interpret",
    N_("Interpret"),
    [
        Tab("why", N_("Why this prediction?"), _why, "page:show_why", player="why"),
        Tab(
            "dependence",
            N_("What does it do with a feature?"),
            dependence_display,
            "page:show_dependence",
            player="dependence",
            step_key="curve_step",
        ),
        Tab(
            "importance",
            N_("Which features matter?"),
            importance_playback,
            "page:show_importance",
            player="importance",
            step_key="ranking_step",
        ),
    ],
    shared_keys=(ROW, CASE),
    group=USING,
)
