"""Shortest paths between two states, from balls that grow until they touch.

A ball keeps no layers. But where two balls first touch lies one whole layer of the shortest paths, so searching
again from each end to that middle, and so on, finds every layer. The smaller searches cost less than the first.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Any

import numpy as np

from hanoi_graph.model.errors import TooLargeError
from hanoi_graph.model.move import Move
from hanoi_graph.model.rules import Arcs, reversed_arcs
from hanoi_graph.search.ranks import in_kept_blocks, successors
from hanoi_graph.search.running import Search, Space
from hanoi_graph.search.stepping import CHEAPER_FIRST, IN_TURN
from hanoi_graph.support.arrays import Ints
from hanoi_graph.support.memory import Budget, OverBudgetError
from hanoi_graph.support.progress import Progress

_RUN = 1 << 14


class ShortestPaths:
    """All shortest paths between two different ranks. Their `length` is found at once, and the rest on demand."""

    def __init__(self, space: Space, start: int, goal: int, budget: Budget) -> None:
        self._space, self._budget = space, budget
        self._start, self._goal, self._fixed = start, goal, space.pegs_under(start, goal)
        radii = [0, 0]
        # The last level of a ball may not have been compared with the other yet.
        with _proving(lambda: f"is at least {max(sum(radii), 1):,}"), Progress(None, "moves") as bar:
            search = Search(space, CHEAPER_FIRST, budget.anew(), self._fixed)
            search.begin(np.array([start, goal]), keep_found=True)
            while not search.is_done:
                radii = search.radii
                bar.show(sum(radii), "ruled out")
                search.step()
        self._middle_at, backward, _, found = search.agenda.meetings.item()
        self.length: int = self._middle_at + backward
        self._middle, self._renamings = np.sort(search.agenda.found[:found]), search.symmetry.renamings

    def one(self) -> list[Move]:
        """The moves of one path, the same every time."""
        return [self._move(*step) for step in pairwise(np.concatenate(self._layers(are_whole=False)).tolist())]

    @cached_property
    def count(self) -> int:
        """How many there are. The paths to a state are the sum of those to the states before it."""
        counts: Any = np.array([1, 0])  # the last is for moves from outside the corridor
        backwards = reversed_arcs(self._space.arcs)
        with Progress(sum(map(len, self._corridor)), "states") as bar:
            for earlier, layer in pairwise(self._corridor):
                if int(counts.max()) * len(backwards) >> 63:
                    counts = counts.astype(object)  # on 4 pegs, the count passes 2^63 at 17 disks
                before, counts = counts, np.zeros(len(layer) + 1, counts.dtype)
                for first in range(0, len(layer), _RUN):
                    run = layer[first : first + _RUN]
                    counts[first : first + len(run)] = before[self._neighbours(run, backwards, earlier)[1]].sum(axis=0)
                    bar.add(len(run))
        return int(counts[0])

    def __iter__(self) -> Iterator[list[Move]]:
        @lru_cache(maxsize=_RUN)
        def onward(level: int, rank: int) -> list[tuple[int, int, Move]]:
            after, index = self._neighbours(np.array([rank]), self._space.arcs, self._corridor[level])
            return [(level, other, self._move(rank, other)) for other in after[index >= 0][::-1].tolist()]

        moves: list[Move] = []
        pending = onward(1, self._start)[:]
        while pending:  # depth first; every state of the corridor leads to the goal
            level, rank, move = pending.pop()
            moves[level - 1 :] = [move]
            if level == self.length:
                yield moves[:]
            else:
                pending += onward(level + 1, rank)

    @cached_property
    def _corridor(self) -> list[Ints]:
        """For each distance from the start, the sorted ranks that lie on some shortest path, in kept blocks."""
        return self._layers(are_whole=True)

    def _neighbours(self, ranks: Ints, arcs: Arcs, layer: Ints) -> tuple[Ints, Ints]:
        """For each arc and rank: the rank after that move, and the index of its image in the layer, or else -1."""
        pegs, _, disks, (_, _, block_disks) = self._space
        after = images = successors(ranks, disks, pegs, arcs)
        if len(self._renamings) > 1:
            size, images = pegs ** (disks - block_disks), after.copy()
            home = in_kept_blocks(ranks, disks, block_disks, self._renamings) // size
            strays = (after >= 0) & (after // size != home)  # most moves end in a kept block, and need no renaming
            images[strays] = in_kept_blocks(after[strays], disks, block_disks, self._renamings)
        index = np.searchsorted(layer, images)
        index[layer.take(index, mode="clip") != images] = -1
        return after, index

    def _layers(self, *, are_whole: bool) -> list[Ints]:
        """Every layer, or one state of each. A round halves all the gaps between those that are known."""
        middle = self._middle if are_whole else self._middle[:1]
        known = {self._middle_at: middle, 0: np.array([self._start]), self.length: np.array([self._goal])}
        budget, fixed = self._budget.anew(), self._fixed if are_whole else frozenset(range(self._space.pegs))
        with _proving(lambda: f"is {self.length:,}, but its paths need more"), Progress(self.length, "layers") as bar:
            search = Search(self._space, IN_TURN, budget, fixed)
            while gaps := [(first, last) for first, last in pairwise(sorted(known)) if last - first > 1]:
                ends = [known[level] for gap in gaps for level in gap]
                counts = np.fromiter(map(len, ends), np.int64)
                budget.take(size := 8 * int(counts.sum()))
                search.begin(np.concatenate(ends), counts, keep_found=are_whole)
                while not search.is_done:
                    bar.show(len(known) + search.ended)
                    search.step()
                budget.give_back(size)
                found, used = search.agenda.found, 0
                for (first, _), (forward, _, least, end) in zip(gaps, search.agenda.meetings.tolist(), strict=True):
                    known[first + forward], used = np.sort(found[used:end]) if are_whole else np.array([least]), end
        return [known[level] for level in range(self.length + 1)]

    def _move(self, before: int, after: int) -> Move:
        pegs, disk = self._space.pegs, 1
        while before // pegs != after // pegs:
            before, after, disk = before // pegs, after // pegs, disk + 1
        return Move(disk, before % pegs, after % pegs)


@contextmanager
def _proving(proved: Callable[[], str]) -> Iterator[None]:
    """Add what is known of the distance to a refusal for memory."""
    try:
        yield
    except OverBudgetError as error:
        raise TooLargeError(f"The search outgrew {error}. The distance {proved()}. {error.way_out}") from None
