"""Minimum-norm least squares, drawn from the exact law of docs/least-squares.md and vectorised over the draws."""

import numpy as np
from common import Floats, config, save

table = config("ols")["data"]["result"]
n, noise, signal, draws = (table["params"][key] for key in ("n", "noise_var", "signal", "draws"))
rng = np.random.default_rng(1)


def chisquare(degrees: int) -> Floats:
    return rng.chisquare(degrees, draws) if degrees else np.zeros(draws)


def point(p: int) -> tuple[float, ...]:
    k = min(n, p)
    missed = rng.beta((p - n) / 2, n / 2, draws) if p > n else 0
    z, gain = rng.standard_normal(draws), noise / chisquare(abs(n - p) + 1)
    excess = signal * missed + gain * (z * z + chisquare(k - 1))
    bias = np.mean(z * np.sqrt(gain * (1 - missed)) - np.sqrt(signal) * missed)
    return p, noise * chisquare(n - k).mean() / n, noise + np.median(excess), noise + excess.mean(), bias**2


sizes = table["sweep"]["p"]
points = [point(p) for p in range(sizes["from"], sizes["to"] + 1)]
save("p train test_median", (row[:3] for row in points))
save("p test bias2", ((row[0], *row[3:]) for row in points), "means.csv")  # near p = n these never settle, so they cannot be compared
