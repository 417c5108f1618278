"""One state of each orbit under the renamings of pegs that keep the rules. States of an orbit measure the same."""

from collections import defaultdict
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hanoi_graph.search.compiling import kernel
from hanoi_graph.search.ranks import renamed, symmetries
from hanoi_graph.search.running import Space
from hanoi_graph.support.arrays import Ints

_LOOK_UPS_PER_CALL = 1 << 24  # Ctrl-C is seen between calls


def group_order(space: Space, fixed: frozenset[int] = frozenset()) -> int:
    """How many renamings leave these pegs alone. With none, that is the size of the largest orbits."""
    return len(symmetries(space.pegs, space.arcs, fixed))


def representatives(space: Space) -> dict[frozenset[int], Ints]:
    """The least rank of every orbit, by the pegs that it uses.

    They are built from the largest disk down. Of the pegs that the disks so far leave interchangeable, the next disk
    takes only the first.
    """
    by_pegs_used = {frozenset[int](): np.zeros(1, np.int64)}
    for _ in range(space.disks):
        longer = defaultdict(list)
        for used, prefixes in by_pegs_used.items():
            for peg in np.unique(np.min(symmetries(space.pegs, space.arcs, used), axis=0)).tolist():
                longer[used | {peg}].append(prefixes * space.pegs + peg)
        by_pegs_used = {used: np.concatenate(parts) for used, parts in longer.items()}
    return by_pegs_used


class OrbitSpread:
    """Finds the least and the greatest value that an array by rank takes on each orbit."""

    def __init__(self, space: Space) -> None:
        renamings, low = np.array(symmetries(space.pegs, space.arcs, frozenset())), space.disks // 2
        # A rank is renamed in two halves, each by one look-up.
        upper, lower = (renamed(np.arange(space.pegs**n), n, renamings) for n in (space.disks - low, low))
        self._upper, self._lower = np.array(upper.T * space.pegs**low, order="C"), np.array(lower.T, order="C")

    def __call__(self, values: NDArray[Any], ranks: Ints) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        least, greatest = np.empty((2, len(ranks)), np.int32)
        run = max(_LOOK_UPS_PER_CALL // self._upper.shape[1], 1)
        for first in range(0, len(ranks), run):
            part = slice(first, first + run)
            _spread(values, ranks[part], self._upper, self._lower, least[part], greatest[part])
        return least, greatest


@kernel
def _spread(values: NDArray[Any], ranks: Ints, upper: Ints, lower: Ints, least: Any, greatest: Any) -> None:
    for index in range(len(ranks)):
        high, low = divmod(ranks[index], len(lower))
        smallest = largest = values[ranks[index]]
        for renaming in range(1, upper.shape[1]):
            value = values[upper[high, renaming] + lower[low, renaming]]
            smallest, largest = min(smallest, value), max(largest, value)
        least[index], greatest[index] = smallest, largest
