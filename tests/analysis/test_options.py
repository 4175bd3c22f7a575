import numpy as np
import pytest
from numpy.testing import assert_allclose

from tests.analysis.rasch_students import answers
from vocabgen.analysis.classical import classical
from vocabgen.analysis.options import option_tables
from vocabgen.analysis.responses import NOT_SHOWN, OMITTED
from vocabgen.analysis.scoring import Rule, score


def choices_with_key_0(seed, students, items):
    wrong = np.random.default_rng(seed).choice([1, 2, 3, OMITTED], (students, items))
    return np.where(answers(seed, students, np.zeros(items)), 0, wrong).astype(np.int16)


def test_an_option_that_nobody_chose_keeps_its_place():
    choices = np.array([[3]] * 7 + [[0]] * 3 + [[1]] * 2, dtype=np.int16)
    (table,) = option_tables(choices, [Rule(4, (3,))])
    assert table.count.tolist() == [3, 2, 0, 7]
    assert table.unchosen.tolist() == [False, False, True, False]
    assert table.is_key.tolist() == [False, False, False, True]
    assert np.isnan(table.mean_score).tolist() == table.unchosen.tolist()
    assert not table.trace_lines.chosen[2].any()


def test_trace_lines_are_the_kernel_ratio():
    choices, rules = choices_with_key_0(1, 300, 10), [Rule(4, (0,))] * 10
    totals = score(choices, rules).sum(axis=1)
    table = option_tables(choices, rules)[0]
    lines = table.trace_lines
    kernel = np.exp(-0.5 * ((totals[:, None] - lines.score) / lines.bandwidth) ** 2)
    assert_allclose(lines.chosen[2], (choices[:, 0] == 2) @ kernel / kernel.sum(axis=0))
    assert_allclose(lines.chosen.sum(axis=0) + lines.omitted, 1)
    assert table.mean_score[2] == pytest.approx(totals[choices[:, 0] == 2].mean())


def test_the_right_option_stands_out_under_a_wrong_key_or_none():
    choices = choices_with_key_0(2, 300, 12)
    choices[:100, 0] = NOT_SHOWN
    rules = [Rule(4, (1,)), Rule(4, (), dropped=True)] + [Rule(4, (0,))] * 10
    miskeyed, dropped, *_ = option_tables(choices, rules)
    assert miskeyed.count.sum() + miskeyed.omitted == 200
    assert miskeyed.rest_correlation.argmax() == dropped.rest_correlation.argmax() == 0
    assert miskeyed.rest_correlation[1] == pytest.approx(classical(score(choices, rules)).rir[0])


def test_an_item_that_nobody_saw_has_an_empty_table():
    choices = np.array([[0, NOT_SHOWN], [1, NOT_SHOWN]], dtype=np.int16)
    table = option_tables(choices, [Rule(2, (0,))] * 2)[1]
    assert table.unchosen.all() and table.no_spread.all()
    assert table.trace_lines is None
