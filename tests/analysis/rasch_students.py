"""Simulated answers under the Rasch model."""

import numpy as np


def answers(seed, students, difficulty, length=None, slope=1.0):
    """With `length`, each student sees that many items, drawn at random."""
    rng = np.random.default_rng(seed)
    logits = slope * (rng.normal(size=(students, 1)) - np.asarray(difficulty))
    scores = (rng.logistic(size=logits.shape) < logits).astype(float)
    if length:
        scores[rng.random(scores.shape).argsort(axis=1) >= length] = np.nan
    return scores


def in_two_forms(scores, shared):
    """Odd and even students get a half of the items each, and `shared` middle items in common."""
    scores, own = scores.copy(), (scores.shape[1] - shared) // 2
    scores[::2, -own:] = scores[1::2, :own] = np.nan
    return scores
