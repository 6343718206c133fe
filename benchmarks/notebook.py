"""How long a view of 100 trees on 10,000 × 20 takes to open: `python -m benchmarks.notebook`.

That is `explain`, the outputs that the notebook keeps, and the first stretch of frames. It is divided by the
time that scikit-learn's gradient boosting takes to fit 100 trees to the same table.
"""

from time import process_time

from catboost import CatBoostClassifier, CatBoostRegressor
from lightgbm import LGBMClassifier, LGBMRegressor
from sklearn import ensemble
from xgboost import XGBClassifier, XGBRegressor

import splitlab
from benchmarks.fit import table

QUIET = {"thread_count": 1, "verbose": 0, "allow_writing_files": False}
MODELS = {
    "two classes": [
        ensemble.GradientBoostingClassifier(),
        ensemble.HistGradientBoostingClassifier(),
        ensemble.RandomForestClassifier(),
        XGBClassifier(n_jobs=1),
        LGBMClassifier(n_jobs=1, verbose=-1),
        CatBoostClassifier(100, **QUIET),
    ],
    "regression": [
        ensemble.GradientBoostingRegressor(),
        ensemble.HistGradientBoostingRegressor(),
        ensemble.RandomForestRegressor(),
        XGBRegressor(n_jobs=1),
        LGBMRegressor(n_jobs=1, verbose=-1),
        CatBoostRegressor(100, **QUIET),
    ],
}


def seconds(work, *arguments):
    start = process_time()
    work(*arguments)
    return process_time() - start


def open_view(model, X, y):
    view = splitlab.explain(model, X, y)
    view._repr_mimebundle_()
    view._stretch(tab=0, choice=0, step=None)


if __name__ == "__main__":
    open_view(splitlab.Bagging().fit([[1], [2]], [1, 2]), None, None)  # the imports
    for shape, models in MODELS.items():
        X, _, y = table(shape, 10_000)
        boosting, *_others = [seconds(model.fit, X, y) for model in models]
        for model in models:
            opening = seconds(open_view, model, X, y)
            print(f"{type(model).__name__:32}{opening:6.2f} s {opening / boosting:5.2f} ×")
