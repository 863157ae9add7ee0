"""Reference values marked "statsmodels" were computed with statsmodels 0.15.0."""

import re
from itertools import product

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from pytest import approx
from scipy.stats import binomtest

from hexreason.benchmarks.reports.statistics import (
    Estimate,
    accuracy,
    difference,
    holm,
    macro_average,
    mcnemar,
    paired_test,
    standard_error,
)
from hexreason.benchmarks.reports.table import P_VALUE, Figure, percent, text

STORIES = np.array([0, 0, 0, 1, 1, 2, 2, 3, 3, 3, 3, 4, 4, 4, 5])
RIGHT = np.array([1, 1, 1, 0, 0, 1, 0, 1, 1, 1, 1, 0, 0, 0, 1], dtype=bool)
GAINS = np.array([1, 1, 0, 0, -1, 1, 0, 1, 1, 0, 0, 0, -1, 0, 1])


def test_the_clustered_standard_error_matches_statsmodels():
    assert standard_error(RIGHT, STORIES) == approx(0.21762353)


def test_the_interval_of_a_difference_matches_statsmodels():
    assert difference(GAINS, STORIES) == approx((4 / 15, -0.28570833, 0.81904167))


def test_holm_matches_statsmodels():
    assert holm([0.01, 0.04, 0.03, 0.005]) == approx([0.03, 0.06, 0.06, 0.02])


@pytest.mark.parametrize(("won", "lost", "p"), [(15, 5, 0.04138947), (0, 6, 1 / 32), (0, 0, 1)])
def test_mcnemar_gives_the_binomial_tails(won, lost, p):
    assert mcnemar(won, lost) == approx(p)


@pytest.mark.parametrize(("right", "count"), [(81, 263), (0, 20), (29, 29), (1, 1), (1, 2)])
def test_independent_questions_get_clopper_and_pearsons_interval(right, count):
    exact = binomtest(right, count).proportion_ci()
    found = accuracy(np.arange(count) < right, np.arange(count))
    assert found == approx((right / count, exact.low, exact.high))


@pytest.mark.parametrize("right", [14, 20])
def test_copies_of_a_question_do_not_narrow_the_interval(right):
    once = accuracy(np.arange(20) < right, np.arange(20))
    copied = accuracy(np.repeat(np.arange(20) < right, 10), np.repeat(np.arange(20), 10))
    assert copied.low <= once.low and copied.high >= once.high


def test_the_interval_covers_the_truth_where_one_that_ignores_stories_does_not():
    random, stories = np.random.default_rng(0), np.repeat(np.arange(30), 8)
    draws = [random.random(240) < random.beta(0.8, 0.2, 30)[stories] for _ in range(200)]

    def coverage(groups):
        return np.mean(
            [low <= 0.8 <= high for _, low, high in (accuracy(d, groups) for d in draws)]
        )

    assert coverage(stories) >= 0.94
    assert coverage(np.arange(240)) < 0.8


def test_the_macro_average_weighs_sets_equally_and_adds_margins_in_quadrature():
    sets = [Estimate(0.9, 0.87, 0.96), Estimate(0.5, 0.46, 0.58)]
    assert macro_average(sets) == approx((0.7, 0.7 - 0.05 / 2, 0.7 + 0.1 / 2))


def test_runs_that_never_differ_still_get_an_interval_of_some_width():
    assert difference(np.zeros(100), np.arange(100)) == approx((0, -0.0362, 0.0362), abs=1e-4)


def test_the_story_test_is_mcnemars_when_each_question_is_its_own_story():
    gains = np.array([1] * 15 + [-1] * 5 + [0] * 30)
    assert paired_test(gains, np.arange(50))[1] == approx(mcnemar(15, 5))


@given(
    st.lists(st.lists(st.sampled_from([-1, 0, 1]), min_size=1, max_size=4), min_size=1, max_size=7)
)
def test_the_story_test_equals_enumerating_every_swap(groups):
    totals = np.array([sum(group) for group in groups])
    swaps = np.array(list(product((1, -1), repeat=len(groups))))
    stories = np.repeat(np.arange(len(groups)), [len(group) for group in groups])
    expected = np.mean(np.abs(swaps @ totals) >= abs(totals.sum()))
    assert paired_test(np.concatenate(groups), stories)[1] == approx(expected)


STORY = st.lists(st.sampled_from([-1, 0, 0, 1, 1]), min_size=1, max_size=12)


@given(
    st.lists(st.tuples(STORY, st.integers(1, 8)), min_size=1, max_size=6),
    st.sampled_from([0, 0, 30, 5000]),
    st.sampled_from([1, 2, 3.7, 25]),
)
@example([([1], 6)], 5000, 1)
@example([([1], 5), ([1] * 10, 1)], 0, 1)
@example([([1], 5)], 0, 1)
def test_an_interval_leaves_out_zero_exactly_when_p_is_significant(kinds, unchanged, factor):
    groups = [story for story, copies in kinds for _ in range(copies)] + [[0]] * unchanged
    stories = np.repeat(np.arange(len(groups)), [len(group) for group in groups])
    change, p = paired_test(np.concatenate(groups), stories, factor)
    assert -1 <= change.low <= change.value <= change.high <= 1 and change.low < change.high
    assert (change.low > 0 or change.high < 0) == (factor * p < 0.05)
    _, low, high = map(float, re.findall(r"[-+][\d.]+", text(percent(change, "+.1f"))))
    printed = float(text(Figure(min(1, factor * p), P_VALUE)).lstrip("<"))
    assert (low > 0 or high < 0) == (printed < 0.05)


@pytest.mark.parametrize(("won", "lost"), [(0.02, 0.01), (0.15, 0.05), (0.6, 0.0)])
def test_the_interval_of_a_change_covers_the_truth(won, lost):
    random, stories = np.random.default_rng(0), np.repeat(np.arange(40), 4)
    covered = 0
    for _ in range(200):
        # A story's questions move together half of the time.
        shared, own = random.random(40)[stories], random.random(160)
        luck = np.where(random.random(160) < 0.5, shared, own)
        (_, low, high), _ = paired_test((luck < won).astype(int) - (luck > 1 - lost), stories)
        covered += low <= won - lost <= high
    assert covered >= 180
