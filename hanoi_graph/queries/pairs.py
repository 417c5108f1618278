"""Distances of many pairs of states."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import replace

import numpy as np

from hanoi_graph.model import packing
from hanoi_graph.model.errors import InputError, TooLargeError
from hanoi_graph.model.puzzle import Puzzle, StateLike, takes_puzzle
from hanoi_graph.queries.layers import distances_from
from hanoi_graph.queries.paths import distance
from hanoi_graph.queries.searching import backwards, space
from hanoi_graph.support.arrays import Ints, placements
from hanoi_graph.support.memory import Budget, Memory
from hanoi_graph.support.progress import Progress
from hanoi_graph.support.state_arrays import Exact, exact_array, fits_int64, state_array
from hanoi_graph.theory import classic, classic_arrays, three_peg_arrays

_MOST_DISKS_IN_ARRAYS = 1000
# One search of the whole graph is quicker than those of the pairs that share an end, if they are this many and ...
_LEAST_SHARING_AN_END = 30
_MOST_STATES_FOR_EACH = 40_000  # ... it has no more states than this for each of them
_LEAST_IN_A_BATCH = 8
_MOST_STATES_IN_A_BATCH = 1 << 30  # a larger search shares its own levels among the threads

_Pair = tuple[int, int]


@takes_puzzle
def distances(
    puzzle: Puzzle,
    starts: Iterable[StateLike] | StateLike | None = None,
    goals: Iterable[StateLike] | StateLike | None = None,
    *,
    memory: Memory = None,
) -> Exact:
    """The distance from each start to its goal: an int64 array, or one of Python ints if any is too large for that.

    A list, tuple or array always holds one state for each pair. A single text or int stands for every pair, and by
    default that is the first tower or the last.

    >>> distances(Puzzle(3), ["AAA", "ACC", "CCB"], "CCC").tolist()
    [7, 7, 1]
    """
    first, last = puzzle.endpoints()
    sources = state_array(puzzle, first if starts is None else starts, "starts")
    targets = state_array(puzzle, last if goals is None else goals, "goals")
    if len(sources) != len(targets) and 1 not in (len(sources), len(targets)):
        raise InputError(
            f"There are {len(sources):,} starts and {len(targets):,} goals. "
            "Give as many of each, or one label or int for all pairs."
        )
    sources, targets = np.broadcast_arrays(sources, targets)
    return pair_distances(puzzle, sources, targets, memory)


def pair_distances(
    puzzle: Puzzle,
    starts: Exact,
    goals: Exact,
    memory: Memory,
    working_on: Callable[[int], AbstractContextManager[object]] = nullcontext,
) -> Exact:
    """`distances` of states that are already checked. A pair that is refused raises within `working_on(its place)`."""
    if puzzle.is_original and fits_int64(puzzle):
        return classic_arrays.distances(starts, goals, puzzle.disks)
    if puzzle.pegs == 3 and not puzzle.is_original and 0 < puzzle.disks <= _MOST_DISKS_IN_ARRAYS:
        return three_peg_arrays.distances(puzzle, starts, goals)
    pairs = list(zip(starts.tolist(), goals.tolist(), strict=True))
    if puzzle.is_original:
        return exact_array([classic.shortest(*pair)[0] for pair in pairs])
    known = {pair: 0 for pair in pairs if pair[0] == pair[1]}
    distinct = {*pairs} - known.keys()
    with Progress(len(distinct), "pairs") as bar:
        if puzzle.pegs > 3:
            known |= _by_shared_ends(puzzle, distinct, memory, bar)
            known |= _in_batches(puzzle, distinct - known.keys(), memory, bar)
        for place, pair in enumerate(pairs):
            if pair not in known:
                with working_on(place):
                    known[pair] = distance(puzzle, *pair, memory=memory)
                bar.add()
    return exact_array([known[pair] for pair in pairs])


def _by_shared_ends(puzzle: Puzzle, pairs: Collection[_Pair], memory: Memory, bar: Progress) -> dict[_Pair, int]:
    """The distances of the pairs that share an end with so many others that one whole search is quicker."""
    starts, goals = (Counter(pair[side] for pair in pairs) for side in (0, 1))
    groups: dict[tuple[int, int], list[_Pair]] = defaultdict(list)
    for pair in pairs:
        side = int(goals[pair[1]] > starts[pair[0]])
        if (goals if side else starts)[pair[side]] >= _LEAST_SHARING_AN_END:
            groups[side, pair[side]].append(pair)
    found: dict[_Pair, int] = {}
    for (side, _), group in groups.items():
        disks = max(packing.differing_disks(*pair, puzzle.field_width) for pair in group)
        if puzzle.pegs**disks <= len(group) * _MOST_STATES_FOR_EACH:
            part, ranks = replace(backwards(puzzle) if side else puzzle, disks=disks), _ranks(puzzle, group, disks)
            with suppress(TooLargeError):  # a pair's own search takes far less memory
                lengths = distances_from(part, part.unrank(ranks[0, side]), memory=memory).by_rank[ranks[:, 1 - side]]
                found.update(zip(group, lengths.tolist(), strict=True))
                bar.add(len(group))
    return found


def _in_batches(puzzle: Puzzle, pairs: Collection[_Pair], memory: Memory, bar: Progress) -> dict[_Pair, int]:
    """The distances that take small searches, where there are enough of one size to run as a batch."""
    groups: dict[int, list[_Pair]] = defaultdict(list)
    for pair in pairs:
        groups[packing.differing_disks(*pair, puzzle.field_width)].append(pair)
    found: dict[_Pair, int] = {}
    for disks, group in groups.items():
        if len(group) >= _LEAST_IN_A_BATCH and puzzle.pegs**disks <= _MOST_STATES_IN_A_BATCH:
            from hanoi_graph.search import team

            with suppress(TooLargeError):  # on its own, each pair has the whole budget
                lengths = team.distances(space(puzzle, disks), _ranks(puzzle, group, disks), Budget(memory), bar.add)
                found.update(zip(group, lengths.tolist(), strict=True))
    return found


def _ranks(puzzle: Puzzle, pairs: list[_Pair], disks: int) -> Ints:
    """A row for each pair, in the puzzle of the smallest disks. The larger ones match, so they never move."""
    mask = (1 << disks * puzzle.field_width) - 1
    pegs = placements(replace(puzzle, disks=disks), [state & mask for pair in pairs for state in pair])
    return np.asarray(pegs @ puzzle.pegs ** np.arange(disks)[::-1]).reshape(-1, 2)
