import pytest

from vocabgen.errors import InputError
from vocabgen.passages.language import require_english


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n\ufeff", "empty"),
        ("12 345 6.78 --", "no words"),
        ("Le brouillard remplissait la vallée.", "French"),
        ("La niebla llenaba el valle y nadie podía ver el camino.", "Spanish"),
        ("Der Nebel füllte das Tal, und niemand sah den Weg.", "German"),
        ("Het was koud en de mist hing in het dal.", "Dutch"),
        ("山谷里充满了雾，没有人看得见路。", "another script"),
        ("Туман заполнил долину.", "another script"),
        ("asdkj qwpoei zxmcnv lkjhgf poiuyt", "too few"),
        ("a b c d e", "single letters"),
    ],
)
def test_refuses(text, cause):
    with pytest.raises(InputError, match=cause):
        require_english(text)


@pytest.mark.parametrize(
    "text",
    [
        "Fog filled the valley.",
        "Water was scarce.",
        "Prices rose.",
        "A rapid decline in animal populations.",
        "Phosphorylation of mitochondrial kinases inhibits apoptosis in murine hepatocytes.",
        "Nguyen Van Minh, José de la Cruz and Siobhán Ní Bhriain visited Ouagadougou.",
        "FOOD IS SCARCE IN WINTER.",
        "Her motto was c'est la vie, so she sold it.",
    ],
)
def test_accepts(text):
    assert require_english(text) is None
