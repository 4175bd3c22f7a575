"""Decode some blocks from the middle of a bzip2 file.

Each block is compressed on its own, but may start at any bit. Moved to a byte boundary and given
a file header, a run of blocks reads as the start of a file.
"""

import bz2


def decode_blocks(data: bytes, shift: int) -> bytes:
    """Decode the whole blocks in `data`, the first of which starts `shift` bits in.

    `data` must go on for two bytes past its last block, as the shift spoils the final byte.
    """
    aligned = (int.from_bytes(data) << shift).to_bytes(len(data) + 1)[1:-1]
    decoder = bz2.BZ2Decompressor()
    chunks = [decoder.decompress(b"BZh9" + aligned)]
    # No end-of-stream mark comes, so the decoder must be asked for what it still holds.
    while chunks[-1]:
        chunks.append(decoder.decompress(b""))
    return b"".join(chunks)
