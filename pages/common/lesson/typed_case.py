"""What was typed over a row, as the text that links and lesson files carry."""

import json
import math
from collections.abc import Mapping

from engine.dataset import Feature
from engine.reading import Cell
from pages.common.lesson.results import Results


def write_case(results: Results, cells: Mapping[str, Cell]) -> str:
    """A JSON object under the table's stable names, so that it holds in any language."""
    stable = dict(results.names.stable(list(cells.items())))
    return json.dumps(stable, ensure_ascii=False, separators=(",", ":"))


def read_case(results: Results, text: str) -> dict[str, Cell]:
    """Under the names on screen. A value that suits no feature is passed over."""
    try:
        stored = json.loads(text, parse_int=float)
        json.dumps(stored, ensure_ascii=False).encode()  # JSON can spell half of a character
    except (ValueError, RecursionError):
        return {}
    cells, names = {}, results.names
    for feature in results.train.features if isinstance(stored, dict) else ():
        if (name := names.stable(feature.name)) in stored and _suits(feature, stored[name]):
            cells[feature.name] = names.shown(stored[name])
    return cells


def is_whole_case(text: str, results: Results) -> bool:
    """Whether nothing in it would be passed over."""
    cells = read_case(results, text)
    return text == "{}" or (bool(cells) and len(cells) == len(json.loads(text)))


def _suits(feature: Feature, cell: object) -> bool:
    if feature.numeric:
        return cell is None or (isinstance(cell, float) and math.isfinite(cell))
    return cell is None or isinstance(cell, str)
