"""The flags of `generate` that take more than one plain value."""

import json
import re
from pathlib import Path

import click

INPUT_FILE = click.Path(exists=True, dir_okay=False, allow_dash=True)

_WORDS = re.compile(r"(?:[^\W\d]|[ ,'’-]|\.[nvars](?:\.\d+)?\b)+")


class ManyValues(click.Command):
    """Reads `--text a b` and `--at 1 2` as repeated flags, which is all that click offers."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        spread: list[str] = []
        flag = previous = ""
        for argument in args:
            if argument in ("--text", "--at"):
                flag = argument
            elif flag and previous != flag:
                if _continues(flag, argument):
                    spread.append(flag)
                else:
                    flag = ""
            spread.append(argument)
            previous = argument
        return super().parse_args(ctx, spread)


def _continues(flag: str, argument: str) -> bool:
    if flag == "--at":
        return argument[:1].isdigit()
    if argument.startswith("-"):
        return argument == "-"
    # In `--text article.txt scarce`, the last is a target.
    return not _WORDS.fullmatch(argument) or Path(argument).is_file()


def comma_separated(
    _ctx: click.Context, _flag: click.Parameter, values: tuple[str, ...]
) -> list[str] | None:
    """The values of a flag that may be repeated, each with commas in it."""
    parts = [part.strip() for value in values for part in value.split(",") if part.strip()]
    return parts if values else None


def offsets(ctx: click.Context, flag: click.Parameter, values: tuple[str, ...]) -> list[int] | None:
    """`--at 12,40`."""
    parts = comma_separated(ctx, flag, values)
    try:
        return None if parts is None else [int(part) for part in parts]
    except ValueError:
        raise click.BadParameter("give whole numbers, such as 12,40.") from None


def bounds(_ctx: click.Context, _flag: click.Parameter, values: tuple[str, ...]) -> object:
    """`--bounds rpd_low=6,dwd_high=5.5`, or the same as a JSON object."""
    merged: dict[str, object] = {}
    try:
        for value in values:
            if value.lstrip().startswith("{"):
                merged |= json.loads(value)
            else:
                pairs = (pair.split("=") for pair in value.split(","))
                merged |= {name.strip(): float(number) for name, number in pairs}
    except (ValueError, RecursionError):
        raise click.BadParameter(
            'give pairs such as rpd_low=6,dwd_high=5.5, or JSON such as {"rpd_low": 6}.'
        ) from None
    return merged or None
