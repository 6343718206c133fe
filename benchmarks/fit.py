"""Time `Cart().fit` against scikit-learn on fully grown trees: `uv run python benchmarks/fit.py`."""

import time
import tracemalloc

from sklearn.datasets import make_classification, make_friedman1
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from engine import Cart


def table(task, rows):
    if task == "regression":
        return make_friedman1(rows, n_features=20, noise=1.0, random_state=0)
    classes = {"two classes": 2, "five classes": 5}[task]
    return make_classification(rows, n_features=20, n_informative=10, n_classes=classes, random_state=0)


def seconds(model, X, y):
    start = time.process_time()
    model.fit(X, y)
    return time.process_time() - start


def compare(task, rows, repeats=3):
    """The best of a few alternating runs of each."""
    X, y = table(task, rows)
    if task == "regression":
        models = Cart(criterion="squared_error"), DecisionTreeRegressor(random_state=0)
    else:
        models = Cart(), DecisionTreeClassifier(random_state=0)
    runs = [[seconds(model, X, y) for model in models] for _ in range(repeats)]
    ours, theirs = map(min, zip(*runs, strict=True))
    print(f"{task:>12}, {rows:>7,} rows: {ours:6.3f} s against {theirs:6.3f} s, ratio {ours / theirs:.2f}")
    return ours, theirs


def peak_megabytes(rows):
    X, y = table("two classes", rows)
    tracemalloc.start()
    Cart().fit(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


if __name__ == "__main__":
    _, small, large = (compare("two classes", rows) for rows in (1_000, 10_000, 100_000))
    print(f"ten times the rows: time x{large[0] / small[0]:.1f}, scikit-learn's x{large[1] / small[1]:.1f}")
    less, more = peak_megabytes(10_000), peak_megabytes(100_000)
    print(f"ten times the rows: memory {less:.0f} MB to {more:.0f} MB, x{more / less:.1f}")
    compare("five classes", 100_000, repeats=1)
    compare("regression", 100_000, repeats=1)
