from engine.methods.id3 import ID3
from engine.methods.quinlan.c45 import C45
from engine.methods.quinlan.c50 import C50
from tests.adapters.shapes import inputs, nested

R_NAMES = {"CF": "confidence", "minCases": "min_cases", "earlyStopping": "early_stopping"}


def reference(case, frame):
    X, y = inputs(case, frame)
    if case["program"] == "c5.0":
        return _c50(case, frame)
    tree = {"weka-id3": ID3, "weka-j48": C45}[case["program"]](**case["settings"]).fit(X, y)
    return {"tree": nested(tree), "train_predictions": tree.predict(X)}


def _c50(case, frame):
    settings = {R_NAMES.get(name, name): value for name, value in case["settings"].items()}
    method = C50(global_pruning=not settings.pop("noGlobalPruning"), **settings)
    (X, y), (X_test, y_test) = inputs(case, frame), inputs(case, frame, "test_rows")
    model = method.fit(X, y)
    answer = {
        "train_predictions": model.predict(X),
        "test_predictions": model.predict(X_test),
        "test_probabilities": model.predict_proba(X_test),
        "test_accuracy": (model.predict(X_test) == y_test).mean(),
    }
    if method.trials > 1:
        answer["trees"] = [nested(tree) for tree in model.trees]
    elif not method.rules:
        answer["tree"] = nested(model)
    if method.rules:
        first = model.rounds[0].model if method.trials > 1 else model
        answer |= {"rules": first.rules, "default_class": model.classes[first.default]}
    return answer
