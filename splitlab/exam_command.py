"""`splitlab exam`: variants of the exercises, for Moodle, Canvas or paper."""

import argparse
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from engine import jobs
from engine.practice.exam import MOST_VARIANTS, Exam
from engine.practice.sheet import MIXED, SHEET_MEASURES, ExerciseKind
from pages.common.lesson.results import Results
from pages.common.locale import LANGUAGES, _, language
from pages.common.wording.reading import note_text
from pages.common.wording.reading_problem import problem_text
from pages.exports.disk import replacing
from pages.exports.exam import FORMATS, seed_warning, size_text, write_exam
from splitlab import table_flags
from splitlab.lesson_flags import check_output, opened, results_of, table_remarks, warn

_ALL_KINDS = ", ".join(ExerciseKind)


def _kinds(text: str) -> tuple[ExerciseKind, ...]:
    names = text.lower().replace(",", " ").split()
    if unknown := [name for name in names if name not in list(ExerciseKind)]:
        raise argparse.ArgumentTypeError(f"no kind is called {', '.join(unknown)}. The kinds: {_ALL_KINDS}")
    return tuple(map(ExerciseKind, dict.fromkeys(names)))


def _add_table_flags(command: argparse.ArgumentParser) -> None:
    table_flags.add_reading_flags(command)
    table_flags.add_problem_flags(command)


def add_command(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    exam = commands.add_parser("exam", help="set graded homework or an exam", allow_abbrev=False)
    exam.add_argument(
        "--variants", type=int, required=True, metavar="N", help=f"of each kind, up to {MOST_VARIANTS}"
    )
    exam.add_argument(
        "--seed", required=True, metavar="SECRET", help="any text; the same one gives the same variants"
    )
    exam.add_argument("--format", choices=FORMATS, required=True)
    exam.add_argument(
        "--output",
        type=Path,
        required=True,
        metavar="FILE",
        help="for exam.pdf, the key is written beside it, as exam-key.pdf and exam-key.csv; likewise for tex",
    )
    exam.add_argument(
        "--kinds", type=_kinds, default=tuple(ExerciseKind), metavar="K,K", help=f"default: {_ALL_KINDS}"
    )
    exam.add_argument(
        "--measure",
        choices=SHEET_MEASURES,
        default=MIXED,
        help="of impurity (default: Gini or entropy, by kind)",
    )
    exam.add_argument(
        "--table",
        dest="file",
        type=Path,
        metavar="FILE",
        help="a table or a lesson file, of which students see excerpts (default: invented tables)",
    )
    exam.add_argument("--lang", choices=LANGUAGES, help="default: en, or a lesson file's")
    _add_table_flags(exam)
    exam.set_defaults(run=_exam, method=None, tree=None, member=None, decimals=None)


def _exam(options: argparse.Namespace) -> Iterable[str]:
    language.set(options.lang or "en")
    exam = Exam(options.seed, options.variants, options.kinds, options.measure)
    chosen, output = FORMATS[options.format], options.output
    if output.is_dir():
        raise ValueError(f"--output: {output} is a folder; name a file")
    questions, *keys = chosen.files
    paths = [output, *(output.with_name(output.stem + key.ending) for key in keys)]
    for path in paths:
        check_output(path, options)
    own = _own_table(options)
    warn(filter(None, [seed_warning(exam.seed)]))
    with ExitStack() as stack:  # no file takes its place until all are whole, so a key always fits its exam
        drafts = [stack.enter_context(replacing(path)) for path in paths]
        for draft in drafts:
            draft.open("ab").close()  # what cannot be written is refused before the work
        with _showing_progress():
            written = write_exam(exam, chosen.files, own)
        for draft, content in zip(drafts, written.contents, strict=True):
            draft.write_bytes(content)
    wrote = _("Wrote {file}, {size}.")
    sizes = map(size_text, written.contents)
    warn([*written.remarks, *(wrote.format(file=path, size=next(sizes)) for path in paths)])
    if output.suffix.lower() != questions.ending:
        warn([_("Its name should end in {ending}.").format(ending=questions.ending)])
    warn([_(chosen.next_step)])
    return []


def _own_table(options: argparse.Namespace) -> Results | None:
    if not options.file:
        _add_table_flags(about_table := argparse.ArgumentParser())
        given = [name for name in vars(about_table.parse_args([])) if getattr(options, name) is not None]
        if given:
            raise ValueError(f"--{given[0].replace('_', '-')}: this is about a table, so give one as --table")
        return None
    results = results_of(options, opened(options).lesson)
    warn([*map(note_text, results.table.notes), *problem_text(results.problem), *table_remarks(results)])
    return results


@contextmanager
def _showing_progress() -> Iterator[None]:
    """A terminal has one line that changes, and a log a line for each tenth."""
    step, end = (1, "\r") if sys.stderr.isatty() else (10, "\n")
    shown = -1

    def report(share: float) -> None:
        nonlocal shown
        percent = int(100 * share) // step * step
        if percent > shown:
            shown = percent
            print(_("Making the exam…"), f"{percent}%", end=end if percent < 100 else "\n", file=sys.stderr)

    token = jobs.progress.set(report)
    try:
        report(0)
        yield
    finally:
        jobs.progress.reset(token)
