import hashlib

import pytest

from vocabgen.assets.download import Pin, download
from vocabgen.errors import SetupError


def test_a_file_arrives_with_progress_on_stderr(server, tmp_path, capsys):
    (file,) = download(server.url, [server.pin], tmp_path, "model")
    assert file.read_bytes() == server.body
    printed = capsys.readouterr()
    assert not printed.out
    assert "model: 100%" in printed.err


def test_ranges_are_fetched_alone(server, tmp_path):
    parts = {0: server.body[:10], 5000: server.body[5000:9000]}
    pins = [Pin(len(part), hashlib.sha256(part).hexdigest(), at) for at, part in parts.items()]
    files = download(server.url, pins, tmp_path, "corpus")
    assert [file.read_bytes() for file in files] == list(parts.values())


def test_a_busy_server_is_asked_again(server, tmp_path):
    server.faults = [503]
    assert download(server.url, [server.pin], tmp_path, "model")[0].read_bytes() == server.body


@pytest.mark.parametrize(
    ("fault", "code", "words"),
    [
        ("altered", "bad-hash", "does not match its pinned hash"),
        ("cut", "download-failed", "cut off"),
        (404, "download-failed", "HTTP 404"),
        ("no-ranges", "download-failed", "will not send part of a file"),
    ],
)
def test_a_fault_is_named(server, tmp_path, fault, code, words):
    server.faults = [fault]
    with pytest.raises(SetupError, match=words) as caught:
        download(server.url, [server.pin._replace(start=0)], tmp_path, "model")
    assert caught.value.code == code
