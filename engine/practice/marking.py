"""All that marks a reply, as plain values, so that a page with no Python has only to compare."""

import math
from dataclasses import asdict
from typing import Any

from engine.practice.questions import ChoiceQuestion, ListQuestion, Question


def marking(question: Question) -> dict[str, Any]:
    """Marks go by their names."""
    if isinstance(question, ChoiceQuestion):
        return {"form": "choice", "marks": [mark.name for mark in question.marks]}
    if isinstance(question, ListQuestion):
        lists = [[mark.name, [*map(float, values)]] for mark, values in question.mistakes]
        return {
            "form": "list",
            "answer": [*map(float, question.answer)],
            "mistakes": lists,
            "places": question.places,
        }
    return {
        "form": "number",
        "answer": float(question.answer),
        "mistakes": [[mark.name, float(value)] for mark, value in question.mistakes if math.isfinite(value)],
        "exact": question.exact,
        "rounded": asdict(question.rounded) if question.rounded else None,
    }
