"""Full trees against scikit-learn, in processor time: `python benchmarks/fit.py [fit|use|levels]`."""

import sys
import time
import tracemalloc
from functools import partial

import numpy as np
import pandas as pd
from sklearn.datasets import make_classification, make_friedman1
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from engine import C45, C50, ID3, Cart

CLASSES = {"five classes": 5, "100 classes": 100}


def table(shape, rows):
    """Twenty features. scikit-learn has no categories, so it is given their codes."""
    if shape == "regression":
        X, y = make_friedman1(rows, n_features=20, noise=1.0, random_state=0)
    else:
        X, y = make_classification(
            rows, 20, n_informative=10, n_classes=CLASSES.get(shape, 2), random_state=0
        )
    if shape == "missing values":
        X[np.random.default_rng(0).random(X.shape) < 0.1] = np.nan
    if shape == "categories":
        codes = pd.DataFrame(X).apply(pd.qcut, q=6, labels=False)
        return codes.astype("category"), codes.to_numpy(), y
    return X, X, y


def models(shape):
    if shape == "regression":
        return Cart(criterion="squared_error"), DecisionTreeRegressor(random_state=0)
    return Cart(), DecisionTreeClassifier(random_state=0)


def seconds(work):
    start = time.process_time()
    work()
    return time.process_time() - start


def compare(title, ours, theirs, repeats):
    """The best of a few alternating runs of each."""
    own, other = map(min, zip(*((seconds(ours), seconds(theirs)) for _ in range(repeats)), strict=True))
    print(f"{title:>40}: {own:7.3f} s against {other:7.3f} s, ratio {own / other:.2f}", flush=True)


def peak_megabytes(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def fit(shapes=("two classes", "five classes", "regression", "100 classes", "categories", "missing values")):
    for shape in shapes:
        for rows in (1_000, 10_000, 100_000):
            fit_one(shape, rows)


def fit_one(shape, rows):
    (X, codes, y), (ours, theirs) = table(shape, rows), models(shape)
    repeats = 1 if rows == 100_000 else 3
    compare(f"{shape}, {rows:,} rows", lambda: ours.fit(X, y), lambda: theirs.fit(codes, y), repeats)
    if rows == 100_000:
        print(f"{'peak memory':>40}: {peak_megabytes(lambda: ours.fit(X, y)):7.0f} MB")


def use(rows=100_000):
    """What follows a fit. scikit-learn's path refits, so ours does too."""
    (X, _, y), (ours, theirs) = table("regression", rows), models("regression")
    tree, other = ours.fit(X, y), theirs.fit(X, y)
    compare("predict", lambda: tree.predict(X), lambda: other.predict(X), 3)
    compare("pruning path, against our fit", tree.pruning_path, lambda: ours.fit(X, y), 1)
    X, y = X[:10_000], y[:10_000]
    own, their = (lambda: ours.fit(X, y).pruning_path()), (lambda: theirs.cost_complexity_pruning_path(X, y))
    compare("fit and pruning path, 10,000 rows", own, their, 1)


def postcodes(rows):
    """A level for every four rows, which bears on the class, beside two small categories."""
    random = np.random.default_rng(0)
    codes = {"postcode": random.integers(rows // 4, size=rows)}
    codes |= {name: random.integers(3, size=rows) for name in ("size", "colour")}
    leaning = (
        random.normal(size=rows // 4)[codes["postcode"]] + 0.3 * codes["size"] + random.normal(0, 0.5, rows)
    )
    return pd.DataFrame(codes).astype("category"), leaning > 0.3


def levels():
    for method in (C45(), C50(), ID3()):
        works = [partial(method.fit, *postcodes(rows)) for rows in (2_000, 20_000)]
        (short, long), (less, more) = map(seconds, works), map(peak_megabytes, works)
        print(
            f"{type(method).__name__:>4}, ten times: {short:.2f} to {long:.2f} s, x{long / short:.1f}; "
            f"{less:.0f} to {more:.0f} MB, x{more / less:.1f}"
        )


if __name__ == "__main__":
    for part in sys.argv[1:] or ("fit", "use", "levels"):
        {"fit": fit, "use": use, "levels": levels}[part]()
