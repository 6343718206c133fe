"""Decision trees that keep their working. The names in `__all__` are public; the modules are not."""

from engine.ensembles.adaboost import AdaBoost
from engine.ensembles.extra_trees import ExtraTrees
from engine.ensembles.forest import Bagging, RandomForest
from engine.ensembles.variants import CatBoost, GradientBoosting, LightGBM, XGBoost
from engine.explain.dependence import partial_dependence
from engine.explain.shapley.values import shap_values
from engine.methods.cart import Cart
from engine.methods.given.method import Given
from engine.methods.hunt import Hunt
from engine.methods.id3 import ID3
from engine.methods.quinlan.c45 import C45
from engine.methods.quinlan.c50 import C50
from engine.methods.rpart.method import Rpart
from engine.reading import read_table

__all__ = [
    "C45",
    "C50",
    "ID3",
    "AdaBoost",
    "Bagging",
    "Cart",
    "CatBoost",
    "ExtraTrees",
    "Given",
    "GradientBoosting",
    "Hunt",
    "LightGBM",
    "RandomForest",
    "Rpart",
    "XGBoost",
    "partial_dependence",
    "read_table",
    "shap_values",
]
