from types import SimpleNamespace

import pytest
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner_utils.exceptions import StopException
from streamlit.runtime.uploaded_file_manager import UploadedFile, UploadedFileRec

from engine.jobs import in_turn
from pages.shell import internals, layout


def test_work_stops_at_its_next_report_when_its_run_is_no_longer_wanted(monkeypatch):
    def stop():
        raise StopException

    monkeypatch.setattr(internals, "get_script_run_ctx", lambda **_: SimpleNamespace(yield_check=stop))
    done = []
    with pytest.raises(StopException), layout.showing_progress():
        list(in_turn(done.append, [1, 2, 3]))
    assert done == [1]


def test_a_replaced_upload_is_released_but_not_one_that_is_still_arriving(monkeypatch):
    files, session = MemoryUploadedFileManager("/upload"), {}
    context = SimpleNamespace(uploaded_file_mgr=files, session_id="visitor")
    monkeypatch.setattr(internals, "get_script_run_ctx", lambda: context)
    monkeypatch.setattr(internals.st, "session_state", session)
    records = [UploadedFileRec(name, name, "text/csv", b"x") for name in ("old", "new", "arriving")]
    for record in records:
        files.add_file("visitor", record)
    for record in records[:2]:
        session["uploader"] = UploadedFile(record, None)
        internals.release_replaced_uploads()
    assert files.get_files("visitor", ["old", "new", "arriving"]) == records[1:]
