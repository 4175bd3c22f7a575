"""What is too large for the server, and a disk that it cannot use."""

import errno
import io
import tempfile

import pytest

from vocabgen.services import backups
from vocabgen.services.request_json import MAX_ENTRIES


@pytest.mark.parametrize(
    "body",
    [{"collections": [0] * (MAX_ENTRIES + 1)}, {"bounds": dict.fromkeys(range(MAX_ENTRIES + 1))}],
    ids=["list", "object"],
)
def test_too_many_entries(script, stranger, body):
    assert script.post("/api/v1/generate", json=body).json["error"]["code"] == "too-large"
    assert stranger.post("/api/v1/generate", json=body).status_code == 401


def test_an_uploaded_backup_may_not_unpack_past_the_limit(fresh_home, script, monkeypatch):
    monkeypatch.setattr(backups, "MAX_UNPACKED_BYTES", 500)
    backup = script.get("/api/v1/backup").data
    answer = script.post("/api/v1/restore", data={"file": (io.BytesIO(backup), "mine.gz")})
    assert (answer.status_code, "vocabgen restore" in answer.text) == (413, True)
    assert backups.restore("mine.gz", io.BytesIO(backup), operator=True).rows == 0


@pytest.mark.parametrize(("number", "status"), [(errno.ENOSPC, 503), (errno.EBADF, 500)])
def test_a_full_disk_is_no_fault_of_the_program(script, monkeypatch, number, status):
    def fail():
        raise OSError(number, "No space left on device")

    monkeypatch.setattr(tempfile, "TemporaryFile", fail)
    answer = script.get("/api/v1/backup")
    assert (answer.status_code, "No space" in answer.text) == (status, status == 503)
