from engine.methods.c45 import C45
from engine.methods.id3 import ID3
from tests.answers_shapes import inputs, nested


def reference(case, frame):
    X, y = inputs(case, frame)
    tree = {"weka-id3": ID3, "weka-j48": C45}[case["program"]](**case["settings"]).fit(X, y)
    return {"tree": nested(tree), "train_predictions": tree.predict(X)}
