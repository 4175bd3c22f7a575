"""How rows, columns and cells are named in a statement. Students are never named."""

from collections.abc import Sequence

from vocabgen.exports.controls import one_line, remove_controls

_MOST_LISTED, _LONGEST = 8, 70


def shortened(text: str) -> str:
    """Text for one line. The end is kept, because a question's stem follows its passage."""
    text = one_line(remove_controls(text))
    if len(text) <= _LONGEST:
        return text
    half = _LONGEST // 2
    return f"{text[:half].rsplit(' ', 1)[0]} … {text[-half:].split(' ', 1)[-1]}"


def quoted(text: str) -> str:
    return f"“{shortened(text)}”"


def listed(things: Sequence[object]) -> str:
    """`3, 5 and 9`; a long list is cut short."""
    names = [str(thing) for thing in things[:_MOST_LISTED]]
    if len(things) > _MOST_LISTED:
        names.append(f"{len(things) - _MOST_LISTED:,} more")
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def left_out(noun: str, things: Sequence[object], reason: str) -> str:
    """`Rows 3 and 5 were left out: reason.`"""
    several = len(things) > 1
    return (
        f"{noun}{'s' * several} {listed(things)} {'were' if several else 'was'} left out: {reason}."
    )
