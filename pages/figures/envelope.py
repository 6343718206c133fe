"""Each subtree's cost as a line in α, and the lower envelope that the pruning follows."""

from collections.abc import Sequence

import numpy as np

from engine.pruning.cost_complexity import PruningPath
from pages.figures.chart import Chart, axis, layout, numbers, ring
from pages.figures.style import ACCENT, MUTED, SECOND
from pages.locale import _

_NEIGHBOURS = 5  # lines on each side of the one in view
_ALL_UP_TO = 12


def envelope_chart(path: PruningPath, steps: Sequence[int], step: int, alpha: float) -> Chart:
    """A large tree's α spans many orders of magnitude, so the view follows the slider."""
    at = steps.index(step) // _NEIGHBOURS * _NEIGHBOURS
    near = list(steps) if len(steps) <= _ALL_UP_TO else list(steps[max(at - 1, 0) : at + _NEIGHBOURS + 1])
    last = max(path.alphas[near[-1]], alpha)
    low, high = (0.0 if len(steps) <= _ALL_UP_TO else 0.8 * path.alphas[near[0]]), 1.2 * last or 1.0
    ends = np.array([low, high])

    def cost(of: int) -> list[float]:
        return (path.risks[of] + ends * path.n_leaves[of]).tolist()

    corners = np.concatenate([[low], path.alphas[(low < path.alphas) & (path.alphas < high)], [high]])
    corners = corners[np.unique(np.linspace(0, len(corners) - 1, 40).round().astype(int))]
    best = [path.step(corner) for corner in corners]
    lowest = path.risks[best] + corners * path.n_leaves[best]
    lines = {
        "x": numbers([x for _step in near for x in (*ends, np.nan)]),
        "y": numbers([y for other in near for y in (*cost(other), np.nan)], 8),
        "name": _("subtrees"),
        "line": {"color": MUTED, "width": 1},
    }
    envelope = {
        "x": numbers(corners),
        "y": numbers(lowest),
        "name": _("lowest"),
        "line": {"color": ACCENT, "width": 4},
    }
    traces = [
        {"type": "scatter", "mode": "lines", "hoverinfo": "skip"} | trace for trace in (lines, envelope)
    ]
    rise = float(lowest[-1] - lowest[0]) or 1.0
    heights = [float(lowest[0] - 0.08 * rise), float(lowest[-1] + 0.3 * rise)]
    spec = layout(
        axis("α", range=[float(low - 0.03 * (high - low)), float(high)]),
        axis(_("Cost"), range=heights),
        legend=True,
    )
    own = {
        "type": "line",
        "x0": float(low),
        "x1": float(high),
        "line": {"color": SECOND, "width": 2, "dash": "dash"},
    }
    own["y0"], own["y1"] = cost(step)
    here = ring(alpha, float(path.risks[step] + alpha * path.n_leaves[step]))
    return Chart(traces, spec, _("Each subtree's cost against α, and their lower envelope"), [own, here])
