import re
from collections import Counter
from random import Random

import pytest

from vocabgen.errors import InputError, LimitError
from vocabgen.services.templates import TemplateRequest, examples, make

SUMS = {
    "stem": "{a} + {b}",
    "key": "{sum}",
    "distractors": ["{product}"],
    "fields": {"a": {"from": 1, "to": 9}, "b": [1, 2, 3]},
    "computed": {"sum": "a + b", "product": "a * b"},
}
BILLION = SUMS | {"fields": {name: {"from": 1, "to": 1000} for name in "abc"}}
PLAIN = "stem: Say {word}\nkey: {word}\ndistractors: [other]\nfields:\n  word: "


def family(template, count=None, seed=1):
    return make(TemplateRequest(template=template, count=count, seed=seed))


def keys(template):
    return [item.key for item in family(template).items]


def worked_out(expression):
    fields = {"n": ["010"], "price": ["1.10"], "word": ["carry"], "zero": [0]}
    parts = {"stem": "?", "key": "{x}", "distractors": ["-"], "fields": fields}
    return keys(parts | {"computed": {"x": expression}})[0]


def refusal(template, count=None):
    with pytest.raises(InputError) as caught:
        family(template, count)
    return caught.value.message


def test_every_permutation_is_listed_but_those_with_equal_options():
    made = family(SUMS)
    pairs = [(a, b) for a in range(1, 10) for b in (1, 2, 3) if (a, b) != (2, 2)]
    assert [(i.stem, i.key) for i in made.items] == [(f"{a} + {b}", f"{a + b}") for a, b in pairs]
    assert (made.permutations, made.dropped) == (27, {"equal-options": 1})
    assert {item.answer for item in made.items} == {0, 1}


@pytest.mark.parametrize("seed", range(10))
def test_a_sample_is_a_repeatable_part_of_what_meets_the_constraints(seed):
    rng = Random(seed)
    gap, count = rng.randint(0, 6), rng.randint(1, 20)
    template = SUMS | {"constraints": [f"a - b > {gap}", "sum % 2 == 0"]}
    allowed = {
        f"{a} + {b}" for a in range(1, 10) for b in (1, 2, 3) if a - b > gap and (a + b) % 2 == 0
    }
    if not allowed:
        assert "27 broke a constraint" in refusal(template, count)
        return
    made = family(template, count, seed)
    assert len({item.stem for item in made.items} & allowed) == len(made.items)
    assert len(made.items) == min(count, len(allowed))
    assert bool(made.warnings) == (count > len(allowed))
    assert made == family(template, count, seed)


def test_a_sample_favours_no_permutation():
    drawn = Counter(family(PLAIN + "[a, b, c]", 2, seed).items[1].key for seed in range(300))
    assert all(75 < drawn[word] < 125 for word in "abc")


def test_ids_and_the_family_do_not_depend_on_the_seed():
    one, other = family(SUMS), family(SUMS, 26, seed=2)
    assert {item.id for item in one.items} == {item.id for item in other.items}
    assert {item.family for item in one.items + other.items} == {one.family}
    assert family(SUMS | {"stem": "Add {a} and {b}"}).family != one.family
    assert family(SUMS | {"name": "Sums"}).family == "Sums"


def test_repeats_and_empty_options_are_dropped():
    assert family(PLAIN + "[a, a, '', other]").dropped == {
        "repeat": 1,
        "empty": 1,
        "equal-options": 1,
    }


def test_lists_are_tied_by_name_or_in_rows():
    parts = {"stem": "{verb}", "key": "{past}", "distractors": ["{verb}ed"]}
    by_name = {"fields": {"verb": ["go", "eat"], "past": ["went", "ate"]}, "tied": ["verb", "past"]}
    in_rows = {"fields": {"verb, past": [["go", "went"], ["eat", "ate"]]}}
    for tying in (by_name, in_rows):
        made = family(parts | tying)
        assert [(item.stem, item.key) for item in made.items] == [("go", "went"), ("eat", "ate")]


def test_values_stay_as_they_were_typed():
    typed = ["no", "On", "010", "1.10", "null", "~", "12:30", "2024-01-02", "0x1F", "1e3", "1_000"]
    assert keys(PLAIN + "".join(f"\n    - {word}" for word in typed)) == typed
    as_json = '{\n\t"stem":"?","key":"{w}","distractors":["-"],'
    as_json += '"fields":{"w":[1.10,true,"\\ud83d\\ude00"]}}'
    assert keys(as_json) == ["1.10", "true", "😀"]


