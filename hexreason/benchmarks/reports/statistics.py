"""Intervals and paired tests for scores whose questions come in stories.

Questions that share premises succeed or fail together, so the story is the unit of evidence.
"""

from collections import Counter
from collections.abc import Sequence
from math import sqrt
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import stats

from hexreason.benchmarks.reports.table import ALPHA

Column: TypeAlias = NDArray[Any]
"""One value for each question."""

_TAIL = ALPHA / 2


class Estimate(NamedTuple):
    """A share, or a difference of shares, with its 95% interval."""

    value: float
    low: float
    high: float


def _by_story(values: Column, stories: Column) -> Column:
    return np.bincount(np.unique(stories, return_inverse=True)[1], weights=values)


def standard_error(values: Column, stories: Column) -> float:
    """The cluster-robust standard error of the mean, with the usual G / (G - 1) correction."""
    residuals = _by_story(values - values.mean(), stories)
    count = len(residuals)
    if count < 2:
        return float("nan")
    return sqrt(count / (count - 1) * float(residuals @ residuals)) / len(values)


def _t(freedom: int) -> float:
    return float(stats.t.ppf(1 - _TAIL, freedom))


def accuracy(right: Column, stories: Column) -> Estimate:
    """Korn and Graubard's interval: Clopper and Pearson's, on the effective sample size.

    With one question a story it is Clopper and Pearson's own. Where the scores cannot show how
    alike a story's questions are (all right, all wrong, one story), each story counts once.
    """
    share, questions, count = float(right.mean()), len(right), len(np.unique(stories))
    size = float(count)
    if count > 1 and 0 < share < 1:
        independent = share * (1 - share) / (questions - 1)
        design_effect = max(1.0, standard_error(right, stories) ** 2 / independent)
        size = questions / design_effect * (_t(questions - 1) / _t(count - 1)) ** 2
    hits, misses = size * share, size * (1 - share)
    low = stats.beta.ppf(_TAIL, hits, misses + 1) if share > 0 else 0.0
    high = stats.beta.ppf(1 - _TAIL, hits + 1, misses) if share < 1 else 1.0
    return Estimate(share, float(low), float(high))


def macro_average(estimates: Sequence[Estimate]) -> Estimate:
    """The unweighted mean over independent sets. Their margins on each side add in quadrature."""
    values, lows, highs = np.array(estimates).T
    mean = float(values.mean())
    below, above = np.linalg.norm(values - lows), np.linalg.norm(highs - values)
    return Estimate(mean, mean - float(below) / len(values), mean + float(above) / len(values))


def difference(gains: Column, stories: Column) -> Estimate:
    """The mean of paired differences, each -1, 0 or 1, with a cluster-robust t interval."""
    mean, count = float(gains.mean()), len(np.unique(stories))
    if count < 2:
        return Estimate(mean, -1.0, 1.0)
    margin = _t(count - 1) * standard_error(gains, stories)
    if margin < 1e-12:
        # No spread was seen, which is not certainty: this share of stories might still differ.
        unseen = 1 - _TAIL ** (1 / count)
        return Estimate(mean, mean - unseen * (1 + mean), mean + unseen * (1 - mean))
    return Estimate(mean, max(-1.0, mean - margin), min(1.0, mean + margin))


def mcnemar(won: int, lost: int) -> float:
    """The two-sided p of McNemar's exact test, which takes the questions to be independent."""
    return float(stats.binomtest(won, won + lost).pvalue) if won + lost else 1.0


def paired_test(gains: Column, stories: Column, factor: float = 1) -> tuple[Estimate, float]:
    """The mean of paired differences, and the exact two-sided p of swapping runs story by story.

    With one question a story it is McNemar's exact test. The margin of the interval is the least
    change that the test rejects once p is multiplied by `factor`, so the two cannot disagree.
    """
    totals = np.rint(_by_story(gains, stories)).astype(int)
    chances = np.ones(1)  # of each sum of the totals that come up positive
    for size, count in Counter(np.abs(totals[totals != 0]).tolist()).items():
        spread = np.zeros(size * count + 1)
        spread[::size] = stats.binom.pmf(np.arange(count + 1), count, 0.5)
        chances = np.convolve(chances, spread)
    sizes = np.abs(2 * np.arange(len(chances)) - np.abs(totals).sum())
    at_least = np.minimum(1.0, np.bincount(sizes, chances)[::-1].cumsum()[::-1])
    p, mean = float(at_least[abs(totals.sum())]), float(gains.mean())
    margin = int((factor * at_least >= ALPHA).sum()) / len(gains)
    low, high = max(-1.0, mean - margin), min(1.0, mean + margin)
    if factor * p >= ALPHA:
        # When few stories differ, the test knows little of how far the runs could be apart.
        _, t_low, t_high = difference(gains, stories)
        low, high = min(low, t_low), max(high, t_high)
    return Estimate(mean, low, high), p


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's adjustment for making all these tests at once, in the order given."""
    order = np.argsort(p_values)
    scaled = np.asarray(p_values)[order] * np.arange(len(order), 0, -1)
    adjusted = np.empty(len(order))
    adjusted[order] = np.minimum(1.0, np.maximum.accumulate(scaled))
    return [float(p) for p in adjusted]
