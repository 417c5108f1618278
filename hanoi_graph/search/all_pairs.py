"""The distances between all pairs, from one complete search for each orbit."""

from collections.abc import Callable, Iterator
from itertools import zip_longest

import numpy as np

from hanoi_graph.model.errors import TooLargeError, amount
from hanoi_graph.search.complete import explaining, layer_sizes
from hanoi_graph.search.orbits import group_order, representatives
from hanoi_graph.search.running import Space
from hanoi_graph.search.stepping import ALONE
from hanoi_graph.search.team import Team
from hanoi_graph.support.arrays import Ints
from hanoi_graph.support.memory import Budget
from hanoi_graph.support.progress import Progress

MAX_VISITS = 10**15
_SOURCES_PER_ROUND = 256


def distance_histogram(space: Space, budget: Budget) -> list[int]:
    """The number of ordered pairs at each distance."""
    states = space.pegs**space.disks
    if (visits := states**2 // group_order(space)) > MAX_VISITS:
        raise TooLargeError(
            f"All pairs would take {amount(visits)} visits to a state, and the limit is {MAX_VISITS:,}. "
            "Use fewer disks."
        )
    batches = representatives(space)
    histogram: list[int] = []
    with explaining([]), Progress(sum(map(len, batches.values())), "orbits") as bar:
        for used, ranks in batches.items():
            orbit_size = group_order(space) // group_order(space, used)
            for sums in _summed_layers(space, ranks, used, budget, bar.add):
                histogram = [pairs + orbit_size * more for pairs, more in zip_longest(histogram, sums, fillvalue=0)]
    return histogram


def _summed_layers(
    space: Space, ranks: Ints, used: frozenset[int], budget: Budget, report: Callable[[int], None]
) -> Iterator[list[int]]:
    """The layer sizes of the searches from these ranks, added up round by round."""
    if space.disks < space.tiling.layout.disks:
        yield from (layer_sizes(space, rank, budget.anew()) for rank in ranks.tolist())
        return
    team = Team(space, ALONE, budget.anew(), used, len(ranks))
    for sources in np.split(ranks, range(_SOURCES_PER_ROUND, len(ranks), _SOURCES_PER_ROUND)):
        sizes = team.run(sources, report)
        searches = np.split(sizes, np.flatnonzero(sizes == 0) + 1)
        sums = np.zeros(max(map(len, searches)), np.int64)
        for layers in searches:
            sums[: len(layers)] += layers
        yield sums[:-1].tolist()
