"""The door to the search engine. Importing this module does not import numba."""

from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING

from hanoi_graph.model import packing
from hanoi_graph.model.errors import TooLargeError
from hanoi_graph.model.puzzle import Puzzle
from hanoi_graph.model.rules import reversed_arcs, spell
from hanoi_graph.support.memory import Budget, Memory

if TYPE_CHECKING:
    from hanoi_graph.search.pair import ShortestPaths
    from hanoi_graph.search.running import Space


@cache
def most_searched_disks(pegs: int) -> int:
    """The engine holds ranks in 63 bits."""
    return next(disks for disks in range(64) if pegs ** (disks + 1) >= 1 << 63)


def space(puzzle: Puzzle, disks: int, *, lean: bool = False) -> "Space":
    """The graph of the puzzle's smallest disks."""
    if disks > (most := most_searched_disks(puzzle.pegs)):
        hint = " Between classic towers, the recursive solution gives an upper bound." * (puzzle.pegs > 4)
        raise TooLargeError(
            f"This needs a search over {disks:,} disks, and on {puzzle.pegs} pegs the limit is {most}. "
            f"Use fewer disks.{hint}"
        )
    from hanoi_graph.search.layout import divide
    from hanoi_graph.search.running import Space

    return Space(puzzle.pegs, puzzle.arcs, disks, divide(puzzle.pegs, disks, lean=lean))


def search_between(puzzle: Puzzle, start: int, goal: int, memory: Memory) -> "ShortestPaths":
    """Search between two different states. Large disks that match never move, so they are left out."""
    width = puzzle.field_width
    disks = packing.differing_disks(start, goal, width)
    budget, graph = Budget(memory), space(puzzle, disks)
    from hanoi_graph.search.pair import ShortestPaths

    first, last = (int(packing.unpack(state, disks, width), puzzle.pegs) for state in (start, goal))
    return ShortestPaths(graph, first, last, budget)


def backwards(puzzle: Puzzle) -> Puzzle:
    """The puzzle in which every move runs the other way. Its distances from a state are this one's to it."""
    return replace(puzzle, rules=spell(reversed_arcs(puzzle.arcs)))
