"""Zip files that hold no trace of when or where they were made."""

import io
from collections.abc import Mapping
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo


def pack(entries: Mapping[str, str | bytes]) -> bytes:
    """A zip of the entries, in their order."""
    file = io.BytesIO()
    with ZipFile(file, "w") as archive:
        for name, content in entries.items():
            entry = ZipInfo(name)
            entry.create_system, entry.external_attr = 3, 0o100644 << 16
            archive.writestr(entry, content, ZIP_DEFLATED)
    return file.getvalue()
