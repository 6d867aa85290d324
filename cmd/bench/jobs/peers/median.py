"""The median score of each method and epoch."""

import pandas as pd
from common import output

runs = pd.read_csv("runs.csv", usecols=["method", "epoch", "score"], dtype={"method": "category"})
runs["method"] = runs["method"].cat.reorder_categories(sorted(runs["method"].cat.categories))
runs.groupby(["method", "epoch"], observed=True)["score"].median().to_csv(output("result.csv"))
