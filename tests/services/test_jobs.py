import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from vocabgen.errors import InputError, LimitError
from vocabgen.exports.options import Options
from vocabgen.generation import batches, planning
from vocabgen.items import Request
from vocabgen.services import generating
from vocabgen.services.jobs import batch, collecting, control, queue
from vocabgen.store import jobs as stored
from vocabgen.store.database import writing

WORDS = ["scarce", "obstacle", "flarnish", "abandon", "obstacles", "rapid", "purchase", "harsh"]
REQUEST = Request(words=WORDS, seed=3)


@pytest.fixture(autouse=True)
def small_batches(new_database, monkeypatch):
    monkeypatch.setattr(batches, "MOST_UNSPLIT", 2)
    monkeypatch.setattr(planning, "_TARGETS", 2)


def finish():
    while batch.make_next():
        pass


def test_every_word_is_answered_once():
    job = control.submit(REQUEST)
    assert (job.state, job.items, queue.reachable()) == ("running", 0, 3)
    finish()
    reply, job = control.reply(job.id), control.get(job.id)
    assert (job.state, job.progress, job.items) == ("done", 1, len(reply.items))
    assert {skip.word: skip.code for skip in reply.skipped} == {
        "flarnish": "unknown-word",
        "obstacles": "duplicate",
    }
    assert [item.lemma for item in reply.items] == [
        word for word in WORDS if word not in ("flarnish", "obstacles")
    ]
    assert reply == generating.generate(REQUEST)
    assert collecting.export(job.id, "GIFT", Options()).title == job.title
    key = collecting.export(job.id, "text", Options(title="Mine", part="key"))
    assert key.content.startswith(b"Mine\n\nAnswer key")
    assert collecting.save(job.id).new == [item.id for item in reply.items]


@pytest.mark.parametrize("source", [None, "article.txt"])
def test_a_count_is_met_exactly_and_ends_the_job(source):
    text = source and (Path(__file__).parents[1] / "generation" / source).read_text("utf-8")
    request = Request(text=text, count=3, level="2-8", seed=1)
    job = control.submit(request).id
    finish()
    reply = control.reply(job)
    assert len({item.lemma for item in reply.items}) == control.get(job).items == 3
    assert (reply, reply.skipped) == (generating.generate(request), [])


def test_a_count_that_cannot_be_met_is_explained():
    job = control.submit(Request(text="Clean water was scarce that summer.", count=9)).id
    finish()
    assert [skip.code for skip in control.reply(job).skipped] == ["shortfall"]


def test_a_batch_whose_worker_died_is_queued_again_and_kept_once():
    expected = control.submit(REQUEST).id
    finish()
    job = control.submit(REQUEST).id
    with writing() as connection:
        held = stored.claim(connection, 60)
    finish()
    assert control.get(job).state == "running"
    assert "unfinished" in control.reply(job).warnings[0]

    with queue.opened() as opened:
        opened.huey.flush()
    queue.top_up()
    assert queue.reachable() == 0
    with writing() as connection:
        stored.renew(connection, held, -1)
    queue.top_up()
    assert queue.reachable() == 1
    finish()
    # The first worker was only slow, and now hands in its own.
    with writing() as connection:
        stored.finish(connection, held, [("XXX", 1)], b"late")
    assert control.reply(job) == control.reply(expected)


def test_a_cancelled_job_keeps_its_items_and_makes_no_more():
    job = control.submit(REQUEST).id
    batch.make_next()
    assert control.cancel(job).state == "cancelled"
    assert not batch.make_next()
    assert [item.lemma for item in control.reply(job).items] == ["scarce", "obstacle"]
    control.remove(job)
    with pytest.raises(InputError, match="no such job"):
        control.reply(job)


def test_a_bad_request_fails_with_its_message():
    job = control.submit(Request(words=["scarce"], collections=["nowhere"])).id
    finish()
    assert control.get(job).state == "failed"
    assert "nowhere" in control.get(job).error


def test_a_batch_that_keeps_stopping_workers_ends_the_job(monkeypatch):
    monkeypatch.setattr(batch, "LEASE_SECONDS", 0.001)
    monkeypatch.setattr(generating, "answer", lambda *_: 1 / 0)
    job = control.submit(Request(words=["scarce"])).id
    for _ in range(batch.MOST_TRIES):
        with pytest.raises(ZeroDivisionError):
            batch.make_next()
        time.sleep(0.02)
    finish()
    assert control.get(job).state == "failed"


def test_a_job_with_nothing_to_make_is_done_at_once():
    job = control.submit(Request(words=["flarnish", "blorpt", "zzyzzy"]))
    assert job.state == "done"
    assert len(control.reply(job.id).skipped) == 3


def test_running_jobs_are_limited(monkeypatch):
    monkeypatch.setattr(control, "MAX_RUNNING", 1)
    control.submit(REQUEST)
    with pytest.raises(LimitError):
        control.submit(REQUEST)


@pytest.mark.skipif(sys.platform == "win32", reason="signals")
def test_a_worker_process_finishes_a_job_whose_tasks_were_lost():
    job = control.submit(REQUEST).id
    with queue.opened() as opened:
        opened.huey.flush()
    with subprocess.Popen([sys.executable, "-m", "vocabgen", "worker"]) as worker:
        try:
            while control.get(job).state == "running" and worker.poll() is None:
                time.sleep(0.1)
        finally:
            worker.send_signal(signal.SIGINT)
    assert (control.get(job).state, control.get(job).items, worker.returncode) == ("done", 6, 0)


def test_an_attached_worker_ends_with_its_parent():
    command = [sys.executable, "-m", "vocabgen", "worker", "--attached"]
    assert subprocess.run(command, input=b"", timeout=120).returncode == 0
