"""A learning curve on the same data and subsamples as refig's, by NumPy's lstsq or by scikit-learn."""

import sys

import numpy as np
from common import Floats, config, save
from numpy.typing import NDArray

tables = config("learning")["data"]
made, curve = tables["examples"]["params"], tables["result"]["params"]
rng = np.random.default_rng(made["seed"])
x, beta = rng.normal(size=(made["rows"], made["features"])), rng.normal(size=made["features"])
y = x @ beta + rng.normal(0, made["noise_sd"], made["rows"])
pool = len(y) - curve["holdout"]


def by_numpy(subsets: list[NDArray[np.int64]]) -> tuple[Floats, Floats]:
    design = np.column_stack([np.ones(len(y)), x])
    train, validation = [], []
    for rows in subsets:
        w, squares, _, _ = np.linalg.lstsq(design[rows], y[rows])
        train.append(squares[0] / len(rows))
        validation.append(np.mean((design[pool:] @ w - y[pool:]) ** 2))
    return np.array(train), np.array(validation)


def by_sklearn(subsets: list[NDArray[np.int64]]) -> tuple[Floats, Floats]:
    from sklearn.linear_model import LinearRegression
    from sklearn.model_selection import learning_curve

    splits = [(rows, np.arange(pool, len(y))) for rows in subsets]
    _, train, validation = learning_curve(LinearRegression(), x, y, cv=splits, train_sizes=[1.0], scoring="neg_mean_squared_error")
    return -train, -validation


def point(n: int) -> tuple[float, ...]:
    rng = np.random.default_rng(n)
    fit = {"numpy": by_numpy, "sklearn": by_sklearn}[sys.argv[1]]
    train, validation = fit([rng.choice(pool, n, replace=False) for _ in range(curve["repeats"])])
    return n, train.mean(), validation.mean()


save("n train validation", map(point, tables["result"]["sweep"]["n"]))
