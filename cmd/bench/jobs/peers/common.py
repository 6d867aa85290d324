"""What the peers share. They read refig's configs, so each size is stated once."""

import csv
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

type Floats = NDArray[np.float64]


def config(figure: str) -> dict[str, Any]:
    return tomllib.loads(Path(f"configs/{figure}.toml").read_text())


def whole_grid(sweep: list[int] | dict[str, Any]) -> list[int]:
    """A list as it is, or a logarithmic grid, rounded and without repeats."""
    if isinstance(sweep, list):
        return sweep
    return sorted({round(x) for x in np.geomspace(sweep["from"], sweep["to"], sweep["points"])})


def output(name: str) -> Path:
    Path("peer").mkdir(exist_ok=True)
    return Path("peer", name)


def save(header: str, rows: Iterable[Iterable[float]], name: str = "result.csv") -> None:
    with output(name).open("w", newline="") as file:
        csv.writer(file).writerows([header.split(), *rows])
