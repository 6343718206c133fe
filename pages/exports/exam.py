"""An exam as files, for the command line and the app alike. No file holds the seed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from operator import call
from typing import Any

from engine import jobs
from engine.costs import Estimate
from engine.practice import exam as engine
from engine.practice.exam import Exam, Variants, make_exam
from engine.practice.sheet import ExerciseKind
from pages.common.documents.paper import PaperFormat
from pages.common.documents.typesetting import latex_warning
from pages.common.lesson.results import Results
from pages.common.locale import N_, _
from pages.common.wording.numbers import with_decimals
from pages.common.wording.phrases import phrase
from pages.common.wording.reading import quoted
from pages.exports.banks.canvas import canvas_zip
from pages.exports.banks.moodle import moodle_xml
from pages.practice.printout import exam_key, exam_key_csv, exam_sheets
from pages.practice.wording import KINDS, stories

_SHORT_SEED = 12  # characters


@dataclass(frozen=True)
class ExamFile:
    label: str
    ending: str  # of its name
    mime: str
    write: Callable[[Variants, str], bytes]  # given the name of the target of the user's table
    warning: Callable[[bytes], str] = lambda content: ""


@dataclass(frozen=True)
class ExamFormat:
    title: str
    files: Sequence[ExamFile]  # the first has the questions
    next_step: str
    seconds: float  # for each exercise, measured on one core

    def estimate(self, exam: Exam) -> Estimate:
        return Estimate(self.seconds * exam.variants * len(exam.kinds))


def _for_paper(form: PaperFormat, mime: str, **more: Any) -> list[ExamFile]:
    return [
        ExamFile(N_("Exam"), f".{form}", mime, partial(exam_sheets, form=form), **more),
        ExamFile(N_("Answer key"), f"-key.{form}", mime, partial(exam_key, form=form)),
        ExamFile(N_("Answer key (CSV)"), "-key.csv", "text/csv", exam_key_csv),
    ]


FORMATS = {
    "moodle": ExamFormat(
        "Moodle",
        [ExamFile(N_("Questions for Moodle"), ".xml", "application/xml", moodle_xml)],
        N_(
            "In Moodle, import it into the question bank as Moodle XML, with the categories from the file. "
            "Then add to a quiz one random question from each category."
        ),
        0.015,
    ),
    "canvas": ExamFormat(
        "Canvas",
        [ExamFile(N_("Quiz for Canvas"), ".zip", "application/zip", canvas_zip)],
        N_(
            "In Canvas, import it under the course's settings as a QTI .zip file. It arrives as an "
            "unpublished quiz: choose when students may see the answers, then publish it."
        ),
        0.015,
    ),
    "pdf": ExamFormat(
        "PDF",
        _for_paper("pdf", "application/pdf"),
        N_("Print the exam and keep the key. Each variant starts on a new page."),
        0.02,
    ),
    "tex": ExamFormat(
        "LaTeX",
        _for_paper("tex", "application/x-tex", warning=lambda source: latex_warning(source.decode())),
        N_("Compile the exam and its key with pdflatex. Each variant starts on a new page."),
        0.012,
    ),
}


@dataclass(frozen=True)
class WrittenExam:
    contents: list[bytes]  # of its format's files
    remarks: list[str]


def write_exam(exam: Exam, files: Sequence[ExamFile], own: Results | None = None) -> WrittenExam:
    """With `own`, on excerpts of that lesson's training rows."""
    table, target = (own.train, own.problem.target) if own else (None, "")
    variants = cache(partial(make_exam, exam, stories(), table))

    def written(file: ExamFile) -> bytes:
        return file.write(variants(), target)

    steps: list[Callable[[], Any]] = [variants, *(partial(written, file) for file in files)]
    with with_decimals(None):  # the questions state their own
        made, *contents = jobs.in_turn(call, steps)
    warnings = (file.warning(content) for file, content in zip(files, contents, strict=True))
    return WrittenExam(contents, [*filter(None, [_invented_text(made), *warnings])])


def _invented_text(variants: Variants) -> str:
    words = _("The table does not suit these kinds, so they have invented tables: {kinds}.")
    return words.format(kinds=", ".join(map(_kind_text, variants.invented))) if variants.invented else ""


def _kind_text(kind: ExerciseKind) -> str:
    """As the app has it, and as the command line does."""
    return f"{quoted(_(KINDS[kind]))} ({kind})"


def seed_warning(seed: str) -> str:
    """Empty for a seed that is long enough."""
    words = _("This seed is short. A student who guesses it can make the same exam, with its answers.")
    return words if 0 < len(seed.strip()) < _SHORT_SEED else ""


def size_text(content: bytes) -> str:
    size = len(content)
    return f"{size / 1e6:.1f} MB" if size >= 1e6 else f"{max(size / 1e3, 1):.0f} kB"


@phrase.register
def _no_seed(refusal: engine.NoSeed) -> str:
    return _("The seed is blank. Give any text that students cannot guess.")


@phrase.register
def _no_kinds(refusal: engine.NoKinds) -> str:
    return _("Choose at least one kind of exercise.")


@phrase.register
def _out_of_range(refusal: engine.VariantsOutOfRange) -> str:
    return _("An exam has from 1 to {most} variants.").format(most=engine.MOST_VARIANTS)


@phrase.register
def _table_unused(refusal: engine.TableUnused) -> str:
    return _("This table suits none of these kinds. Choose other kinds, another target, or invented tables.")


@phrase.register
def _too_few(refusal: engine.TooFewVariants) -> str:
    given = ", ".join(f"{_kind_text(kind)}: {n}" for kind, n in refusal.given.items())
    words = _(
        "Some kinds give fewer variants than that, if all are to be different and fair. {given}. "
        "Ask for fewer variants, or leave those kinds out."
    )
    return words.format(given=given)
