"""Quartiles of the errors under the exact sensor law of docs/mathematics.md, vectorised over the draws."""

import sys

import numpy as np
from common import Floats, config, save, whole_grid

PROBS = (0.25, 0.5, 0.75)
BLOCK = 1 << 14  # draws at a time, so that the temporaries stay in cache


def errors(rng: np.random.Generator, n: int, d0: int, gamma: float, size: int) -> tuple[Floats, ...]:
    floor = 1 / gamma
    c, k = np.sqrt(1 - floor), np.sqrt(floor)
    s = np.sqrt(rng.chisquare(n, size))
    y1 = c * s + k * rng.standard_normal(size)
    y2_squared = floor * rng.chisquare(n - 1, size) if n > 1 else np.zeros(size)

    u1 = np.sqrt(rng.chisquare(d0 - n + 1, size))
    w2_squared = y2_squared / rng.chisquare(d0 - n + 2, size)
    ws, w1 = s / u1, (y1 - rng.standard_normal(size) * np.sqrt(w2_squared)) / u1

    q = ws * ws
    interp, best = 1 + gamma * q, 1 + gamma**2 * q
    b, h = gamma * ws * w1 / interp, c * gamma * interp / best
    misfit = (h * s - y1) ** 2 + y2_squared
    return floor + c * c / best, floor + (c - b) ** 2 + (w1 - b * ws) ** 2 + w2_squared, misfit / (y1 * y1 + y2_squared), misfit / n


table = config(sys.argv[1])["data"]["result"]
d0, gamma, draws = (table["params"][key] for key in ("d0", "gamma", "draws"))
rng, drawn, rows = np.random.default_rng(1), np.empty((4, draws)), []
for n in whole_grid(table["sweep"]["n"]):
    for start in range(0, draws, BLOCK):
        drawn[:, start : start + BLOCK] = errors(rng, n, d0, gamma, min(BLOCK, draws - start))
    rows += [(n, prob, *row) for prob, row in zip(PROBS, np.quantile(drawn, PROBS, axis=1, overwrite_input=True))]
save("n prob test_best test_interp train_best train_best_raw", rows)
