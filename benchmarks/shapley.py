"""The Shapley values of 100 rows against `shap.TreeExplainer`'s: `python -m benchmarks.shapley`."""

from functools import partial

import shap
from lightgbm import LGBMClassifier
from sklearn import ensemble, tree
from xgboost import XGBClassifier

from benchmarks.fit import compare, table
from engine import Cart, GradientBoosting, LightGBM, RandomForest, XGBoost, shap_values

PAIRS = [
    ("regression", Cart(criterion="squared_error"), tree.DecisionTreeRegressor()),
    ("five classes", Cart(), tree.DecisionTreeClassifier()),
    ("two classes", RandomForest(), ensemble.RandomForestClassifier()),
    ("regression", GradientBoosting(), ensemble.GradientBoostingRegressor()),
    ("two classes", XGBoost(), XGBClassifier(tree_method="exact", n_jobs=1)),
    ("two classes", LightGBM(), LGBMClassifier(n_jobs=1, verbose=-1)),
]

if __name__ == "__main__":
    for shape, ours, theirs in PAIRS:
        X, _, y = table(shape, 2_000)
        model = ours.fit(X, y if shape == "regression" else y.astype(str))
        explainer = shap.TreeExplainer(theirs.fit(X, y))  # made beforehand, which favours it
        title = f"{type(ours).__name__}, {shape}"
        compare(title, partial(shap_values, model, X[:100]), partial(explainer.shap_values, X[:100]), 3)
