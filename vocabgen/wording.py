"""Phrases that must read alike wherever they are made."""

STEM_ENDING = "is closest in meaning to"


def stem(target: str) -> str:
    """A vocabulary item's question."""
    return f'The {"phrase" if " " in target else "word"} "{target}" in the passage {STEM_ENDING}'


def feedback(target: str, key: str, definition: str) -> str:
    """What a student is told after answering it."""
    return f'Here "{target}" means "{key}"{f": {definition}" if definition else ""}.'


def counted(count: int, noun: str) -> str:
    """`1 item`, `1,200 items`."""
    return f"{count:,} {noun}{'s' * (count != 1)}"
