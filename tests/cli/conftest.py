import io
import json
import sys
from typing import NamedTuple

import pytest

from vocabgen.cli.main import main


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)

    def refused(self, cause):
        """Whether this is exit 2, with no result and one line that names the cause."""
        return (self.status, self.out, self.err.count("\n")) == (2, "", 1) and cause in self.err


@pytest.fixture
def run(capsysbinary, monkeypatch, tmp_path):
    """Run a command in this process, in a folder that holds two short texts."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "drought.txt").write_text(
        "Clean water was scarce that summer, and the farmers had to purchase it in town."
    )
    (tmp_path / "town.txt").write_text(
        "The rapid spread of the town surprised its founders. "
        "The lack of money was the main obstacle to their plans."
    )

    def command(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        status = main(arguments)
        out, err = capsysbinary.readouterr()
        return Outcome(status, out.decode(), err.decode())

    return command
