import json
import os
import shutil
import subprocess
import sys

import pytest

from vocabgen import assets, folders
from vocabgen.assets import parts, sources
from vocabgen.errors import SetupError

FETCH = """
import sys
from vocabgen import assets
from vocabgen.assets.download import Pin, download
url, pin = sys.argv[1], Pin(int(sys.argv[2]), sys.argv[3])
print(assets.derived("model", "1", lambda folder: download(url, [pin], folder, "model")))
"""


def start_fetch(server):
    command = [sys.executable, "-c", FETCH, server.url, str(server.pin.size), server.pin.sha256]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def contents(cache):
    files = (file for file in cache.rglob("*") if file.is_file() and file.name != "lock")
    return sorted(file.relative_to(cache).as_posix() for file in files)


@pytest.mark.parametrize("fault", ["altered", "cut"])
def test_a_failed_part_leaves_nothing_and_finished_parts_stay(cache, server, monkeypatch, fault):
    monkeypatch.setenv("HF_ENDPOINT", server.url)
    monkeypatch.setattr(sources, "HUB_FILES", dict.fromkeys(sources.HUB_FILES, server.pin))
    monkeypatch.setattr(parts, "VERSIONS", {"encoder": "1", "masked": "1"})
    server.faults = [None, None, None, fault]
    with pytest.raises(SetupError, match="distilbert"):
        assets.path("encoder")
    assert contents(cache) == ["encoder/1/model.onnx", "encoder/1/tokenizer.json"]


def test_a_killed_set_up_is_cleared_and_done_again(cache, server):
    server.faults = ["stall"]
    with start_fetch(server) as first:
        assert server.stalled.wait(60)
        first.kill()
    assert not (cache / "derived/model/1").exists()
    (cache / "derived/model/unfinished/draft/stale").touch()
    with start_fetch(server) as second:
        second.communicate()
    assert contents(cache) == [f"derived/model/1/{server.pin.sha256}"]


def test_two_at_once_download_once(cache, server):
    server.faults = ["stall"]
    with start_fetch(server) as first:
        assert server.stalled.wait(60)
        with start_fetch(server) as second:
            notice = second.stderr.readline()
            server.resume.set()
            printed = {process.communicate()[0].strip() for process in (first, second)}
    assert "Waiting" in notice
    assert printed == {str(cache / "derived/model/1")}
    assert server.requests == 1


def test_ctrl_c_leaves_nothing(cache):
    def build(folder):
        (folder / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        assets.derived("table", "a", build)
    assert contents(cache) == []


def test_derived_files_are_built_once_for_a_digest_and_old_ones_go(cache):
    for digest, name in [("a", "first"), ("b", "second"), ("b", "third")]:
        folder = assets.derived("table", digest, lambda draft, name=name: (draft / name).touch())
    assert folder == cache / "derived/table/b"
    assert contents(cache) == ["derived/table/b/second"]


def test_an_unwritable_cache_is_explained(cache):
    cache.write_text("a file, where a folder should be")
    with pytest.raises(SetupError, match="VOCABGEN_CACHE"):
        assets.setup()


COPIED = """
import os, sys

def forbid(event, arguments):
    writing = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR) or event == "os.mkdir"
    if event in ("socket.connect", "socket.getaddrinfo"):
        raise RuntimeError(event)
    if event in ("open", "os.mkdir", "sqlite3.connect"):
        file = str(arguments[0])
        if sys.argv[1] in file or writing and os.environ["VOCABGEN_CACHE"] in file:
            raise RuntimeError(file)

sys.addaudithook(forbid)
from vocabgen.lexicon import cooccurrence, encoder, masked, vectors, wordnet

assert wordnet.senses("scarce", "a") and vectors.similarity("big", "huge")
assert cooccurrence.similarity("big", "huge") and encoder.embed("big").any()
assert masked.predict("a", "house").top(1)
print(sorted({"nltk", "gensim", "textstat", "requests", "onnx", "rattler"} & set(sys.modules)))
"""


def test_a_copied_cache_needs_no_network_no_writing_and_no_set_up_library(tmp_path):
    for part in parts.VERSIONS:
        relative = assets.path(part).relative_to(folders.cache())
        shutil.copytree(assets.path(part), tmp_path / "a copy #1" / relative)
    result = subprocess.run(
        [sys.executable, "-c", COPIED, str(folders.cache())],
        env=os.environ | {"VOCABGEN_CACHE": str(tmp_path / "a copy #1")},
        capture_output=True,
        text=True,
    )
    shutil.rmtree(tmp_path / "a copy #1")
    assert result.stdout.strip() == "[]", result.stderr


def test_abc_articles_are_split_and_decoded():
    lines = (assets.path("abc") / "articles.jsonl").read_text().splitlines()
    articles = [json.loads(line) for line in lines]
    assert len(articles) > 3000
    assert {article["section"] for article in articles} == {"rural", "science"}
    assert articles[0]["title"] == "PM denies knowledge of AWB kickbacks"
    assert articles[0]["text"].startswith("The Prime Minister")
    text = "\n".join(article["text"] for article in articles)
    assert "460°C" in text
    assert "Niño" in text
    assert not [junk for junk in ("Â", "&deg;", "\r", "\n\n", " \n", "\x85") if junk in text]


def test_readability_tables():
    folder = assets.path("readability")
    syllables = json.loads((folder / "syllables.json").read_text())
    assert [syllables[word] for word in ("scarce", "didn't", "university")] == [1, 2, 5]
    assert "apple" in (folder / "easy_words.txt").read_text().split()
