"""Many independent searches, shared out among the threads."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import chain

import numpy as np

from hanoi_graph.search import compiling
from hanoi_graph.search.space import Space
from hanoi_graph.search.tiles.driver import Search
from hanoi_graph.search.tiles.tiling import Tiling
from hanoi_graph.support.arrays import Ints
from hanoi_graph.support.memory import Budget, OverBudgetError

_STATES_WORTH_A_THREAD = 1 << 22


class Team:
    """A `Search` for each thread, for about `count` searches in all. They share the budget, or become fewer."""

    def __init__(
        self, space: Space, tiling: Tiling, manner: int, budget: Budget, fixed: frozenset[int], count: int
    ) -> None:
        self._search, self._budget = partial(Search, space.arcs, tiling, manner, fixed=fixed, threads=1), budget
        self._threads = min(compiling.threads(), 1 + count * space.states // _STATES_WORTH_A_THREAD, count)
        self.searches: list[Search] = []

    def run(self, sources: Ints, report: Callable[[int], None]) -> Ints:
        """Search from each row of ranks, and `report` how many more have ended. Gives lone balls' sizes, in order."""
        self._reported = 0
        while True:
            try:
                return self._run(sources, report)
            except OverBudgetError:
                if self._threads == 1:
                    raise
                self.searches, self._threads, self._budget = [], self._threads // 2, self._budget.anew()

    def _run(self, sources: Ints, report: Callable[[int], None]) -> Ints:
        self.searches = self.searches or [self._search(self._budget) for _ in range(self._threads)]
        for search, share in zip(self.searches, np.array_split(sources, len(self.searches)), strict=True):
            search.begin(share.flatten())
        sizes: dict[Search, list[int]] = {search: [] for search in self.searches}
        with ThreadPoolExecutor(len(self.searches)) as pool:
            while busy := [search for search in self.searches if not search.is_done]:
                others = pool.map(Search.step, busy[1:])
                for search, added in zip(busy, [busy[0].step(), *others], strict=True):
                    sizes[search] += added
                ended = max(sum(search.ended for search in self.searches), self._reported)
                report(ended - self._reported)
                self._reported = ended
        return np.fromiter(chain.from_iterable(sizes.values()), np.int64)
