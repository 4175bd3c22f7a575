import logging
import sys

import pytest

from vocabgen.services.logs import Discreet

NAME = "Zzyzx Testpupil"


def logged(message, *values):
    record = logging.LogRecord("any", logging.ERROR, "", 0, message, values, sys.exc_info())
    return Discreet().format(record)


@pytest.mark.parametrize(
    "message",
    [
        "Exception on /classes/%s [GET]",
        "Exception while serving /classes/%s",
        "Client disconnected while serving /classes/%s",
        "Error handling request GET /classes/%s",
        "Invalid request from ip=192.0.2.1: Invalid HTTP request line: 'GET /classes/%s\n'",
    ],
)
def test_the_servers_reports_lose_the_address(message):
    assert NAME not in logged(message, NAME)
    assert logged(message, NAME).startswith(message.split()[0])


def test_a_fault_keeps_its_places_and_kinds_but_not_its_values():
    try:
        try:
            int(NAME)
        except ValueError as error:
            raise KeyError(NAME) from error
    except KeyError:
        story = logged("It failed.")
    assert NAME not in story
    assert story.index("int(NAME)") < story.index("ValueError:") < story.index("KeyError:")


def test_a_fault_of_the_machine_keeps_its_cause_but_not_its_file(tmp_path):
    try:
        (tmp_path / NAME).read_bytes()
    except OSError:
        story = logged("It failed.")
    assert story.endswith("FileNotFoundError: No such file or directory")
    assert NAME not in story
