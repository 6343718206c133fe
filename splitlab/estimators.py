"""Each method as a scikit-learn estimator. Its parameters are the method's own settings."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

import splitlab
from splitlab.extras import notebook_extra

if TYPE_CHECKING:
    from engine.arrays import Floats
    from engine.dataset import Inputs
    from engine.model import Method, Model

with notebook_extra("splitlab.estimators"):
    from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
    from sklearn.utils import Tags, assert_all_finite, check_array, column_or_1d
    from sklearn.utils.multiclass import check_classification_targets
    from sklearn.utils.validation import check_is_fitted, validate_data

__all__ = [
    "AdaBoostClassifier",
    "BaggingClassifier",
    "BaggingRegressor",
    "C45Classifier",
    "C50Classifier",
    "CartClassifier",
    "CartRegressor",
    "CatBoostClassifier",
    "CatBoostRegressor",
    "ExtraTreesClassifier",
    "ExtraTreesRegressor",
    "GradientBoostingClassifier",
    "GradientBoostingRegressor",
    "HuntClassifier",
    "ID3Classifier",
    "LightGBMClassifier",
    "LightGBMRegressor",
    "RandomForestClassifier",
    "RandomForestRegressor",
    "RpartClassifier",
    "RpartRegressor",
    "XGBoostClassifier",
    "XGBoostRegressor",
]


class _Estimator(BaseEstimator):  # type: ignore[misc]
    _method: ClassVar[type[Method]]
    _fixed: ClassVar[dict[str, Any]]  # the settings that are no parameters
    model_: Model

    if TYPE_CHECKING:

        def __init__(self, **settings: Any) -> None: ...

    def fit(self, X: Inputs, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        X = self._checked(X, y=y, reset=True)
        settings = {each.name: getattr(self, each.name) for each in _settings(self._method, self._fixed)}
        if sample_weight is not None and not np.asarray(sample_weight).any():
            raise ValueError("sample_weight is zero in every row")
        method, target = self._method(**settings, **self._fixed), self._target(y)
        if method.regresses(target) != isinstance(self, RegressorMixin):
            raise ValueError(f"criterion={self.criterion!r} does not suit a {type(self).__name__}")
        self.model_ = method.fit(X, target, sample_weight)
        return self

    def _target(self, y: Any) -> Any:
        return column_or_1d(y, dtype=float, warn=True)

    def _checked(self, X: Inputs, **options: Any) -> Any:
        """A DataFrame keeps its text and categories. So does a list, in which NumPy would make 1 into "1"."""
        if not isinstance(X, pd.DataFrame):
            kind = object if isinstance(X, list | tuple) else None
            X = check_array(X, dtype=kind, ensure_all_finite=False, estimator=self, input_name="X")
        validate_data(self, X, skip_check_array=True, **options)
        return X

    def _new_rows(self, X: Inputs) -> Any:
        """By position: scikit-learn has checked the names, if there were any."""
        check_is_fitted(self)
        rows = self._checked(X, reset=False)
        names = [feature.name for feature in self.model_.data.features]
        return rows.set_axis(names, axis=1) if isinstance(rows, pd.DataFrame) else rows

    def predict(self, X: Inputs) -> NDArray[Any]:
        rows = self._new_rows(X)
        return self.model_.predict(rows)

    @property
    def feature_importances_(self) -> Floats:
        check_is_fitted(self)
        return self.model_.feature_importances.to_numpy()

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = True
        return tags


class _Classifier(ClassifierMixin, _Estimator):  # type: ignore[misc]
    classes_: NDArray[Any]

    def _target(self, y: Any) -> Any:
        """`classes_` is sorted, as scorers expect. A categorical keeps its order in the model, for ties."""
        labels = column_or_1d(y, warn=True)
        assert_all_finite(labels, input_name="y")
        check_classification_targets(labels)
        self.classes_ = np.unique(labels)
        is_column = isinstance(y, pd.Series | pd.api.extensions.ExtensionArray)
        # As a categorical, since an ensemble would take numbers for a quantity.
        return pd.Categorical(y if is_column else labels).remove_unused_categories()

    def predict(self, X: Inputs) -> NDArray[Any]:
        return super().predict(X).astype(self.classes_.dtype)

    def predict_proba(self, X: Inputs) -> Floats:
        rows = self._new_rows(X)
        return self.model_.predict_proba(rows)[:, list(map(self.model_.classes.index, self.classes_))]


class _Regressor(RegressorMixin, _Estimator):  # type: ignore[misc]
    pass


def _settings(method: Any, fixed: dict[str, Any]) -> list[Any]:
    return [each for each in fields(method) if each.init and each.name not in fixed]


Wrapper = TypeVar("Wrapper", bound=type[_Estimator])


def _wraps(method: type[Method], /, **fixed: Any) -> Callable[[Wrapper], Wrapper]:
    """Gives the class an `__init__` with the method's settings, and any that it declares itself."""

    def with_parameters(wrapper: Wrapper) -> Wrapper:
        wrapper._method, wrapper._fixed = method, fixed
        settings = _settings(method, fixed)
        wrapper.__annotations__ = {each.name: each.type for each in settings} | wrapper.__annotations__
        for each in settings:
            setattr(wrapper, each.name, vars(wrapper).get(each.name, each.default))
        dataclass(kw_only=True, repr=False, eq=False)(wrapper)
        return wrapper

    return with_parameters


