"""Draws the named figures, or all of them."""

import sys
from pathlib import Path

import numpy as np
from common import config, output, save, whole_grid
from matplotlib.figure import Figure


def draw(name: str) -> None:
    spec = config(name)
    theory = spec["data"]["theory"]
    gamma, n = theory["params"]["gamma"], np.array(whole_grid(theory["sweep"]["n"]))
    q = n / theory["params"]["d0"]
    best, interp = 1 / (1 + gamma**2 * q), (1 + q) / (1 + gamma * q) ** 2
    save("n test_best test_interp", zip(n, best, interp), f"{name}.csv")

    figure = Figure(figsize=(3.25, 2.3), layout="constrained")
    axes = figure.subplots()
    for y, label in zip((best, interp), spec["layer"][0]["label"]):
        axes.loglog(n, y, label=label)
    axes.set(xlabel=spec["x"]["label"], ylabel=spec["y"]["label"])
    axes.legend()
    figure.savefig(output(f"{name}.svg"))
    figure.set_layout_engine("none")  # it is laid out already
    figure.savefig(output(f"{name}.pdf"))


for name in sys.argv[1:] or [path.stem for path in Path("configs").iterdir()]:
    draw(name)