def test_a_file_may_have_a_mark_crlf_aliases_and_document_markers():
    text = f"\ufeff---\n{PLAIN}&words [a, b]\n  spare: *words\n---\n".replace("\n", "\r\n")
    assert family(text).permutations == 4


def test_a_template_may_be_pasted_from_a_web_page():
    pasted = f"```yaml\n{PLAIN}[a\xa0b]\n```\n".replace(": ", ":\xa0").replace("  ", "\xa0 ")
    assert keys(pasted) == ["a\xa0b"]


def test_a_value_is_never_read_as_a_pattern():
    [item] = family(PLAIN.replace("Say", "Say {{it}}") + "['{word.__class__}']").items
    assert item.stem == "Say {it} {word.__class__}"


def test_a_constraint_guards_the_fields_computed_from_its_own():
    template = SUMS | {"computed": {"product": "12 / sum", "sum": "a - b"}}
    assert "with sum = 0, `12 / sum` divides by zero" in refusal(template)
    assert family(template | {"constraints": ["sum != 0"]}).dropped == {"constraint": 3}


@pytest.mark.parametrize(
    ("expression", "shown"),
    [
        ("0.1 + 0.2", "0.3"),
        ("price * 3", "3.30"),
        ("n + 1", "11"),
        ("n / 4", "2.5"),
        ("n / 0.1", "100"),
        ("1 / 3 * 3", "1"),
        ("2 / 3", "0.6666666667"),
        ("zero * -1", "0"),
        ("round(2.5)", "3"),
        ("round(2 / 3, 2)", "0.67"),
        ("-1 % 12", "11"),
        ("-7 // 2", "-4"),
        ("sqrt(3 ** 2 + 4 ** 2)", "5"),
        ("'room ' + str(n)", "room 010"),
        ("n == 10 and n == '010' and n in [9, 10]", "true"),
        ("word[:-1] + 'ies' if word[-1] in 'xy' else word", "carries"),
        ("['a', 'b'][zero]", "a"),
        ("capital(replace(word, 'c', 'm'))", "Marry"),
        ("max(len(word), 2)", "5"),
    ],
)
def test_expressions(expression, shown):
    assert worked_out(expression) == shown


@pytest.mark.parametrize(
    "expression",
    [
        "word.__class__",
        "word.upper()",
        "'{0.__class__}'.format(word)",
        "f'{n:>999999999}'",
        "'%999999999s' % word",
        "word * 999999999",
        "[word] * 999999999",
        "9 ** 9 ** 9",
        "2 ** 0.5",
        "0 ** -1",
        "1e999999999",
        "1 << 999999",
        "round(n, 999999999)",
        "replace(" * 4 + "word" + ", '', 'xxxxxxx')" * 4,
        "__import__('os')",
        "open('template.yaml')",
        "(lambda: 1)()",
        "[c for c in word]",
        "(y := 1)",
        "upper",
        "max(n, key=len)",
        "None",
        "[1]",
        "word + 1",
        "word[9]",
        "word[::0]",
        "sqrt(-1)",
        "-" * 900 + "1",
        "(" * 400 + "1" + ")" * 400,
        "n = 1",
    ],
    ids=lambda expression: expression[:30],
)
def test_an_expression_can_run_no_code_and_grow_no_giant(expression):
    with pytest.raises(InputError, match=r"^In `computed\.x`"):
        worked_out(expression)


