"""The links that compete for a path's next cut, each scored as that path's own rule scores it."""

from functools import cached_property, singledispatch

import numpy as np

from engine.methods.rpart.method import RpartPath
from engine.methods.rpart.one_pass import complexities, exceeds
from engine.pruning.cost_complexity import Link, PruningPath
from engine.pruning.scales import Scale


class Links:
    """The weakest-link rule: after every cut, each g(t) is worked out again on the subtree that is left."""

    exact = True
    own_alpha: float | None = None  # the α at which the method itself prunes, where the path knows it

    def __init__(self, path: PruningPath) -> None:
        self.path = path

    @cached_property
    def cheapest(self) -> PruningPath:
        """The subtrees of least cost."""
        return self.path if self.exact else self.path.tree.pruning_path(self.path.risk)

    def price(self, step: int, scale: Scale, alpha: float | None = None) -> float | None:
        """The number to print for a step, at `alpha` if that is in its range. None if no number gives it."""
        path, own = self.path, self.own_alpha
        # With a cp below its own, rpart would grow another tree.
        if step < path.step(own if own is not None and scale is Scale.CP else 0):
            return None
        inside = (each for each in (alpha, own) if each is not None and path.step(each) == step)
        return scale.value_for(path, step, next(inside, None))

    def weakest(self, step: int) -> list[int]:
        """The nodes that the next step turns into leaves."""
        return np.flatnonzero((self.path.cut_at == step + 1) & (self.path.gone_at > step + 1)).tolist()

    def ranked(self, step: int, most: int) -> list[Link]:
        """The weakest links, then their closest rivals."""
        weakest = set(self.weakest(step))
        links = self._scored(step, most)
        return sorted(links, key=lambda link: (0, 0) if link.node in weakest else (1, link.g))[:most]

    def _scored(self, step: int, most: int) -> list[Link]:
        return self.path.links(step, most + int((self.path.cut_at == step + 1).sum()))


class OnePassLinks(Links):
    """rpart's rule: each g(t) is worked out once, from the risk and the leaves that the children report."""

    exact = False

    def __init__(self, path: RpartPath) -> None:
        super().__init__(path)
        self.own_alpha: float = path.alpha

    @cached_property
    def _links(self) -> dict[int, Link]:
        path, risks = self.path, self.path.node_risks.tolist()
        g = complexities(path.tree, risks, self.own_alpha)
        links: dict[int, Link] = {}
        for node in reversed(np.flatnonzero(~path.tree.is_leaf).tolist()):
            risk, leaves = 0.0, 0
            for child in path.tree.children[node]:
                stands = exceeds(g[child], self.own_alpha) and not exceeds(g[node], g[child])
                risk += links[child].branch_risk if stands else risks[child]
                leaves += links[child].leaves if stands else 1
            links[node] = Link(node, risks[node], risk, leaves)
        return links

    def _scored(self, step: int, most: int) -> list[Link]:
        return [self._links[node] for node in np.flatnonzero(self.path.cut_at > step).tolist()]


@singledispatch
def links_of(path: PruningPath) -> Links:
    return Links(path)


links_of.register(RpartPath, OnePassLinks)
