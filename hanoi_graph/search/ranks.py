"""Moves and renamed pegs, for arrays of ranks."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import permutations

import numpy as np

from hanoi_graph.model.rules import Arcs
from hanoi_graph.support.arrays import Ints


def top_disks(ranks: Ints, disks: int, pegs: int) -> Ints:
    """For each peg and rank, the smallest disk there, counted from 0; `disks` if the peg is empty."""
    tops = np.full((pegs, len(ranks)), disks)
    columns = np.arange(len(ranks))
    for disk in reversed(range(disks)):
        tops[ranks // pegs**disk % pegs, columns] = disk
    return tops


def successors(ranks: Ints, disks: int, pegs: int, arcs: Sequence[tuple[int, int]]) -> Ints:
    """For each arc and rank, the rank after that move; -1 if it is not legal.

    >>> successors(np.array([0, 1]), 2, 3, [(0, 1), (0, 2)]).tolist()  # from AA and AB
    [[1, -1], [2, 7]]
    """
    tops = top_disks(ranks, disks, pegs)
    sources, targets = np.array(arcs).T
    steps = (targets - sources)[:, None] * (pegs ** np.arange(disks + 1))[tops[sources]]
    return np.where(tops[sources] < tops[targets], ranks + steps, -1)


def renamed(ranks: Ints, disks: int, renamings: Ints) -> Ints:
    """For each renaming (a row that gives each peg's new name) and rank, the new rank."""
    pegs = renamings.shape[1]
    result = np.zeros((len(renamings), len(ranks)), np.int64)
    for disk in range(disks):
        result += (renamings * pegs**disk)[:, ranks // pegs**disk % pegs]
    return result


@lru_cache(maxsize=256)
def symmetries(pegs: int, arcs: Arcs, fixed: frozenset[int]) -> tuple[tuple[int, ...], ...]:
    """The renamings that keep the rules and leave the `fixed` pegs alone, the identity first."""
    free, allowed = sorted({*range(pegs)} - fixed), set(arcs)
    candidates = (dict(zip(free, names, strict=True)) for names in permutations(free))
    renamings = (tuple(names.get(peg, peg) for peg in range(pegs)) for names in candidates)
    return tuple(name for name in renamings if all((name[a], name[b]) in allowed for a, b in arcs))


def in_kept_blocks(ranks: Ints, disks: int, block_disks: int, renamings: Ints) -> Ints:
    """Each rank, renamed so that it lies in the kept block of its orbit: the one with the least number."""
    pegs = renamings.shape[1]
    blocks, which = np.unique(ranks // pegs ** (disks - block_disks), return_inverse=True)
    chosen = renamings[renamed(blocks, block_disks, renamings).argmin(axis=0)]
    return np.asarray(sum(chosen[which, ranks // pegs**disk % pegs] * pegs**disk for disk in range(disks)))
