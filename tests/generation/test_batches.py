from collections import Counter
from random import Random

import pytest

from vocabgen.generation.batches import Quota
from vocabgen.items import EIGHT_PROFILES, Request


@pytest.mark.parametrize("seed", range(5))
def test_all_stays_even_however_the_batches_lean(seed):
    rng = Random(seed)
    quota = Quota(Request(count=rng.randint(300, 900), profile="all"))
    offered = rng.choices(EIGHT_PROFILES, range(1, 9), k=20_000)
    taken = Counter(profile for profile in offered if quota.admit(str(profile)))
    assert taken.total() == quota.count
    assert max(taken.values()) - min(taken.values()) <= 1
