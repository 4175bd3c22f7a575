"""The entry point: runs a command, and turns a failure into one message and an exit status."""

import atexit
import gc
import os
import sys
from collections.abc import Sequence

import click

from vocabgen.cli.terminal import tell
from vocabgen.discovery import modules_of
from vocabgen.errors import InputError, VocabgenError

FAILED, BAD_INPUT, INTERRUPTED = 1, 2, 130


@click.group(
    commands=[
        getattr(module, name) for name, module in modules_of("vocabgen.cli.commands").items()
    ],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="vocabgen", message="%(package)s %(version)s")
def vocabgen() -> None:
    """Make closest-in-meaning vocabulary questions, to a difficulty profile.

    \b
    vocabgen generate --text article.txt --count 10
    vocabgen generate scarce abandon --profile HLH
    vocabgen serve
    """


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command line and return its exit status."""
    # Start-up makes millions of lasting objects, which the collector would scan again and again.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    _replace_closed_streams()
    try:
        # Click itself ends quietly on a broken pipe, as `| head` expects.
        return vocabgen.main(arguments, "vocabgen", standalone_mode=False) or 0
    except click.exceptions.NoArgsIsHelpError as error:
        tell(error.format_message())
        return BAD_INPUT
    except click.ClickException as error:
        return _fail(error.format_message(), BAD_INPUT)
    except VocabgenError as error:
        return _fail(error.message, BAD_INPUT if isinstance(error, InputError) else FAILED)
    except UnicodeEncodeError as error:
        # Python hands over an argument's undecodable bytes as surrogates, which nothing can store.
        return _fail(f"{error.object[:80]!a} is not valid {error.encoding} text.", BAD_INPUT)
    except click.Abort:
        tell("Interrupted.")
        return INTERRUPTED
    except MemoryError:
        return _fail("There is not enough memory. Close other programs, or give less.", FAILED)
    except OSError as error:
        _drop_unwritable_output()
        cause = error.strerror or str(error)
        return _fail(f"{error.filename}: {cause}." if error.filename else f"{cause}.", FAILED)


def _replace_closed_streams() -> None:
    # Python has None for a stream that the shell or a scheduler closed.
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115


def _fail(message: str, status: int) -> int:
    tell(f"Error: {message}")
    return status


def _drop_unwritable_output() -> None:
    # Python flushes once more as it exits, and would report a full disk a second time.
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
