"""An origin from the named fields of a JSON line or of front matter."""

from collections.abc import Mapping

from vocabgen.items import Origin


def origin_of(fields: Mapping[str, object]) -> Origin:
    """Take `title`, `source` or `url`, and `licence` or `license`, in any case."""
    named = {
        field.strip().lower(): str(value).strip()
        for field, value in fields.items()
        if isinstance(value, str | int | float)
    }
    return Origin(
        title=named.get("title") or None,
        source=named.get("source") or named.get("url") or None,
        licence=named.get("licence") or named.get("license") or None,
        model_written=named.get("model_written", "").lower() == "true",
    )
