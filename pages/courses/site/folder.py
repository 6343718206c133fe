"""Writing a site into a folder that may hold other things.

A list in the folder names each file that was written, with a digest. Only a file that still matches it is
ever replaced or removed.
"""

import hashlib
import json
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path

from pages.common.locale import _
from pages.exports.disk import replacing

MANIFEST = "splitlab-site.json"
FORMAT = "splitlab-site"
_MOST_NAMED = 5


class FolderError(ValueError):
    """Its message names the cause. Nothing was written."""


def write_site(files: Mapping[str, bytes], folder: Path) -> list[str]:
    """Returns warnings."""
    if folder.exists() and not folder.is_dir():
        raise FolderError(_("{folder} is a file. Give a folder for the site.").format(folder=folder))
    digests = {name: _digest(content) for name, content in files.items()}
    listed = _listed(folder / MANIFEST)
    # Names come from the folder itself, so that no list can point outside it.
    present = {path.name: path for path in folder.iterdir()} if folder.is_dir() else {}
    own = {
        name
        for name, path in present.items()
        if (name in digests or name in (listed or ()))
        and _holds(path, digests.get(name), (listed or {}).get(name))
    }
    # Where case makes no difference, index.html would overwrite Index.html.
    wanted = {*digests, *([MANIFEST] if listed is None else [])}
    if in_the_way := sorted(name for name in present.keys() - own if name.lower() in wanted):
        words = _(
            "{folder} holds {names}, which SplitLab did not write, or which has been changed since. "
            "Move it away, or choose another folder. Nothing was written."
        )
        names = ", ".join(in_the_way[:_MOST_NAMED] + ["…"] * (len(in_the_way) > _MOST_NAMED))
        raise FolderError(words.format(folder=folder, names=names))
    folder.mkdir(parents=True, exist_ok=True)
    # No file takes its place until all are written, and the list goes last.
    with ExitStack() as written:
        for name, content in with_manifest(files).items():
            written.enter_context(replacing(folder / name)).write_bytes(content)
    for name in own - files.keys():
        present[name].unlink()
    words = _("{name} is no longer part of the site. It was changed after it was written, so it is kept.")
    return [words.format(name=name) for name in sorted(present.keys() & (listed or {}).keys() - own)]


def with_manifest(files: Mapping[str, bytes]) -> dict[str, bytes]:
    manifest = {
        "format": FORMAT,
        "version": 1,
        "files": {name: _digest(files[name]) for name in sorted(files)},
    }
    return {MANIFEST: f"{json.dumps(manifest, indent=2)}\n".encode(), **files}


def _digest(content: bytes) -> str:
    """Git may change the ends of lines."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()


def _holds(path: Path, *digests: str | None) -> bool:
    return path.is_file() and not path.is_symlink() and _digest(path.read_bytes()) in digests


def _listed(path: Path) -> dict[str, str] | None:
    """None unless the file is such a list."""
    try:
        document = None if path.is_symlink() else json.loads(path.read_bytes())
    except (OSError, ValueError):
        return None
    match document:
        case {"format": str(kind), "files": dict(digests)} if kind == FORMAT:
            return digests
    return None
