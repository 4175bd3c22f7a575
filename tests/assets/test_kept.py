import sqlite3
import subprocess
import sys
from contextlib import closing

import numpy as np
import pytest

from vocabgen.assets import kept

calls = []


def ramp(start, length=4):
    calls.append(start)
    return np.arange(start, start + length, dtype=np.float32)


@pytest.fixture(autouse=True)
def file(tmp_path, monkeypatch):
    monkeypatch.setenv("VOCABGEN_CACHE", str(tmp_path))
    calls.clear()
    return tmp_path / "kept.sqlite"


def test_a_result_is_computed_once_for_its_arguments():
    first, other, again = (kept.result(ramp, start) for start in (1, 2, 1))
    assert first.tolist() == again.tolist() == [1, 2, 3, 4] != other.tolist()
    assert (again.dtype, calls) == (np.float32, [1, 2])


def test_a_new_model_makes_old_results_unused(monkeypatch):
    kept.result(ramp, 1)
    with monkeypatch.context() as patch:
        patch.setitem(kept.VERSIONS, "masked", "next")
        kept._makers.cache_clear()
        kept.result(ramp, 1)
    kept._makers.cache_clear()
    assert calls == [1, 1]


def test_the_oldest_results_make_room(file, monkeypatch):
    monkeypatch.setattr(kept, "MOST_BYTES", 2_000_000)
    for start in range(2000):
        kept.result(ramp, start, 1000)
    with closing(sqlite3.connect(file)) as database:
        (held,) = database.execute("SELECT sum(length(value)) FROM result").fetchone()
    assert 500_000 < held <= 2_000_000
    calls.clear()
    for start in (1999, 0):
        kept.result(ramp, start, 1000)
    assert calls == [0]


@pytest.mark.parametrize("spoil", [lambda f: f.mkdir(), lambda f: f.write_bytes(b"rubbish" * 999)])
def test_an_unusable_file_costs_only_time(file, spoil):
    spoil(file)
    assert kept.result(ramp, 1).tolist() == kept.result(ramp, 1).tolist() == [1, 2, 3, 4]


WRITER = """
import numpy as np
from vocabgen.assets import kept

def square(n):
    print(n)
    return np.array([n * n])

assert all(kept.result(square, n)[0] == n * n for n in range(200))
"""


def test_processes_share_results():
    line = [sys.executable, "-c", WRITER]
    rivals = [subprocess.Popen(line, stdout=subprocess.DEVNULL) for _ in range(2)]
    assert [rival.wait() for rival in rivals] == [0, 0]
    computed = subprocess.run(line, capture_output=True, check=True).stdout.split()
    # A writer that finds the file busy for long gives up that one result.
    assert len(computed) < 10
