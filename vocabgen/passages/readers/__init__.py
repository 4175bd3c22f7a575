"""Files in, texts out: one module a format, each imported only when it is used.

Every reader but that of plain text puts a blank line between paragraphs.
"""

from collections.abc import Callable
from importlib import import_module
from pathlib import Path, PurePosixPath

from vocabgen.errors import InputError
from vocabgen.items import Origin
from vocabgen.passages.readers.sizes import require_size

MAX_FILE_BYTES = 100_000_000

Text = tuple[str, Origin]

FORMATS = {
    suffix: module
    for module, suffixes in {
        "plain": ".txt .text",
        "markdown": ".md .markdown",
        "webpage": ".html .htm .xhtml",
        "word": ".docx",
        "pdf": ".pdf",
        "epub": ".epub",
        "jsonlines": ".jsonl .ndjson",
        "feed": ".rss .atom .xml",
    }.items()
    for suffix in suffixes.split()
}

# Some of these would pass for plain text, and fill the library with their markup.
_OTHER_FORMATS = {
    **dict.fromkeys((".doc", ".rtf", ".odt", ".pages"), "Save it as .docx or plain text."),
    **dict.fromkeys((".mht", ".mhtml", ".webarchive"), "Save the page as HTML."),
    ".json": "Write one object a line, in a file ending in .jsonl.",
    ".zip": "Unpack it first.",
}


def read(
    name: str,
    data: bytes,
    on_fault: Callable[[InputError], None] | None = None,
    suffix: str | None = None,
) -> list[Text]:
    """The texts in a file, by its name's suffix (or `suffix`); an unknown one means plain text.

    A fault in one part, such as a bad line of JSON Lines, goes to `on_fault` and the rest is
    kept. Without `on_fault` it is raised.
    """
    suffix = suffix or PurePosixPath(name).suffix.lower()
    if suffix in _OTHER_FORMATS:
        raise InputError(
            "unknown-format", f"{name} is in a format that cannot be read. {_OTHER_FORMATS[suffix]}"
        )
    require_size(name, len(data), MAX_FILE_BYTES)
    if not data:
        raise InputError("empty-file", f"{name} is empty.")
    reader = import_module(f"{__name__}.{FORMATS.get(suffix, 'plain')}")
    try:
        parts: list[Text | InputError] = list(reader.read(name, data))
    except RecursionError:
        raise InputError("damaged-file", f"{name} is nested too deeply to read.") from None
    texts, faulty = [], False
    for part in parts:
        if isinstance(part, InputError):
            if on_fault is None:
                raise part
            on_fault(part)
            faulty = True
        elif part[0].strip():
            text, origin = part
            texts.append((text, origin.model_copy(update={"source": origin.source or name})))
    if not texts and not faulty:
        raise InputError("empty-file", f"{name} holds no text.")
    return texts


def load(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    """A file's bytes, stopping just past the size that its reader refuses."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise InputError("unreadable-file", f"Cannot read {path}: {error.strerror}.") from None


def read_text(path: Path) -> Text:
    """One file as one text. Plain text is only decoded, because offsets refer to it."""
    texts = read(path.name, load(path))
    if len(texts) == 1:
        return texts[0]
    # Several texts are on known terms only if they all agree.
    licences = {origin.licence for _, origin in texts}
    origin = Origin(
        source=path.name,
        licence=licences.pop() if len(licences) == 1 else None,
        model_written=any(origin.model_written for _, origin in texts),
    )
    return "\n\n".join(text for text, _ in texts), origin
