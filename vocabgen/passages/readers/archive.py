"""The zip archives that Word, Excel and EPUB files and published studies are."""

import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from vocabgen.errors import InputError
from vocabgen.passages.readers import MAX_FILE_BYTES
from vocabgen.passages.readers.sizes import require_size

MAX_UNPACKED_BYTES = 300_000_000
# Parsed, XML takes twenty times its size. Pictures are only carried.
MAX_MARKUP_BYTES = 50_000_000
_MARKUP = (".xml", ".rels", ".opf", ".html", ".htm", ".xhtml")

# Office keeps a password-protected document in an OLE container, as it did the old .doc.
_OLE = b"\xd0\xcf\x11\xe0"
# A missing member is a KeyError, each XML parser's error is a SyntaxError, and python-docx
# meets the wrong element with an AttributeError.
_DAMAGE = (
    BadZipFile,
    zlib.error,
    EOFError,
    LookupError,
    SyntaxError,
    ValueError,
    RuntimeError,
    AttributeError,
)


@contextmanager
def unpack(name: str, data: bytes, kind: str, limit: int | None = None) -> Iterator[ZipFile]:
    """Open an archive within the size limit, and put any fault in reading it in plain words.

    A caller's own `limit` holds for markup and pictures alike.
    """
    require_size(name, len(data), MAX_FILE_BYTES)
    if data.startswith(_OLE):
        raise InputError(
            "encrypted-file",
            f"{name} is protected by a password, or is in an old Office format. "
            "Save a copy as .docx with no password.",
        )
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
            whole = sum(member.file_size for member in members)
            markup = sum(m.file_size for m in members if m.filename.lower().endswith(_MARKUP))
            require_size(f"Unpacked, {name}", whole, limit or MAX_UNPACKED_BYTES)
            require_size(f"Unpacked, the text of {name}", markup, limit or MAX_MARKUP_BYTES)
            if any(member.flag_bits & 1 for member in members):
                raise InputError("encrypted-file", f"{name} is protected by a password.")
            if not all(_is_as_stated(archive, member) for member in members):
                raise BadZipFile
            yield archive
    except InputError:
        raise
    except _DAMAGE:
        raise InputError("damaged-file", f"{name} is damaged, or is not {kind}.") from None


def _is_as_stated(archive: ZipFile, member: ZipInfo) -> bool:
    """`ZipFile.read` unpacks all that there is, and only then cuts it to the stated size."""
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        return False
    longer = copy(member)
    longer.file_size += 1
    with archive.open(longer) as file:
        return sum(map(len, iter(lambda: file.read(2**20), b""))) == member.file_size
