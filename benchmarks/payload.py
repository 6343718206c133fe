"""The most that one scene sends to the browser at a time: `python -m benchmarks.payload`."""

import numpy as np
import pandas as pd

from pages.boundaries.scene import boundaries_scene
from pages.common.lesson.data_choice import DataChoice, Upload
from pages.common.lesson.lesson import Lesson
from pages.common.lesson.memo import Memo
from pages.common.lesson.plane import boundary_setting, slice_of
from pages.common.lesson.results import Results
from pages.common.player.packing import sent_bytes, stretch_around
from pages.pruning.scene import pruning_scene, slider_stops
from pages.step_through.scene import growth_scene


def results(rows, features, classes):
    """Noisy labels, which make the largest trees. No classes means regression."""
    generator = np.random.default_rng(0)
    frame = pd.DataFrame(generator.normal(size=(rows, features)).round(4)).add_prefix("feature_")
    y = frame.iloc[:, :2].sum(axis=1) + generator.normal(size=rows)
    frame["y"] = pd.qcut(y, classes, labels=False).map("class {}".format) if classes else y.round(3)
    choice = DataChoice(Upload("table.csv", frame.to_csv(index=False).encode()), held_out=0.3)
    return Results(Lesson(choice), Memo(20))


def megabytes(scene):
    """Of the first stretch, a middle one and the last."""
    memo, steps = Memo(20), (0, scene.length // 2, scene.length - 1)
    return max(sent_bytes(stretch_around(scene, step, memo.get, "scene")) for step in steps) / 1e6


if __name__ == "__main__":
    for rows, features, classes in [
        (30, 8, 5),
        (1_000, 499, 2),
        (100_000, 2, 100),
        (30_000, 2, 0),
        (500_000, 2, 2),
    ]:
        lesson = results(rows, features, classes)
        scenes = {
            "step through": growth_scene(lesson.replay, "y"),
            "boundaries": boundaries_scene(boundary_setting(lesson)),
            "pruning": pruning_scene(slice_of(lesson, lesson.tree), lesson.path, slider_stops(lesson.path)),
        }
        sizes = ", ".join(f"{name} {megabytes(scene):.2f} MB" for name, scene in scenes.items())
        print(f"{rows:,} x {features}, {classes or 'no'} classes, {lesson.tree.n_leaves:,} leaves: {sizes}")
