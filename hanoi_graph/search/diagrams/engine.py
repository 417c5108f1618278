"""The diagram engine, as the algorithms see it."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any

import numpy as np

from hanoi_graph.search.approach import Approach
from hanoi_graph.search.checkpoints.files import Part, Saved, write_part
from hanoi_graph.search.diagrams.forest import Diagram, Forest
from hanoi_graph.search.diagrams.saving import as_chunks, from_chunks
from hanoi_graph.search.engine import Engine, Meeter, Meeting, Recorder, Saver, States
from hanoi_graph.support.arrays import Ints, narrowest_distances
from hanoi_graph.support.trees import Tree

# Under classic rules, by pegs: so many disks, the bytes that a ball from a tower then takes at its peak, and the
# factor for each disk more. Both were measured and then rounded down. Other balls have less symmetry.
_LEAST_PEAKS = {4: (16, 5 << 20, 2.4), 5: (13, 3 << 20, 3.0), 6: (12, 2 << 20, 3.0)}


class Diagrams(Engine):
    """For 3 to 6 pegs."""

    name = "diagrams"

    def ball(self, source: int, saved: Saved | None = None, client: Any = None) -> AbstractContextManager[Saver]:
        return nullcontext(_Search(self._balls([source], saved), [] if saved else [1]))

    def approach(self, start: int, goal: int, saved: Saved | None) -> AbstractContextManager[Saver]:
        return nullcontext(_Search(self._balls([start, goal], saved), [] if saved else [1]))

    def _balls(self, sources: list[int], saved: Saved | None) -> list[Diagram]:
        forest = Forest(self.space, self.budget)
        if saved:
            return from_chunks(forest, saved.chunks())
        return [forest.of_ranks(np.array([source])) for source in sources]

    def sets(self, *trees: Tree) -> list[States]:
        return list(map(Forest(self.space, self.budget).of_tree, trees))

    def recorder(self, sources: Ints) -> Recorder:
        self.budget.take(6 * self.space.states)
        return _Recorder(Forest(self.space, self.budget).of_ranks(sources), self.space.states)

    def meeter(self, fixed: frozenset[int], *, evenly: bool, are_whole: bool) -> Meeter:
        forest = Forest(self.space, self.budget.anew())

        def meet(ends: list[Ints], report: Callable[[int, int], None]) -> list[Meeting]:
            meetings: list[Meeting] = []
            for starts, goals in zip(ends[::2], ends[1::2], strict=True):
                balls = Approach(forest.of_ranks(starts), forest.of_ranks(goals), evenly=evenly)
                while not balls.shared:
                    report(len(meetings), sum(balls.radii))
                    balls.step()
                meetings.append(Meeting(balls.radii[0], balls.radii[1], balls.shared.ranks(None if are_whole else 1)))
            return meetings

        return meet

    def least_memory(self, source: int, tower_moves: Callable[[int], int]) -> int:
        pegs, arcs, disks = self.space
        if pegs not in _LEAST_PEAKS or len(arcs) < pegs * (pegs - 1):
            return 0
        measured, size, factor = _LEAST_PEAKS[pegs]
        return int(size * factor ** (disks - measured))


class _Search:
    """One ball, which grows until it is everything; or two, until they touch."""

    def __init__(self, balls: list[Diagram], first_sizes: list[int]) -> None:
        self._growing, self._sizes = Approach(*balls) if balls[1:] else balls[0], first_sizes
        self.details: dict[str, Any] = {"engine": Diagrams.name}

    def step(self) -> list[int]:
        growing, sizes, self._sizes = self._growing, self._sizes, []
        if isinstance(growing, Approach):
            return sizes + growing.step() + [0] * bool(growing.shared)
        self._growing = grown = growing.grown()
        return [*sizes, grown.size - growing.size]

    def finish_level(self) -> list[int]:
        return []

    def save(self, folder: Path) -> list[Part]:
        balls = self._growing.balls if isinstance(self._growing, Approach) else [self._growing]
        return [write_part(folder, as_chunks(balls[0].forest, balls))]


class _Recorder:
    def __init__(self, sources: Diagram, states: int) -> None:
        self._layer, self._ball, self._distance = sources, sources, 0
        self.distances: Any = np.empty(states, np.int32)

    def step(self) -> list[int]:
        if not (layer := self._layer):
            self.distances = narrowest_distances(self.distances)
            return [0]
        self.distances[layer.ranks()], grown = self._distance, self._ball.grown()
        self._layer, self._ball, self._distance = grown - self._ball, grown, self._distance + 1
        return [layer.size]
