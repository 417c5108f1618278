"""Many independent searches, shared out among the threads."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import chain

import numba
import numpy as np

from hanoi_graph.search.running import Search, Space
from hanoi_graph.search.stepping import CHEAPER_FIRST
from hanoi_graph.support.arrays import Ints
from hanoi_graph.support.memory import Budget

_STATES_WORTH_A_THREAD = 1 << 22


class Team:
    """A `Search` for each thread, for about `count` searches in all. They share the budget."""

    def __init__(self, space: Space, manner: int, budget: Budget, fixed: frozenset[int], count: int) -> None:
        threads = min(numba.config.NUMBA_NUM_THREADS, 1 + count * space.pegs**space.disks // _STATES_WORTH_A_THREAD)
        self.searches = [Search(space, manner, budget, fixed, threads=1) for _ in range(min(threads, count))]

    def run(self, sources: Ints, report: Callable[[int], None]) -> Ints:
        """Search from each row of ranks, and `report` how many more have ended. Gives lone balls' sizes, in order."""
        for search, share in zip(self.searches, np.array_split(sources, len(self.searches)), strict=True):
            search.begin(share.flatten())
        sizes: dict[Search, list[int]] = {search: [] for search in self.searches}
        reported = 0
        with ThreadPoolExecutor(len(self.searches)) as pool:
            while busy := [search for search in self.searches if not search.is_done]:
                others = pool.map(Search.step, busy[1:])
                for search, added in zip(busy, [busy[0].step(), *others], strict=True):
                    sizes[search] += added
                ended = sum(search.ended for search in self.searches)
                report(ended - reported)
                reported = ended
        return np.fromiter(chain.from_iterable(sizes.values()), np.int64)


def distances(space: Space, pairs: Ints, budget: Budget, report: Callable[[int], None]) -> Ints:
    """The distance for each row of two ranks."""
    team = Team(space, CHEAPER_FIRST, budget, frozenset(range(space.pegs)), len(pairs))
    team.run(pairs, report)
    meetings = np.concatenate([search.agenda.meetings for search in team.searches])
    return np.asarray(meetings["forward"] + meetings["backward"])
