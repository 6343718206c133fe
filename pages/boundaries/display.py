"""What the Boundaries page shows. No Streamlit."""

from engine.explain.regions import used_features
from engine.model import Ensemble
from pages.boundaries.rounds import rounds_scene
from pages.boundaries.scene import boundaries_scene
from pages.boundaries.voting import voting_scene
from pages.common.lesson.members import is_at_hand, with_one_tree
from pages.common.lesson.page import Page, Tab
from pages.common.lesson.plane import (
    boundary_results,
    boundary_setting,
    by_default_on,
    can_look_beyond,
    plane_axes,
    slice_of,
)
from pages.common.lesson.playback import Clip, Playback
from pages.common.lesson.results import Results
from pages.common.lesson.view import Choice, Flag, View
from pages.common.locale import N_
from pages.common.player.scene import Scene
from pages.common.scenes.stages import PlaneSetting

PLAYER, ONE_TREE = "boundaries", "tree"
SHOW = Choice("boundaries.show", ("vote", ONE_TREE))
BEYOND = Flag("boundaries.beyond")


def shows_vote(results: Results, view: View) -> bool:
    if results.lesson.descriptor.rounds:
        return True
    return isinstance(results.model, Ensemble) and view[SHOW] != ONE_TREE


def boundaries_playback(
    results: Results, view: View, clickable: bool = False, pruned: bool = False
) -> Playback:
    """`pruned` draws the tree that was chosen on the Pruning page, in place of the method's own."""
    votes, beyond = shows_vote(results, view), view[BEYOND] and can_look_beyond(results)
    compared = bool(results.lesson.descriptor.rounds) and is_at_hand(with_one_tree(boundary_results(results)))

    def scene() -> Scene:
        if results.lesson.descriptor.rounds:
            return rounds_scene(results, beyond)
        if votes and isinstance(model := boundary_results(results).model, Ensemble):
            return voting_scene(boundary_setting(results), model)
        setting = _of_chosen_tree(results) if pruned else boundary_setting(results)
        setting = setting.widened() if beyond else setting
        return boundaries_scene(setting, {"action": "point"} if clickable else None)

    return Playback(
        PLAYER,
        scene,
        (results.tree_key, plane_axes(results), results.lesson.sliced, votes, beyond),
        (clickable, compared),
    )


def _of_chosen_tree(results: Results) -> PlaneSetting:
    tree = results.chosen_tree
    return slice_of(by_default_on(results, lambda: used_features(tree)), tree)


def _recap(results: Results) -> Clip | None:
    if results.lesson.descriptor.rounds:
        return None
    pruned = results.choice is not None
    tree = results.chosen_tree if pruned else boundary_results(results).tree
    playback = boundaries_playback(results, View({SHOW.name: ONE_TREE}), pruned=pruned)
    return playback.clip().of_trees(int((~tree.is_leaf).sum()) + 1)


BOUNDARIES = Page(
    "boundaries",
    "boundaries",
    N_("Boundaries"),
    [Tab(display=boundaries_playback, widgets="page:show", player=PLAYER)],
    shown=lambda results, view: boundary_results(results),
    recap=_recap,
)
