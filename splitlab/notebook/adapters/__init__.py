"""An adapter for each library turns its fitted model into the plain arrays that `engine.fitted` follows.

None of them is imported until a model of its library is handed in.
"""

from importlib import import_module
from typing import Any

from engine.fitted.checks import OtherRows
from pages.common.locale import _
from pages.common.wording.fitted import not_its_rows
from pages.common.wording.phrases import phrase
from splitlab.notebook.adapters.given import Followed, Given

_ADAPTERS = {"xgboost": "xgboost", "lightgbm": "lightgbm", "catboost": "catboost", "sklearn": "scikit_learn"}


def follow(model: Any, given: Given) -> Followed:
    packages = (kind.__module__.partition(".")[0] for kind in type(model).__mro__)
    adapter = next((_ADAPTERS[package] for package in packages if package in _ADAPTERS), None)
    if not adapter:
        raise unsupported(model)
    try:
        followed: Followed | None = import_module(f"{__name__}.{adapter}").follow(model, given)
    except OtherRows as error:
        raise ValueError(not_its_rows(phrase(error))) from None
    if not followed:
        raise unsupported(model)
    return followed


def unsupported(model: Any) -> TypeError:
    words = _(
        "SplitLab cannot explain a {name}. It takes its own models, and the trees, forests and boosters of "
        "scikit-learn, XGBoost, LightGBM and CatBoost, also at the end of a Pipeline or as the best of a "
        "search."
    )
    name = f"class ({model.__name__})" if isinstance(model, type) else type(model).__name__
    return TypeError(words.format(name=name))
