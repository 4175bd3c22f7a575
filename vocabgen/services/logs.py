"""The log of a server or worker, which holds no token, student's link or student's name."""

import logging
import re
import traceback

from sqlalchemy.exc import StatementError

from vocabgen.errors import SetupError

# Flask, waitress and gunicorn go on to quote the address, which may hold any of the three.
_REQUEST = re.compile(r"(Exception|Invalid request|handling request|while serving)(?= ).*", re.S)
# These tell of the code or the machine. Any other's message may quote what it was given.
_QUOTED = (ArithmeticError, AttributeError, ImportError, IndexError, NameError, SetupError)


class Discreet(logging.Formatter):
    """Says where a fault happened and of what kind it was, but not with which values."""

    def format(self, record: logging.LogRecord) -> str:
        message = _REQUEST.sub(r"\1 (address left out)", record.getMessage())
        error = record.exc_info[1] if record.exc_info else None
        return "\n".join([message, *_story(error)])


def configure() -> None:
    """Send every library's warnings and errors to standard error, through that formatter."""
    handler = logging.StreamHandler()
    handler.setFormatter(Discreet())
    logging.basicConfig(handlers=[handler])


def _story(error: BaseException | None) -> list[str]:
    chain: list[BaseException] = []
    while error and error not in chain:
        chain.insert(0, error)
        error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    return [
        "Traceback (most recent call last):\n"
        f"{''.join(traceback.format_tb(each.__traceback__))}{type(each).__name__}: {_cause(each)}"
        for each in chain
    ]


def _cause(error: BaseException) -> str:
    if isinstance(error, _QUOTED):
        return str(error)
    if isinstance(error, StatementError):
        # PostgreSQL's own message quotes the row, even when the parameters are hidden.
        return error.statement or ""
    if isinstance(error, OSError) and error.strerror:
        return error.strerror
    return "(message left out)"
