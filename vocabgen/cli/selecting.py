"""The flags that choose among the bank's items."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

import click

from vocabgen.errors import InputError

if TYPE_CHECKING:
    from pydantic import BaseModel

    from vocabgen.services.bank import Selection

Record = TypeVar("Record", bound="BaseModel")
STATUSES = click.Choice(["draft", "approved", "rejected"], case_sensitive=False)
LETTERS = click.Choice(["A", "B"], case_sensitive=False)

_FLAGS = (
    click.option("--word", help="The beginning of the target or its lemma."),
    click.option("--text", help="Words in the passage, stem, options or feedback."),
    click.option("--kind", help="vocabulary, figural, template or written."),
    click.option("--status", type=STATUSES),
    click.option("--tag"),
    click.option("--level", help="Such as 4, or 3-6."),
    click.option("--profile", help="Three letters, in which X matches any."),
    click.option("--pos", help="n, v, a or r."),
    click.option("--family"),
)


def filter_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the fields of a Filter."""
    for flag in reversed(_FLAGS):
        command = flag(command)
    return command


def selecting(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command `ids`, `everything` and the fields of a Filter, for `selection`."""
    command = click.option("--all", "everything", is_flag=True, help="The whole bank.")(command)
    return click.argument("ids", nargs=-1, metavar="[ID]...")(filter_flags(command))


def selection(ids: Sequence[str], everything: bool, **wanted: Any) -> "Selection":
    """The items named, or those that the flags match. The whole bank must be asked for."""
    from vocabgen.services.bank import Selection

    # An empty flag, as from an unset shell variable, must not come to mean every item.
    filtered = any(value and value.strip() for value in wanted.values())
    if bool(ids) == (filtered or everything):
        raise InputError("bad-request", "Give either item ids, or filters such as --tag, or --all.")
    return parsed(Selection, ids=list(ids)) if ids else parsed(Selection, filter=wanted)


def parsed(model: type[Record], **fields: Any) -> Record:
    """A record from flags, or an InputError that names the bad one."""
    from pydantic import ValidationError

    from vocabgen.items import explain

    try:
        return model.model_validate(fields)
    except ValidationError as error:
        fault = error.errors()[0]
        raise explain({**fault, "loc": fault["loc"][-1:]}, model) from None
