"""The links that compete for a path's next cut, each scored as that path's own rule scores it."""

from functools import singledispatch

import numpy as np

from engine.methods.rpart.method import RpartPath
from engine.methods.rpart.one_pass import complexities, exceeds
from engine.pruning.cost_complexity import Link, PruningPath


class Links:
    """The weakest-link rule: after every cut, each g(t) is worked out again on the subtree that is left."""

    exact = True
    own_alpha: float | None = None  # the α at which the method itself prunes, where the path knows it

    def __init__(self, path: PruningPath) -> None:
        self.path = path
        self.cheapest = path  # the subtrees of least cost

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
        self.own_alpha, self.cheapest = path.alpha, path.tree.pruning_path(path.risk)
        risks = path.node_risks.tolist()
        g = complexities(path.tree, risks, path.alpha)
        self._links: dict[int, Link] = {}
        for node in reversed(np.flatnonzero(~path.tree.is_leaf).tolist()):
            risk, leaves = 0.0, 0
            for child in path.tree.children[node]:
                stands = exceeds(g[child], path.alpha) and not exceeds(g[node], g[child])
                risk += self._links[child].branch_risk if stands else risks[child]
                leaves += self._links[child].leaves if stands else 1
            self._links[node] = Link(node, risks[node], risk, leaves)

    def _scored(self, step: int, most: int) -> list[Link]:
        return [self._links[node] for node in np.flatnonzero(self.path.cut_at > step).tolist()]


@singledispatch
def links_of(path: PruningPath) -> Links:
    return Links(path)


links_of.register(RpartPath, OnePassLinks)
