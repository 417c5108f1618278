"""Searches from and to sets of states, for the engines that hold a set as a value."""

from collections import deque
from collections.abc import Iterator

from hanoi_graph.search.approach import Approach
from hanoi_graph.search.between import proving
from hanoi_graph.search.complete import BYTES_PER_LAYER, explaining
from hanoi_graph.search.engine import Engine, States
from hanoi_graph.support.progress import Progress
from hanoi_graph.support.trees import Tree


def layer_sizes(engine: Engine, sources: Tree, depth: int | None) -> list[int]:
    with explaining(sizes := list[int]()):
        deque(_balls(engine, sources, depth, sizes), maxlen=0)
    return sizes


def layer(engine: Engine, sources: Tree, distance: int) -> Tree:
    """A negative distance counts from the farthest. Past either end, the layer is empty."""
    with explaining(sizes := list[int]()):
        balls = _balls(engine, sources, distance if distance >= 0 else None, sizes)
        last = deque(balls, maxlen=2 if distance >= 0 else 1 - max(distance, -engine.space.states))
        if not -len(sizes) <= distance < len(sizes):
            return (last[0] - last[0]).tree()
        return (last[1] - last[0] if distance % len(sizes) else last[0]).tree()


def _balls(engine: Engine, sources: Tree, depth: int | None, sizes: list[int]) -> Iterator[States]:
    """Each ball in turn, once its layer has been added to `sizes`."""
    (ball,) = engine.sets(sources)
    with Progress(engine.space.states, "states") as bar:
        while True:
            engine.budget.take(BYTES_PER_LAYER)
            sizes.append(ball.size - bar.done)
            bar.show(ball.size, f"distance {len(sizes) - 1}")
            yield ball
            if len(sizes) - 1 == depth or bar.done == engine.space.states:
                return
            ball = ball.grown()


class Meeting:
    """Balls around two sets, grown until they touch."""

    def __init__(self, engine: Engine, starts: Tree, goals: Tree) -> None:
        with proving(lambda: f"is at least {bar.done:,}"), Progress(None, "moves") as bar:
            self._ends = engine.sets(starts, goals)
            approach = Approach(*self._ends)
            while not approach.shared:
                bar.show(sum(approach.radii), "ruled out")
                approach.step()
        self._radii, self._middle, self.distance = approach.radii, approach.shared, sum(approach.radii)

    def nearest_starts(self) -> list[int]:
        """The rank of every start that is as near to the goals as any."""
        return self._ends_around(self._middle, 0, None)

    def pair(self) -> tuple[int, int]:
        """The ranks of a start and a goal that are that near to each other."""
        one = self._middle.least()
        return self._ends_around(one, 0, 1)[0], self._ends_around(one, 1, 1)[0]

    def _ends_around(self, ball: States, side: int, most: int | None) -> list[int]:
        with proving(lambda: f"is {self.distance:,}, but its paths need more"):
            for _ in range(self._radii[side]):
                ball = ball.grown(backwards=not side)
            return list(map(int, (ball & self._ends[side]).ranks(most)))
