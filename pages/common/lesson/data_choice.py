"""Which data a lesson uses, as plain values that can be hashed, compared and saved."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace

import pandas as pd

from engine.reading import Edits, ReadOptions, Table, apply_edits, read_table
from engine.reading.counts import Counts
from engine.reading.problem import Marked, Orders, Problem, Task, make_problem
from engine.reading.stored import is_stored
from engine.reading.table import as_classes
from engine.reading.target_cuts import Cuts, cut_into_classes
from engine.reading.validation import with_test_file
from pages.common.lesson.names import Names
from pages.common.locale import _
from sample_data import GENERATORS, SAMPLES, generate, read_sample

STABLE = "en"  # the language of the names that are stored
USUAL_HELD_OUT = 0.3

# What the widgets allow, and so what a link may ask for.
POINTS_RANGE, NOISE_RANGE, ANGLE_RANGE = (10, 2000), (0.0, 1.0), (0.0, 90.0)
MOST_HELD_OUT = 0.9
MAX_SEED = 2**32 - 1


@dataclass(frozen=True)
class Sample:
    id: str = "popcorn"


@dataclass(frozen=True)
class Generated:
    shape: str = "moons"
    size: int = 200
    noise: float = 0.25
    seed: int = 0
    angle: float = 45.0


@dataclass(frozen=True)
class Upload:
    name: str  # empty for a table that was typed or pasted
    content: bytes = field(repr=False)  # Python hashes a bytes object only once
    options: ReadOptions = field(default_factory=ReadOptions)


Source = Sample | Generated | Upload


@dataclass(frozen=True)
class DataChoice:
    """Whatever is None gets its default. A generator draws its own test points and ignores `held_out`."""

    source: Source = field(default_factory=Sample)
    edits: Edits = field(default_factory=Edits)
    target: str | None = None
    features: tuple[str, ...] | None = None
    task: Task | None = None
    dropped_classes: tuple[str, ...] = ()
    held_out: float = 0.0
    seed: int = 0
    counts: Counts = ()
    validation: Upload | Marked | None = None  # test rows that are given, in place of a random share
    orders: Orders = ()
    cuts: Cuts = ()  # at which a numeric target becomes classes

    def with_target(self, target: str | None) -> "DataChoice":
        """Without what was said of the last one."""
        return replace(self, target=target, task=None, cuts=(), dropped_classes=())

    @property
    def uploads(self) -> dict[str, Upload]:
        """The user's own tables, under their keys in a lesson file."""
        tables = {"file": self.source, "validation": self.validation}
        return {key: table for key, table in tables.items() if isinstance(table, Upload)}

    @property
    def private(self) -> bool:
        """Whether it holds the user's own data, which must stay out of shared caches."""
        return bool(self.uploads or self.edits)


def freeing(choice: DataChoice, columns: Collection[str]) -> DataChoice:
    """Without these columns as the target or as features, so that they can have another use."""
    features = tuple(name for name in choice.features or () if name not in columns) or None
    if choice.target in columns:
        choice = choice.with_target(None)
    return replace(choice, features=features)


def source_id(source: Sample | Generated) -> str:
    return source.id if isinstance(source, Sample) else source.shape


def names_of(choice: DataChoice, language: str) -> Names:
    if isinstance(choice.source, Upload):
        return Names()
    return Names.of(source_id(choice.source), language, choice.edits.texts())


def load_table(choice: DataChoice, language: str = STABLE) -> Table:
    match choice.source:
        case Sample(sample_id):
            table = read_sample(sample_id)
        case Generated(shape, size, noise, seed, angle):
            table = generate(shape, size, noise, seed, angle)
        case Upload(content=content, options=options):
            table = read_table(content, options)
    return names_of(choice, language).table(apply_edits(table, choice.edits))


def load_problem(choice: DataChoice, table: Table, language: str = STABLE) -> Problem:
    source, names = choice.source, names_of(choice, language)
    target, features, dropped = names.shown((choice.target, choice.features, choice.dropped_classes))
    counts, orders = names.shown((choice.counts, choice.orders))
    given = choice.validation
    held_out: float | Marked = 0.0 if given or isinstance(source, Generated) else choice.held_out
    if isinstance(given, Marked):
        held_out = Marked(*names.shown((given.column, given.values)))
    problem = make_problem(
        table, target, features, choice.task, dropped, held_out, choice.seed, counts, orders, choice.cuts
    )
    if isinstance(given, Upload):
        options = options_for_test_rows(choice, given)
        return with_test_file(problem, table, given.content, options, dropped, names.synonyms)
    if isinstance(source, Generated) and not given:
        return _with_test_points(problem, source, len(choice.edits.added), names)
    return problem


def options_for_test_rows(choice: DataChoice, given: Upload) -> ReadOptions:
    """Labels in a table of test rows are merged as those of the training table are."""
    merge = not isinstance(choice.source, Upload) or choice.source.options.merge_labels
    return replace(given.options, merge_labels=merge)


def _with_test_points(problem: Problem, source: Generated, n_added: int, names: Names) -> Problem:
    """As many points again, numbered after the table's rows."""
    drawn = generate(source.shape, source.size, source.noise, source.seed, source.angle, test=True)
    points = names.table(drawn).frame
    points.index += source.size + n_added
    y = cut_into_classes(points[problem.target], problem.cuts)
    if not problem.regression:
        y = as_classes(y).cat.set_categories(problem.y.cat.categories).dropna()
    X = points.loc[y.index, problem.X.columns]
    for name in X.select_dtypes("category"):
        X[name] = pd.Categorical(X[name]).set_categories(problem.X[name].cat.categories)
    return replace(problem, X_test=X, y_test=y)


def source_title(source: Source) -> str:
    match source:
        case Sample(sample_id):
            return _(SAMPLES[sample_id].title)
        case Generated(shape):
            return _(GENERATORS[shape].title)
        case Upload(name, content):
            return name or (_("The lesson's table") if is_stored(content) else _("Your table"))


def question_text(choice: DataChoice, table: Table, target: str) -> str:
    """Plain text, which may hold a column's name."""
    source = choice.source
    if isinstance(source, Upload) or choice.cuts or target != table.columns[-1].name:
        return _("What is “{target}” for a new row, given its other columns?").format(target=target)
    return _(SAMPLES[source.id].question if isinstance(source, Sample) else GENERATORS[source.shape].question)


def data_title(choice: DataChoice) -> str:
    """Plain text, which may hold a file's name."""
    name = source_title(choice.source)
    return _("{name} (edited)").format(name=name) if choice.edits else name
