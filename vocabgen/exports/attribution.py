"""The line of credit that goes under a passage."""

from vocabgen.items import Origin
from vocabgen.passages.licensing import is_open


def credit(origin: Origin) -> str:
    """Title, source and terms, and whether a model wrote it; empty for a pasted text."""
    parts = [origin.title, origin.source, origin.licence]
    said = " ".join(filter(None, (origin.source, origin.licence))).lower()
    if origin.licence and not is_open(origin.licence) and "no open licence" not in said:
        parts.append("no open licence")
    if origin.model_written and "model-written" not in said:
        parts.append("model-written")
    return " · ".join(dict.fromkeys(" ".join(part.split()) for part in parts if part))
