"""Find the byte ranges of the nltk_data package that hold the corpora we use.

    python scripts/pin_ranges.py nltk_data-*.tar.bz2 > vocabgen/assets/nltk_ranges.json

The package is 496 MB and we need a small part of it, so set-up fetches these ranges alone.
"""

import hashlib
import io
import json
import mmap
import re
import sys
import tarfile
from bisect import bisect_left, bisect_right
from collections import defaultdict
from itertools import pairwise
from pathlib import Path

from vocabgen.assets.bzip2 import decode_blocks

WANTED = re.compile(r"lib/nltk_data/corpora/(abc|brown|cmudict|reuters|semcor|wordnet)/")
BLOCK_MARK = 0x314159265359
END_MARK = 0x177245385090


def find_mark(archive: mmap.mmap, mark: int) -> list[int]:
    """The bit offsets of a 48-bit mark."""
    found = []
    for shift in range(8):
        whole_bytes = (mark << 8 - shift).to_bytes(7)[1:6]
        for match in re.finditer(re.escape(whole_bytes), archive):
            start = match.start() - 1
            if int.from_bytes(archive[start : start + 7]) >> 8 - shift & 2**48 - 1 == mark:
                found.append(start * 8 + shift)
    return sorted(found)


def byte_range(first_bit: int, end_bit: int) -> tuple[int, int]:
    """The bytes that `decode_blocks` needs for a run of blocks."""
    return first_bit // 8, end_bit // 8 + 3


class Blocks(io.RawIOBase):
    """The tar file, decoded a block at a time, noting where each block starts in it."""

    def __init__(self, archive: mmap.mmap) -> None:
        self.archive = archive
        self.bits = find_mark(archive, BLOCK_MARK) + find_mark(archive, END_MARK)[-1:]
        self.offsets = [0]
        self._pending = pairwise(self.bits)
        self._block = io.BytesIO()

    def read(self, size: int = -1) -> bytes:
        if data := self._block.read(size):
            return data
        if bits := next(self._pending, None):
            start, end = byte_range(*bits)
            block = decode_blocks(self.archive[start:end], bits[0] % 8)
            self.offsets.append(self.offsets[-1] + len(block))
            self._block = io.BytesIO(block)
        return self._block.read(size)


def pin_ranges(archive: mmap.mmap) -> dict[str, list[dict[str, int | str]]]:
    """For each corpus, the runs of blocks that hold its files."""
    blocks = Blocks(archive)
    members = defaultdict(list)
    with tarfile.open(fileobj=blocks, mode="r|") as tar:
        for member in tar:
            if member.isfile() and (match := WANTED.match(member.name)):
                members[match[1]].append((member.offset, tar.offset))
    return {corpus: pin_runs(blocks, spans) for corpus, spans in sorted(members.items())}


def pin_runs(blocks: Blocks, spans: list[tuple[int, int]]) -> list[dict[str, int | str]]:
    """Join the spans of the tar file whose blocks touch, and pin each run."""
    runs: list[list[int]] = []
    for start, end in spans:
        first, after = bisect_right(blocks.offsets, start) - 1, bisect_left(blocks.offsets, end)
        if runs and first <= runs[-1][2]:
            runs[-1][2:] = after, end
        else:
            runs.append([first, start, after, end])
    pins = []
    for first, tar_start, after, tar_end in runs:
        start, end = byte_range(blocks.bits[first], blocks.bits[after])
        pins.append(
            {
                "start": start,
                "end": end,
                "shift": blocks.bits[first] % 8,
                "tar_start": tar_start - blocks.offsets[first],
                "tar_end": tar_end - blocks.offsets[first],
                "sha256": hashlib.sha256(blocks.archive[start:end]).hexdigest(),
            }
        )
    return pins


if __name__ == "__main__":
    with Path(sys.argv[1]).open("rb") as file:
        print(
            json.dumps(pin_ranges(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)), indent=1)
        )
