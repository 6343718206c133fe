import io

import pandas as pd
import pytest

from engine import jobs
from engine.dataset import Dataset
from engine.practice.exam import Exam, make_exam
from engine.practice.questions import Mark, NumberQuestion
from engine.practice.sheet import ExerciseKind, Sheet, make_sheet
from pages.common.documents import paper
from pages.common.locale import language
from pages.practice import printout
from pages.practice.printout import exam_key, exam_key_csv, exam_sheets, practice_key, practice_sheet
from pages.practice.wording import KINDS, stories
from tests.typeset import HOSTILE, pages_of, pdflatex

SEED = "open sesame 4711"


@pytest.fixture(params=["pdf", "tex"])
def printed(request, tmp_path):
    def pages(write, variants):
        content = write(variants, "y", request.param)
        assert b"sesame" not in content
        return pages_of(content if request.param == "pdf" else pdflatex(content.decode(), tmp_path))

    yield pages
    language.set("en")


def test_each_variant_starts_a_sheet_of_paper_and_only_the_key_has_answers(printed, monkeypatch):
    monkeypatch.setattr(paper, "_AT_ONCE", 2)
    kinds = (ExerciseKind.SPLIT, ExerciseKind.PRUNING, ExerciseKind.SHAPLEY)
    variants = make_exam(Exam(SEED, 3, kinds), stories())
    sheets, key = printed(exam_sheets, variants), printed(exam_key, variants)
    starts = [at for at, page in enumerate(sheets) if "Your name" in page]
    assert [sheets[at].partition(" Your")[0] for at in starts] == [
        f"Decision trees: variant {n}" for n in (1, 2, 3)
    ]
    assert starts[0] == 0 and not any(at % 2 for at in starts)
    assert all("variant" in page for page in sheets)
    assert not any(word in page for page in sheets + key for word in ("sesame", "4711", "practice"))
    assert "≈" not in "".join(sheets)
    for number, items in enumerate(variants.papers, start=1):
        [page] = [page for page in key if page.startswith(f"Decision trees: answers to variant {number}")]
        assert f": {round(items[0].exercise.questions[0].answer, 3):g}" in page


def test_a_variant_of_one_exercise_gets_no_second_page(printed):
    assert len(printed(exam_sheets, make_exam(Exam(SEED, 2, (ExerciseKind.IMPURITY,)), stories()))) == 2


def test_every_kind_is_printed_in_spanish(printed):
    language.set("es")
    variants = make_exam(Exam(SEED, 1), stories())
    for write in (exam_sheets, exam_key):
        text = " ".join(printed(write, variants))
        assert "variante 1" in text and "1. La impureza de un nodo" in text and f" {len(KINDS)}. " in text


def test_the_key_of_a_very_large_exam_has_the_answers_alone_and_says_so(monkeypatch):
    monkeypatch.setattr(printout, "MOST_WORKED", 1)
    variants = make_exam(Exam(SEED, 2, (ExerciseKind.SPLIT,)), stories())
    for page, [item] in zip(pages_of(exam_key(variants, "y", "pdf")), variants.papers, strict=True):
        assert f" {round(item.exercise.questions[0].answer, 3):g} This key has only the answers" in page


def test_the_answers_of_the_csv_file_are_marked_right():
    variants = make_exam(Exam(SEED, 2), stories())
    key = pd.read_csv(io.BytesIO(exam_key_csv(variants, "y")), dtype={"Answer": str})
    assert len(key) == sum(len(item.exercise.questions) for items in variants.papers for item in items)
    for row in key.itertuples():
        question = variants.papers[row.Variant - 1][row.Exercise - 1].exercise.questions[row.Part - 1]
        if isinstance(question, NumberQuestion):
            assert question.mark(row.Answer) is Mark.RIGHT
            assert abs(float(row.Answer) - question.answer) <= row.Tolerance


def test_a_long_exam_reports_its_progress(monkeypatch):
    monkeypatch.setattr(paper, "_AT_ONCE", 1)
    variants, shares = make_exam(Exam(SEED, 4, (ExerciseKind.IMPURITY,)), stories()), []
    token = jobs.progress.set(shares.append)
    exam_sheets(variants, "y", "pdf")
    jobs.progress.reset(token)
    assert shares == [0.25, 0.5, 0.75, 1]


def test_a_practice_sheet_prints_the_names_of_one_s_own_table_as_typed():
    frame = pd.DataFrame({HOSTILE: range(8), "$&": list("pqpqrrpq")})
    table = Dataset.of(frame, ["<18", "#i", "#i", "<18"] * 2, regression=False)
    sheet = Sheet(3, own_table=True)
    items = make_sheet(sheet, stories(), table)
    questions, key = (
        " ".join(pages_of(write(sheet, items, "*u*"))) for write in (practice_sheet, practice_key)
    )
    assert "practice sheet 3" in questions and "answers to sheet 3" in key
    assert all(name in questions for name in (HOSTILE, "*u*", "<18", "#i"))
