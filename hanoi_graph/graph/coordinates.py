"""Where each state lies in the plane."""

import math

import numpy as np

from hanoi_graph.model.errors import amount
from hanoi_graph.model.puzzle import Puzzle, takes_puzzle
from hanoi_graph.support.arrays import Floats, Ints, Placements, all_states, placements
from hanoi_graph.support.memory import require_memory

_BYTES_PER_POSITION = 320
_LARGEST_SCALE = 500  # as a power of 2; keeps a neighbourhood's coordinates finite


@takes_puzzle
def layout(puzzle: Puzzle) -> dict[int, tuple[float, float]]:
    """The position of every state, as ``nx.draw(graph, pos=...)`` takes it.

    On three pegs this is an upright triangle with edges of length 1, and the towers at its corners: A at the
    origin, B on top, C on the right.

    >>> layout(Puzzle(3))[Puzzle(3).tower("C")]
    (7.0, 0.0)
    """
    size = _BYTES_PER_POSITION * puzzle.state_count
    require_memory(size, f"A layout of {amount(puzzle.state_count)} states", "Use fewer disks.")
    states = all_states(puzzle)
    x, y = coordinates(puzzle, states).T.tolist()
    return dict(zip(states.tolist(), zip(x, y, strict=True), strict=True))


def coordinates(puzzle: Puzzle, states: Ints | list[int], *, relative: bool = False) -> Floats:
    """An (x, y) row for each state. With `relative`, the first is the origin and all are near it."""
    pegs = placements(puzzle, states)
    if puzzle.pegs == 3:
        return _in_triangle(pegs, relative)
    if relative:
        pegs = pegs[:, (pegs != pegs[0]).any(axis=0)]  # disks that stay put would only stretch the picture
    return _in_polygon(puzzle.pegs, pegs, relative)


def triangle_corners(pegs: Placements) -> Placements:
    """For each disk, the corner that it steps into: 0 left, 1 top, 2 right.

    A disk steps into its peg's corner, and the other two pegs then swap corners. That swap is the reflection
    ``peg -> -peg - stepped (mod 3)``, so the swaps of all larger disks add up to an alternating sum.
    """
    signed = pegs.T.astype(np.int32)
    signed[1::2] *= -1
    corners: Placements = ((2 * signed - signed.cumsum(axis=0, dtype=np.int32)) % 3).astype(np.uint8).T
    return corners


def _in_triangle(pegs: Placements, relative: bool) -> Floats:
    # Steps up and to the right are counted modulo 2^64, which keeps small differences exact at any size.
    steps = np.zeros((2, len(pegs)), np.uint64)
    for corner in triangle_corners(pegs).T[-64:]:
        steps <<= np.uint64(1)
        steps[0] += corner == 1
        steps[1] += corner == 2
    up, right = (steps - steps[:, :1]).view(np.int64) if relative else steps
    return np.column_stack([right + up / 2, up * (math.sqrt(3) / 2)])


def _in_polygon(sides: int, pegs: Placements, relative: bool) -> Floats:
    """Each disk picks a corner of a regular polygon, inside the corner that the next larger disk picked."""
    half_turn = math.pi / sides
    angles = -math.pi / 2 - half_turn - 2 * half_turn * np.arange(sides)  # clockwise from the lower left
    corners = np.column_stack([np.cos(angles), np.sin(angles)]) / (2 * math.sin(half_turn))
    growth = 1.6 + 1 / math.sin(half_turn)  # leaves room for edges between the copies of the smaller puzzle
    points = np.zeros((len(pegs), 2))
    for level, column in enumerate(pegs.T[::-1]):
        scale = growth ** min(level, _LARGEST_SCALE / math.log2(growth))
        points += scale * (corners - corners[column[0] if relative else 0])[column]
    return points
