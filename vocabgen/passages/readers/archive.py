"""The zip archives that Word and EPUB files are."""

import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from zipfile import BadZipFile, ZipFile

from vocabgen.errors import InputError, LimitError

MAX_UNPACKED_BYTES = 300_000_000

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
def unpack(name: str, data: bytes, kind: str) -> Iterator[ZipFile]:
    """Open an archive within the size limit, and put any fault in reading it in plain words."""
    if data.startswith(_OLE):
        raise InputError(
            "encrypted-file",
            f"{name} is protected by a password, or is in an old Office format. "
            "Save a copy as .docx with no password.",
        )
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
            if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
                raise LimitError(
                    "too-large",
                    f"{name} unpacks to more than the limit of {MAX_UNPACKED_BYTES / 1e6:g} MB.",
                )
            if any(member.flag_bits & 1 for member in members):
                raise InputError("encrypted-file", f"{name} is protected by a password.")
            yield archive
    except InputError:
        raise
    except _DAMAGE:
        raise InputError("damaged-file", f"{name} is damaged, or is not {kind}.") from None
