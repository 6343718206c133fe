from engine import Cart
from tests.adapters.shapes import inputs, nested


def reference(case, frame):
    X, y = inputs(case, frame)
    tree = Cart(**case["settings"]).fit(X, y)
    path = tree.grown.pruning_path()
    return {
        "tree": nested(tree),
        "train_predictions": tree.predict(X),
        "feature_importances": tree.feature_importances.to_dict(),
        "pruning_path": {"alphas": path.ccp_alphas, "impurities": path.risks / path.total_weight},
    }
