"""Nothing that is said of extra trees belongs to the random forest alone."""

import re

import pytest

from pages.common.lesson.members import member_text
from pages.ensembles.scene import ensemble_scene
from pages.exports.code import script_text
from pages.exports.rules import rules_text
from pages.exports.solution import solution_text
from pages.step_through.asking import asker
from pages.step_through.scene import growth_scene
from tests.pages.lessons import frames, sample, words

OF_SAMPLES = r"(?i)bootstrap sample|out.of.bag|random sample|often (as )?it was drawn|other rows"
OF_A_SEARCH = r"(?i)halfway|midpoint|candidates on|its best split|best of each|best so far|no split on"


def all_that_is_said(results):
    shown = frames(growth_scene(results.replay, "y", ask=asker(results.replay)))
    shown += [frame.question for frame in shown if frame.question] + frames(ensemble_scene(results, True))
    titles = [panel.title for frame in shown for panel in frame.panels.values()]
    files = [*solution_text(results), rules_text(results.model), script_text(results)]
    return " ".join([*map(words, shown), *titles, *files, member_text(results)])


@pytest.mark.parametrize(("name", "kind"), [("tennis_numeric", "Classifier"), ("ten_rows", "Regressor")])
def test_it_speaks_of_drawn_thresholds_and_of_no_sample(name, kind):
    said = all_that_is_said(sample(name, "extra_trees", min_samples_leaf=2))
    assert "The threshold was drawn at random between" in said and f"model = ExtraTrees{kind}(" in said
    assert not re.findall(f"{OF_SAMPLES}|{OF_A_SEARCH[4:]}", said)


def test_with_bootstrap_it_speaks_of_the_sample():
    said = all_that_is_said(sample("popcorn", "extra_trees", bootstrap=True))
    assert "a bootstrap sample" in said and "out of bag" in said and "bootstrap=True" in said
    assert not re.findall(OF_A_SEARCH, said)
