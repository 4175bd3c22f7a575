import pytest

from vocabgen.items import Request
from vocabgen.services.generating import generate

TEXT = "The team faced many obstacles in Lima. A giraffe watched them through the harsh winter."
REQUEST = Request(text=TEXT, words=["obstacle", "giraffe", "harsh"], seed=0)


def test_each_item_is_handed_over_as_it_is_made():
    received = []
    reply = generate(REQUEST, on_item=received.append)
    assert received == reply.items and len(received) == 2


def test_a_callback_can_stop_the_work():
    received = []

    def stop(item):
        received.append(item.lemma)
        raise InterruptedError

    with pytest.raises(InterruptedError):
        generate(REQUEST, on_item=stop)
    assert received == ["obstacle"]
