import numpy as np

from engine.evaluation.cross_validation import Folds
from engine.methods.rpart.method import Rpart
from pages.common.methods.rpart_wording import listing
from tests.adapters.shapes import inputs, nested


def reference(case, frame):
    X, y = inputs(case, frame)
    settings = dict(case["settings"])
    folds = settings.pop("folds", None)
    method = Rpart(**settings)
    labelled = y.notna().to_numpy()
    tree = method.fit(X[labelled], y[labelled])
    return {
        "tree": nested(tree),
        "train_predictions": tree.predict(X),
        "cptable": method.cp_table(tree, Folds(np.array(folds)[labelled]) if folds else None).to_dict(
            "records"
        ),
        "variable_importance": tree.variable_importance.to_dict(),
        "text": listing(tree),
    }
