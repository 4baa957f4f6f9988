"""A Gaussian belief about some numbers, and the two steps of the Kalman filter."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import lapack

from models.games import Floats, Ints


@dataclass(frozen=True)
class Belief:
    mean: Floats
    covariance: Floats


def observe(belief: Belief, design: Floats, values: Floats, noise: Floats) -> Belief:
    """Learn that `values` = `design` @ state + independent errors with variances `noise`."""
    if not len(values):
        return belief
    shared = design @ belief.covariance
    root, _ = lapack.dpotrf(shared @ design.T + np.diag(noise), lower=True)
    whiten, _ = lapack.dtrtri(root, lower=True)
    # In this form the covariance stays exactly symmetric however many weeks pass.
    gain = whiten @ shared
    surprise = whiten @ (values - design @ belief.mean)
    return Belief(belief.mean + surprise @ gain, belief.covariance - gain.T @ gain)


def drift(belief: Belief, kept: Floats, variance: Floats) -> Belief:
    """Each number keeps the share `kept` of itself, and takes an independent random step."""
    covariance = belief.covariance * np.outer(kept, kept)
    covariance.flat[:: len(kept) + 1] += variance
    return Belief(kept * belief.mean, covariance)


def forget(belief: Belief, which: Ints, mean: float, variance: float) -> Belief:
    """Give the positions `which` a fresh, independent prior."""
    if not len(which):
        return belief
    means, covariance = belief.mean.copy(), belief.covariance.copy()
    means[which] = mean
    covariance[which, :] = covariance[:, which] = 0.0
    covariance[which, which] = variance
    return Belief(means, covariance)


def project(belief: Belief, design: Floats) -> Belief:
    """The belief about `design` @ state."""
    return Belief(design @ belief.mean, design @ belief.covariance @ design.T)
