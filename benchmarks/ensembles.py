"""100 trees on 2,000 × 20 against the real libraries: `python -m benchmarks.ensembles`."""

from functools import partial

from catboost import CatBoostClassifier
from lightgbm import LGBMClassifier
from sklearn import ensemble
from xgboost import XGBClassifier

from benchmarks.fit import compare, table
from engine import CatBoost, ExtraTrees, GradientBoosting, LightGBM, RandomForest, XGBoost

PAIRS = [
    ("two classes", GradientBoosting(), ensemble.GradientBoostingClassifier()),
    ("regression", GradientBoosting(), ensemble.GradientBoostingRegressor()),
    ("two classes", RandomForest(), ensemble.RandomForestClassifier()),
    ("regression", RandomForest(), ensemble.RandomForestRegressor()),
    ("two classes", ExtraTrees(), ensemble.ExtraTreesClassifier()),
    ("regression", ExtraTrees(), ensemble.ExtraTreesRegressor()),
    ("two classes", XGBoost(), XGBClassifier(tree_method="exact", n_jobs=1)),
    ("two classes", LightGBM(), LGBMClassifier(n_jobs=1, verbose=-1)),
    (
        "two classes",
        CatBoost(),
        CatBoostClassifier(100, border_count=1024, thread_count=1, verbose=0, allow_writing_files=False),
    ),
]

if __name__ == "__main__":
    for shape, ours, theirs in PAIRS:
        X, _, y = table(shape, 2_000)
        labels = y if shape == "regression" else y.astype(bool)
        compare(f"{type(ours).__name__}, {shape}", partial(ours.fit, X, labels), partial(theirs.fit, X, y), 2)
