"""The files in a folder and its subfolders."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

from vocabgen.errors import InputError

# Hidden files, Word's lock files and the debris of a zip made on a Mac.
_UNSEEN = (".", "~$", "__MACOSX")


def files(folder: Path, on_fault: Callable[[InputError], None]) -> Iterator[Path]:
    """The user's own files, in order of name. Links to folders are not followed."""

    def unreadable(error: OSError) -> None:
        on_fault(InputError("unreadable-file", f"Cannot read {error.filename}: {error.strerror}."))

    for parent, folders, names in os.walk(folder, onerror=unreadable):
        # Browsers put a saved page's frames and scripts in a folder beside it.
        saved = {f"{Path(name).stem}_files" for name in names if name.endswith((".html", ".htm"))}
        folders[:] = sorted(
            name for name in folders if not name.startswith(_UNSEEN) and name not in saved
        )
        yield from (Path(parent, name) for name in sorted(names) if not name.startswith(_UNSEEN))
