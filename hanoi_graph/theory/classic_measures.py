"""Eccentricity, radius, diameter and Wiener index on three classic pegs, without a graph.

The first three are in D. Parisse, "On some metric properties of the Sierpinski graphs S(n,k)",
Ars Combinatoria 90. The Hanoi graph is S(n,3) with other labels.
"""

from hanoi_graph.model.packing import ones
from hanoi_graph.theory.classic import shortest


def eccentricity(disks: int, state: int) -> int:
    """The greatest distance from a state. No state lies farther than the farthest tower.

    >>> eccentricity(3, 0b00_01_00)
    6
    """
    return max(shortest(state, peg * ones(disks, 2))[0] for peg in range(3))


def diameter(disks: int) -> tuple[int, int]:
    """The greatest eccentricity, and a state that has it: the first tower."""
    return (1 << disks) - 1, 0


def radius(disks: int) -> tuple[int, int]:
    """The least eccentricity, and a state that has it: ABAA...A.

    >>> radius(3)
    (6, 4)
    """
    if disks < 2:
        return diameter(disks)
    return 3 << disks - 2, 1 << 2 * (disks - 2)


def wiener_index(disks: int) -> int:
    """The sum of the distances over all unordered pairs of states.

    This is the closed form in OEIS A290004, which refers to Chan and to Hinz, over one denominator. Its powers
    of (5 +- sqrt 17) / 2 are kept in integers.

    >>> [wiener_index(disks) for disks in range(4)]
    [0, 3, 72, 1419]
    """
    whole, surd = _surd_power(disks)
    states: int = 3**disks
    pairs = states * states
    return ((466 * pairs << disks) - 295 * pairs - 531 * states + 180 * whole + 270 * surd) // 1770


def _surd_power(exponent: int) -> tuple[int, int]:
    """The a and b for which ((5 + sqrt 17) / 2)^exponent = (a + b sqrt 17) / 2, by repeated squaring."""
    whole, surd = 2, 0
    for bit in f"{exponent:b}":
        whole, surd = (whole * whole + 17 * (surd * surd)) // 2, whole * surd
        if bit == "1":
            whole, surd = (5 * whole + 17 * surd) // 2, (whole + 5 * surd) // 2
    return whole, surd