def test_text_cannot_double_from_field_to_field():
    doubling = {"t0": "'xx'"} | {f"t{n + 1}": f"t{n} + t{n}" for n in range(60)}
    assert "too long a text" in refusal(SUMS | {"computed": SUMS["computed"] | doubling})


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"stem": "{summ}"}, "In `stem`: there is no field `summ`; perhaps you mean `sum`."),
        ({"stem": "{a.real}"}, "In `stem`: braces hold a field's name alone"),
        ({"key": "{a:>999999}"}, "In `key`: braces hold"),
        ({"key": ""}, "In `key`: this is missing"),
        ({"distractors": ["1", "{a"]}, "In `distractors.2`: a brace has no partner"),
        ({"distractors": "one, two"}, "In `distractors`: give a list"),
        ({"distracters": []}, "perhaps you mean `distractors`"),
        ({"fields": {"a": []}}, "In `fields.a`: list the values"),
        ({"fields": {"a b": [1]}}, "In `fields.a b`: make a field's name one word"),
        ({"fields": {"a, b": [[1, 2], [3]]}}, "In `fields.a, b`: row 2 needs 2 values"),
        ({"fields": {"a": [{"go": "went"}]}}, "In `fields.a`: entry 1 is not plain text"),
        ({"fields": {"a": {"from": 1, "to": 5, "step": 0}}}, "In `fields.a`: a range needs"),
        ({"fields": {"a": {"min": 1, "max": 5}}}, "In `fields.a`: give a list, or a range"),
        ({"tied": ["a", "b"]}, "In `tied`: `a` has 9 values and `b` has 3"),
        ({"tied": [["a", "z"]]}, "In `tied`: there is no field `z`"),
        ({"computed": {"a": "1"}}, "In `computed.a`: there is already a field `a`"),
        ({"computed": {"x": "y", "y": "x"}}, "In `computed.x`: this depends on itself (x, y, x)"),
        ({"constraints": ["a > 0", "a = b"]}, "In `constraints.2`: `a = b` is not an expression"),
        ({"constraints": ["a % 2"]}, "In `constraints.1`: with a = 1, `a % 2` is neither true"),
    ],
)
def test_a_mistake_is_reported_with_its_field(change, message):
    assert message in refusal(SUMS | change)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "A template needs"),
        (PLAIN + "[a]\nfeedback: {word} is right", "Line 6 of the template cannot be read"),
        (PLAIN + "[a, b\nname: x\nfeedback: y", "Line 5"),
        (PLAIN + "[a]\n\tother: [b]", "spaces, not tabs"),
        (PLAIN + "[a]\nstem: again", "gives `stem` twice"),
        (PLAIN + "!!python/object/apply:len [[]]", "no YAML tags"),
        (PLAIN + "&loop [*loop]", "quotes"),
        (PLAIN + "[a\x00]", "control character"),
        (PLAIN + "[a]\n---\nstem: x", "one template"),
        (PLAIN + "[" * 50 + "]" * 50, "nested"),
        (PLAIN + "[" * 100_000, "template"),
        ('{"stem": ' + "[" * 100_000, "nested"),
        ('{"stem": "\\ud800"}', "broken character"),
        ('{"stem": "x",\n}', "of the template is not valid JSON"),
        ("#" * 1_000_001, "1,000,000 characters"),
    ],
    ids=lambda value: ascii(value[-20:]),
)
def test_an_unreadable_file_is_explained(text, message):
    assert message in refusal(text)


def test_an_alias_bomb_is_refused():
    lines = ["l0: &l0 [x, x]"] + [f"l{n + 1}: &l{n + 1} [{f'*l{n}, ' * 9}]" for n in range(12)]
    with pytest.raises(LimitError, match="aliases"):
        family("\n".join(lines))


def test_a_billion_permutations_are_sampled_or_refused():
    assert len({item.id for item in family(BILLION, 50).items}) == 50
    assert "1,000,000,000 permutations, too many to list" in refusal(BILLION)
    vast = SUMS | {"fields": {name: {"from": 1, "to": 10**8} for name in "abcdefgh"}}
    assert "over 10^63" in family(vast, 3).account()


def test_sampling_gives_up_when_constraints_reject_nearly_everything():
    message = refusal(BILLION | {"constraints": ["a == 1 and b == 1 and c == 1"]}, 10)
    tried = re.match(r"None of the ([\d,]+) permutations tried", message)[1]
    assert int(tried.replace(",", "")) < 30_000
    rare = family(BILLION | {"constraints": ["a == b"]}, 5_000)
    assert 0 < len(rare.items) < 100
    assert rare.warnings[0].startswith(f"Stopped with {len(rare.items)} of the 5,000")


def test_the_examples_lose_nothing_but_what_their_constraints_rule_out():
    made = {name: family(text) for name, text in examples().items()}
    assert {name: (len(each.items), each.dropped) for name, each in made.items()} == {
        "comparatives": (36, {"constraint": 18}),
        "past-simple": (32, {}),
        "telling-the-time": (30, {}),
    }
    times = {
        item.stem.split(" at ")[1].split(".")[0]: item.key
        for item in made["telling-the-time"].items
    }
    assert (times["a quarter to nine"], times["ten past two"]) == ("8:45", "2:10")
    assert made["past-simple"].family == "Past simple"
