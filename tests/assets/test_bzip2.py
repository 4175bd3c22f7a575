import bz2
import hashlib
import io
import random
import tarfile

from scripts.pin_ranges import pin_ranges
from vocabgen.assets.bzip2 import decode_blocks


def test_pinned_ranges_alone_give_back_the_wanted_files():
    draw = random.Random(0)
    corpora = ["other", "abc", "other", "brown", "other", "abc", "other", "wordnet"]
    files = {
        f"lib/nltk_data/corpora/{corpus}/{number}": draw.randbytes(125_000).hex().encode()
        for number, corpus in enumerate(corpora)
    }
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as tar:
        for name, data in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(data)
            tar.addfile(member, io.BytesIO(data))
    archive = bz2.compress(packed.getvalue(), compresslevel=1)

    runs = [run for corpus in pin_ranges(archive).values() for run in corpus]
    found = {}
    for run in runs:
        data = archive[run["start"] : run["end"]]
        assert hashlib.sha256(data).hexdigest() == run["sha256"]
        members = decode_blocks(data, run["shift"])[run["tar_start"] : run["tar_end"]]
        with tarfile.open(fileobj=io.BytesIO(members)) as tar:
            found |= {member.name: tar.extractfile(member).read() for member in tar}
    assert found == {name: data for name, data in files.items() if "other" not in name}
    assert len({run["shift"] for run in runs}) > 1
    assert sum(run["end"] - run["start"] for run in runs) < 0.8 * len(archive)
