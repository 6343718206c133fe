"""A disk that fills up costs no file that was good."""

from contextlib import contextmanager

import pytest

import splitlab
from pages.courses.site.folder import write_site
from pages.exports.disk import replacing

resource = pytest.importorskip("resource")


@contextmanager
def no_room_past(size):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_explain_keeps_the_old_output_and_names_it(tmp_path, capsys):
    (tmp_path / "table.csv").write_text("x,y\n1,a\n2,b\n")
    (output := tmp_path / "out.html").write_text("good")
    before = contents(tmp_path)
    with no_room_past(1_000_000):
        status = splitlab.main(["explain", str(tmp_path / "table.csv"), "--output", str(output)])
    assert (status, contents(tmp_path)) == (1, before) and "out.html" in capsys.readouterr().err


def test_the_old_site_stays_whole_and_can_be_rebuilt(tmp_path):
    write_site({"index.html": b"old", "stop-a.html": b"old", "stop-b.html": b"old"}, tmp_path)
    before, new = contents(tmp_path), {"index.html": b"new", "stop-a.html": b"x" * 2_000_000}
    with no_room_past(1_000_000), pytest.raises(OSError, match="stop-a"):
        write_site(new, tmp_path)
    assert contents(tmp_path) == before
    assert write_site(new, tmp_path) == []
    assert contents(tmp_path).items() > new.items() and not (tmp_path / "stop-b.html").exists()


def test_a_file_keeps_its_permissions_and_a_link_its_target(tmp_path):
    (file := tmp_path / "file").write_text("old")
    file.chmod(0o600)
    (link := tmp_path / "link").symlink_to(file)
    with replacing(link) as beside:
        beside.write_text("new")
    assert (link.is_symlink(), file.read_text(), file.stat().st_mode & 0o777) == (True, "new", 0o600)
