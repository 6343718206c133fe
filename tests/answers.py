"""How the project answers the shared check: one module for each program that it is compared with."""

from importlib import import_module

from tests.adapters.textbook import best, measure, pruning
from tests.adapters.uploads import upload

__all__ = ["best", "measure", "pruning", "reference", "upload"]

MODULES = {
    "scikit-learn": "sklearn",
    "rpart": "rpart",
    "caret": "caret",
    "weka-id3": "quinlan",
    "weka-j48": "quinlan",
    "c5.0": "quinlan",
}


def reference(case, frame):
    return import_module(f"tests.adapters.{MODULES[case['program']]}").reference(case, frame)
