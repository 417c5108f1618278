"""Searches of the whole graph from one state."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from hanoi_graph.model.errors import HanoiError, TooLargeError, amount
from hanoi_graph.search.checkpoint import Checkpoint
from hanoi_graph.search.checkpoint_format import Part
from hanoi_graph.search.lone_ball import LoneBall
from hanoi_graph.search.ranks import symmetries
from hanoi_graph.search.running import LEVELS_PER_STEP, Search, Space
from hanoi_graph.search.stepping import ALONE
from hanoi_graph.search.storage import address
from hanoi_graph.support.memory import Budget, OverBudgetError
from hanoi_graph.support.progress import Progress

_BYTES_PER_LAYER = 48
_BYTES_PER_KNOWN_BLOCK = 32


def least_memory(space: Space, source: int, tower_moves: Callable[[int], int]) -> int:
    """Bytes that `layer_sizes` will need at the least. `tower_moves` gives the Frame-Stewart number.

    Every block stays in the directory, and there are at least half as many layers as a tower takes moves. Under
    classic rules a tile is stored for about as many levels as its own tower takes moves. That gives the mean share
    of stored tiles, and measured peaks are three to six times the mean.
    """
    layout, _, block_disks = space.tiling
    orbit = len(symmetries(space.pegs, space.arcs, space.pegs_under(source))) if block_disks else 1
    size: int = _BYTES_PER_KNOWN_BLOCK * space.pegs**block_disks // orbit
    size += _BYTES_PER_LAYER * tower_moves(space.disks) // 2
    if block_disks and len(space.arcs) == space.pegs * (space.pegs - 1):
        tiles = space.pegs ** (space.disks - layout.disks) // orbit
        size += 8 * layout.words * tiles * tower_moves(layout.disks) // tower_moves(space.disks)
    return size


class Stepper(Protocol):
    """A search from one state, here or on a cluster. Each step gives the sizes of new layers, and the last is 0."""

    def step(self) -> list[int]: ...
    def finish_level(self) -> list[int]: ...
    def save(self, folder: Path) -> list[Part]: ...


def layer_sizes(
    space: Space, source: int, budget: Budget, checkpoint: Checkpoint | None = None, client: Any = None
) -> list[int]:
    """How many states lie at each distance. With a Dask `client`, its workers hold the ball."""
    saved = checkpoint.saved if checkpoint else None
    if checkpoint and saved and saved.is_finished:
        checkpoint.announce()
        return saved.sizes
    space, sizes = (space._replace(tiling=saved.tiling), list(saved.sizes)) if saved else (space, [])
    if space.disks < space.tiling.layout.disks:
        sizes = np.bincount(distance_array(space, source, budget)).tolist()
    elif client is None:
        with explaining(sizes):
            _run(LoneBall(space, source, budget, saved), sizes, space, budget, checkpoint)
    else:
        from hanoi_graph.search.cluster import Cluster

        with explaining(sizes), closing(Cluster(client, space, source, budget, saved)) as cluster:
            _run(cluster, sizes, space, budget, checkpoint)
    if sum(sizes) != space.pegs**space.disks:
        raise HanoiError(f"The search stopped after {amount(sum(sizes))} states, which is not all of them.")
    if checkpoint:
        checkpoint.save(space.tiling, sizes, None)
    return sizes


def _run(stepper: Stepper, sizes: list[int], space: Space, budget: Budget, checkpoint: Checkpoint | None) -> None:
    if checkpoint is None:
        deque(_layers(stepper.step, sizes, space, budget), maxlen=0)
        return
    with checkpoint.catching_signals() as is_stopping:
        checkpoint.announce()
        for _ in _layers(stepper.step, sizes, space, budget):
            if is_stopping() or checkpoint.is_due():
                sizes += stepper.finish_level()
                if sizes[-1]:
                    checkpoint.save(space.tiling, sizes, stepper.save)
                if is_stopping():
                    return


def distance_array(space: Space, source: int, budget: Budget) -> NDArray[np.signedinteger[Any]]:
    """The distance to every rank, as int16 if that is wide enough, else as int32."""
    states, sizes = max(space.pegs**space.disks, space.tiling.layout.states), list[int]()
    with explaining(sizes):
        search = Search(space, ALONE, budget, frozenset(range(space.pegs)))
        search.begin(np.array([source]))
        budget.take(2 * states)
        distances: Any = np.empty(states, np.int16)
        progress = search.stores[0].progress

        def step() -> list[int]:
            nonlocal distances
            if len(sizes) + LEVELS_PER_STEP > np.iinfo(distances.dtype).max:
                distances = _widened(distances, budget)
            progress["distances"], progress["distance_bytes"] = address(distances), distances.itemsize
            return search.step()

        deque(_layers(step, sizes, space, budget), maxlen=0)
    return np.asarray(distances[: space.pegs**space.disks])


def _layers(step: Callable[[], list[int]], sizes: list[int], space: Space, budget: Budget) -> Iterator[None]:
    """Step to the end, adding to `sizes`. It yields after each step, so that the caller can save."""
    counted = reached = 0
    with Progress(space.pegs**space.disks, "states") as bar:
        while not sizes or sizes[-1]:
            sizes += step()
            budget.take(_BYTES_PER_LAYER * (len(sizes) - counted))
            reached, counted = reached + sum(sizes[counted:]), len(sizes)
            bar.show(reached, f"distance {counted - 1}")
            if not sizes or sizes[-1]:
                yield
    sizes.pop()


@contextmanager
def explaining(sizes: list[int]) -> Iterator[None]:
    """Add what was proved to a refusal for memory."""
    try:
        yield
    except OverBudgetError as error:
        proved = f" after {amount(sum(sizes))} states; the farthest lies at least {len(sizes):,} moves away"
        raise TooLargeError(f"The search outgrew {error}{proved if sizes else ''}. {error.way_out}") from None


def _widened(distances: NDArray[np.int16], budget: Budget) -> NDArray[np.int32]:
    if distances.itemsize > 2:
        raise TooLargeError("Some distances pass 2^31, the most that the array holds. Use fewer disks.")
    budget.take(2 * distances.nbytes)
    return distances.astype(np.int32)
