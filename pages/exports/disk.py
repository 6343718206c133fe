"""Writing a file so that a full disk or an interruption leaves the old one whole."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives a path beside `path` to write to, which takes its place if the block ends well."""
    if path.exists() and not path.is_file():  # such as /dev/stdout, which cannot be replaced
        yield path
        return
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    final = path.resolve()  # a symbolic link stays one
    beside = final.with_name(f".splitlab-{secrets.token_hex(4)}.part")
    try:
        yield beside
        if final.exists():
            shutil.copymode(final, beside)
        beside.replace(final)
    except OSError as error:
        if error.filename in (None, str(beside)):
            error.filename = str(path)
        raise
    finally:
        beside.unlink(missing_ok=True)
