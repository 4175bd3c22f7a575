"""Passages from the web, looked for only when a request names a source."""

import re
from collections.abc import Iterator, Sequence

from vocabgen.errors import InputError
from vocabgen.passages.online.policy import Policy
from vocabgen.passages.readers import Text

__all__ = ["Policy", "check", "search"]

SIMPLE_WIKIPEDIA = "https://simple.wikipedia.org/w/api.php"
ENGLISH_WIKIPEDIA = "https://en.wikipedia.org/w/api.php"


def check(source: str) -> None:
    """Raise an InputError unless a source can be searched. Nothing is fetched."""
    from vocabgen.passages.online.addresses import parse
    from vocabgen.store import feeds

    name = source.strip().lower()
    if "://" in name:
        parse(source)
    elif name not in ("wikipedia", "feeds"):
        raise InputError(
            "unknown-source",
            f"Unknown source `{source}`. Give wikipedia, feeds, or the URL of a MediaWiki.",
        )
    elif name == "feeds" and not feeds.all():
        raise InputError(
            "no-feeds", "There are no feeds yet. Add a feed's link to the library first."
        )


def search(source: str, forms: Sequence[str], rpd: str, policy: Policy) -> Iterator[Text]:
    """Articles that hold one of a word's forms, each fetched only when it is asked for.

    `rpd` only says where to look first: the caller measures the level.
    """
    check(source)
    forms = [" ".join(form.replace("_", " ").split()) for form in forms]
    forms = list(dict.fromkeys(filter(None, forms)))
    if not forms:
        return iter(())
    choices = "|".join(r"\s+".join(map(re.escape, form.split())) for form in forms)
    word = re.compile(rf"(?<![\w-])(?:{choices})(?![\w-])", re.IGNORECASE)
    # A wiki's hit may lie in a table, a caption or a reference, none of which is in the text.
    return (
        text for text in _candidates(source.strip(), forms, rpd, policy) if word.search(text[0])
    )


def _candidates(source: str, forms: list[str], rpd: str, policy: Policy) -> Iterator[Text]:
    if source.lower() == "feeds":
        from vocabgen.passages.online import feeds

        yield from feeds.followed(policy)
        return
    from vocabgen.passages.online import mediawiki

    wikis = [source]
    if source.lower() == "wikipedia":
        # With the level left open, learners are better served by the simpler text.
        wikis = [ENGLISH_WIKIPEDIA] if rpd == "H" else [SIMPLE_WIKIPEDIA, ENGLISH_WIKIPEDIA]
    for url in wikis:
        yield from mediawiki.Wiki.at(url, policy).articles(forms)
