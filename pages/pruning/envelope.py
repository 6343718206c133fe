"""Each subtree's cost as a line in α, and the lower envelope of them all."""

from collections.abc import Sequence

import numpy as np

from engine.arrays import Floats
from engine.pruning.cost_complexity import PruningPath
from pages.common.figures.chart import axis, layout, numbers, ring
from pages.common.figures.style import ACCENT, MUTED, SECOND
from pages.common.locale import _
from pages.common.player.scene import Chart, Spec

_IN_VIEW = 5  # subtrees between one move of the view and the next
_ALL_UP_TO = 7
_MOST_CORNERS = 40


def envelope_chart(
    path: PruningPath, cheapest: PruningPath, steps: Sequence[int], step: int, alpha: float
) -> Chart:
    """The envelope is that of `cheapest`, which differs from `path` only if that is not exact."""
    near, ends = _view(path, steps, step, alpha)
    low, high = ends.tolist()

    def cost(of: int) -> list[float]:
        return (path.risks[of] + ends * path.n_leaves[of]).tolist()

    corners = np.array([low, *cheapest.alphas[(low < cheapest.alphas) & (cheapest.alphas < high)], high])
    corners = corners[np.unique(np.linspace(0, len(corners) - 1, _MOST_CORNERS).round().astype(int))]
    best = [cheapest.step(corner) for corner in corners]
    lowest = cheapest.risks[best] + corners * cheapest.n_leaves[best]
    across = numbers([x for _step in near for x in (low, high, np.nan)])
    up = numbers([y for other in near for y in (*cost(other), np.nan)], 8)
    traces = [
        _line(_("subtrees"), across, up, color=MUTED, width=1),
        _line(_("lowest"), numbers(corners), numbers(lowest), color=ACCENT, width=4),
    ]
    rise = float(lowest[-1] - lowest[0]) or 1.0
    spec = layout(
        axis(_("α (dashed: this tree)"), range=[low - 0.03 * (high - low), high]),
        axis(_("Cost"), range=[float(lowest[0] - 0.08 * rise), float(lowest[-1] + 0.3 * rise)]),
        legend=True,
    )
    own: Spec = {"type": "line", "x0": low, "x1": high, "line": {"color": SECOND, "width": 2, "dash": "dash"}}
    own["y0"], own["y1"] = cost(step)
    here = ring(alpha, float(path.risks[step] + alpha * path.n_leaves[step]))
    return Chart(traces, spec, _("Each subtree's cost against α, and their lower envelope"), [own, here])


def _view(path: PruningPath, steps: Sequence[int], step: int, alpha: float) -> tuple[Sequence[int], Floats]:
    """The steps to draw and the range of α. A large tree's α spans orders of magnitude, so the view moves."""
    if len(steps) > _ALL_UP_TO:
        at = steps.index(step) // _IN_VIEW * _IN_VIEW
        steps = steps[max(at - 1, 0) : at + _IN_VIEW + 1]
    return steps, np.array([0.8 * path.alphas[steps[0]], 1.2 * max(path.alphas[steps[-1]], alpha) or 1.0])


def _line(name: str, x: list[float | None], y: list[float | None], **style: object) -> Spec:
    return {
        "type": "scatter",
        "mode": "lines",
        "hoverinfo": "skip",
        "name": name,
        "x": x,
        "y": y,
        "line": style,
    }
