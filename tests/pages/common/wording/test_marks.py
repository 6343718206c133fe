from engine.ensembles.criteria import Similarity
from pages.common.wording.marks import convention


def test_a_question_states_the_penalties_that_its_answer_needs():
    assert convention(Similarity(reg_lambda=2.5)).endswith("λ = 2.5.")
    assert "α = 3" in convention(Similarity(reg_lambda=0, reg_alpha=3))
