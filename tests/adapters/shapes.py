"""The engine's inputs and trees in the shapes of the shared reference cases."""

from engine.splits import Threshold


def inputs(case, frame, rows="train_rows"):
    chosen = frame if case[rows] is None else frame.iloc[case[rows]]
    return chosen[[feature["name"] for feature in case["features"]]], chosen[case["target"]]


def nested(tree, number=0):
    node, prediction = tree.nodes[number], tree.predictions[number]
    if tree.data.regression:
        shape = {"n": node.n, "mean": prediction, "sse": tree.totals[number], "prediction": prediction}
    else:
        shape = {"n": node.n, "counts": node.class_counts.tolist(), "prediction": tree.classes[prediction]}
    if node.routing:
        split = node.routing.split
        feature = tree.data.features[split.feature]
        if isinstance(split, Threshold):
            shape["split"] = {"feature": feature.name, "threshold": split.threshold}
        else:
            groups = [[feature.levels[code] for code in group] for group in split.groups]
            shape["split"] = {"feature": feature.name, "groups": groups}
        shape["children"] = [nested(tree, child) for child in tree.children[number]]
    return shape
