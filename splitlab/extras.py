"""What can go wrong in an import: a package that is installed apart, or a user's file of the same name."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

_ROOT = Path(__file__).resolve().parents[1]


@contextmanager
def notebook_extra(user: str) -> Iterator[None]:
    """Around the imports of what only notebooks need, so that its absence names the cure."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"{user} needs {error.name}. Install it with: pip install anywidget scikit-learn",
            name=error.name,
        ) from error


def check_not_hidden(packages: tuple[str, ...] = ("engine", "pages", "sample_data")) -> None:
    """Python looks in the user's folder first, and these names are common ones."""
    for name in packages:
        spec = find_spec(name)
        if spec and spec.origin and Path(spec.origin).resolve().parent != _ROOT / name:
            found = Path(spec.origin)
            culprit = found.parent if spec.submodule_search_locations else found
            raise ImportError(
                f"{culprit} hides SplitLab's own package {name!r}. Rename it, and restart Python.",
                name=name,
            )
