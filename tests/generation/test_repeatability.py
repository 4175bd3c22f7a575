"""Caches and threads may change how long a request takes, and nothing else."""

from concurrent.futures import ThreadPoolExecutor

import pytest

import vocabgen
from vocabgen.assets import kept
from vocabgen.assets.network import Network
from vocabgen.generation import from_text, retrieval, senses, tagger
from vocabgen.lexicon import encoder, masked
from vocabgen.services.inspecting import inspect

WORDS = {"words": ["scarce", "abandon", "bank.n", "decline"], "seed": 3}
TEXT = "Volunteers had to abandon the fragile bridge when the river began its rapid rise."


def forget():
    """Leave only what a new process would find."""
    in_memory = (masked._prediction, masked._masked_heads, encoder.embed, encoder.embed_span)
    for cache in (*in_memory, tagger._parse, senses._evidence, retrieval._remembered):
        cache.cache_clear()


@pytest.fixture
def runs(monkeypatch):
    """A list that grows whenever a network runs."""
    seen, run = [], Network.run
    monkeypatch.setattr(Network, "run", lambda self, **ins: seen.append(1) or run(self, **ins))
    return seen


@pytest.fixture
def filed(monkeypatch, tmp_path):
    """An empty store, and a function that counts its results."""
    database = kept._connect(tmp_path / "kept.sqlite", 0)
    monkeypatch.setattr(kept, "_database", lambda: database)
    forget()
    return lambda: database.execute("SELECT count(*) FROM result").fetchone()[0]


def test_library_items_are_the_same_cold_and_warm_and_need_no_network_then(filed, runs):
    cold = vocabgen.generate(**WORDS)
    assert len(cold.items) == 4 and runs and filed()
    runs.clear()
    assert vocabgen.generate(**WORDS) == cold
    forget()
    assert vocabgen.generate(**WORDS) == cold
    assert not runs


def test_nothing_of_a_users_text_is_kept_on_disk(filed):
    assert vocabgen.generate(text=TEXT, words=["abandon"]).items
    # These are of the thesaurus's senses.
    before = filed()
    assert vocabgen.generate(text=TEXT.replace("river", "stream"), words=["abandon"]).items
    assert filed() == before


def test_generating_reuses_what_inspecting_read(runs):
    forget()
    text = "The council will not tolerate any further decline in the harbour's fragile trade."
    offsets = [word.at for word in inspect(text).testable]
    runs.clear()
    vocabgen.generate(text=text, at=offsets)
    after_inspecting = len(runs)
    forget()
    runs.clear()
    vocabgen.generate(text=text, at=offsets)
    assert after_inspecting < len(runs)


def test_threads_change_no_item(article, monkeypatch):
    requests = [{"text": article, "count": 3, "seed": seed} for seed in (1, 2)] + [WORDS] * 2
    forget()
    with ThreadPoolExecutor(4) as server:
        together = list(server.map(lambda fields: vocabgen.generate(**fields), requests))
    forget()
    monkeypatch.setattr(from_text, "ahead", lambda work, jobs, _: (work(job) for job in jobs))
    assert together == [vocabgen.generate(**fields) for fields in requests]
    assert all(reply.items for reply in together)
