"""What only notebooks need is installed apart."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def notebook_extra(user: str) -> Iterator[None]:
    """Around the imports of those packages, so that their absence names the cure."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f'{user} needs {error.name}, which the "notebook" extra brings: pip install "splitlab[notebook]"',
            name=error.name,
        ) from error
