"""The frontier α(μ) = (H + μK²)⁻¹(γs + μKs) of refig's own draw, from one decomposition and a root for each cap."""

import numpy as np
from common import Floats, config, save
from scipy.linalg import eigh
from scipy.optimize import brentq

table = config("frontier")["data"]["result"]
n, d0, gamma, seed = (table["params"][key] for key in ("n", "d0", "gamma", "seed"))
signals, lengths, directions = (np.random.default_rng([seed, stream]) for stream in (1, 2, 3))

s, factor = signals.standard_normal(n), np.zeros((n, n))
for i in range(n):  # Bartlett's decomposition
    factor[i, :i], factor[i, i] = directions.standard_normal(i), np.sqrt(directions.chisquare(d0 - i))
factor *= (np.sqrt(lengths.chisquare(d0, n)) / np.linalg.norm(factor, axis=1))[:, None]

w, spike = factor @ factor.T, gamma * np.outer(s, s)
k = spike + w
values, vectors = eigh(k @ k, gamma * spike + w)  # in this basis H is the identity
best, interp = gamma * s @ vectors, (k @ s) @ vectors / values


def alpha(mu: float) -> Floats:
    return (best + mu * values * interp) / (1 + mu * values)


def train(mu: float) -> float:
    return float(values @ (alpha(mu) - interp) ** 2 / (s @ s))


def point(cap: float) -> tuple[float, ...]:
    mu = brentq(lambda mu: train(mu) - cap, 0, 1, xtol=1e-18) if train(0) > cap else 0
    a = alpha(mu)
    return cap, 1 - 2 * best @ a + a @ a, train(mu), best @ a


caps = table["sweep"]["cap"]
save("cap test train r", map(point, np.linspace(caps["from"], caps["to"], caps["points"])))