@_wraps(splitlab.Cart)
class CartClassifier(_Classifier):
    """CART, with the parameters of `Cart`. `random_state` has no effect: the first column wins a tie."""

    random_state: Any = None


@_wraps(splitlab.Cart, class_weight=None, loss=None, significance=None)
class CartRegressor(_Regressor):
    """CART, with the parameters of `Cart`. `random_state` has no effect: the first column wins a tie."""

    criterion: str = "squared_error"
    random_state: Any = None


@_wraps(splitlab.Rpart, method="class")
class RpartClassifier(_Classifier):
    """R's rpart, with the parameters of `Rpart`."""


@_wraps(splitlab.Rpart, method="anova", split="gini", prior=None, loss=None)
class RpartRegressor(_Regressor):
    """R's rpart, with the parameters of `Rpart`."""


@_wraps(splitlab.Hunt)
class HuntClassifier(_Classifier):
    """Hunt's algorithm, with the parameters of `Hunt`."""


@_wraps(splitlab.ID3)
class ID3Classifier(_Classifier):
    """ID3. It cuts each numeric column into `bins`; with None it refuses them, as `ID3` does by default."""

    bins: int | None = 5


@_wraps(splitlab.C45)
class C45Classifier(_Classifier):
    """C4.5, with the parameters of `C45`."""


@_wraps(splitlab.C50)
class C50Classifier(_Classifier):
    """C5.0, with the parameters of `C50`."""


@_wraps(splitlab.Bagging)
class BaggingClassifier(_Classifier):
    """With the parameters of `Bagging`."""


@_wraps(splitlab.Bagging, criterion="squared_error")
class BaggingRegressor(_Regressor):
    """With the parameters of `Bagging`."""


@_wraps(splitlab.RandomForest)
class RandomForestClassifier(_Classifier):
    """With the parameters of `RandomForest`."""


@_wraps(splitlab.RandomForest, criterion="squared_error")
class RandomForestRegressor(_Regressor):
    """With the parameters of `RandomForest`."""


@_wraps(splitlab.ExtraTrees)
class ExtraTreesClassifier(_Classifier):
    """With the parameters of `ExtraTrees`."""


@_wraps(splitlab.ExtraTrees, criterion="squared_error")
class ExtraTreesRegressor(_Regressor):
    """With the parameters of `ExtraTrees`."""


@_wraps(splitlab.AdaBoost)
class AdaBoostClassifier(_Classifier):
    """With the parameters of `AdaBoost`."""


@_wraps(splitlab.GradientBoosting)
class GradientBoostingClassifier(_Classifier):
    """With the parameters of `GradientBoosting`."""


@_wraps(splitlab.GradientBoosting)
class GradientBoostingRegressor(_Regressor):
    """With the parameters of `GradientBoosting`."""


@_wraps(splitlab.XGBoost)
class XGBoostClassifier(_Classifier):
    """With the parameters of `XGBoost`."""


@_wraps(splitlab.XGBoost)
class XGBoostRegressor(_Regressor):
    """With the parameters of `XGBoost`."""


@_wraps(splitlab.LightGBM)
class LightGBMClassifier(_Classifier):
    """With the parameters of `LightGBM`."""


@_wraps(splitlab.LightGBM)
class LightGBMRegressor(_Regressor):
    """With the parameters of `LightGBM`."""


@_wraps(splitlab.CatBoost)
class CatBoostClassifier(_Classifier):
    """With the parameters of `CatBoost`, for two classes."""

    def _target(self, y: Any) -> Any:
        target = super()._target(y)
        if len(self.classes_) > 2:
            raise ValueError("Only binary classification is supported by CatBoost here")
        return target

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags


@_wraps(splitlab.CatBoost)
class CatBoostRegressor(_Regressor):
    """With the parameters of `CatBoost`."""
