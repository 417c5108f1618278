"""Packed states: disk d's peg is the d-th field of an int, from the low end.

Conversions go through text in a base that is a power of two, which takes linear time at any size.
"""

from functools import cache
from itertools import product

_HEX_TO_BASE_4 = str.maketrans({f"{value:x}": f"{value // 4}{value % 4}" for value in range(16)})
_SHORT = 64  # digits that are not worth splitting in two


def field_width(pegs: int) -> int:
    """Bits for one disk."""
    return 2 if pegs <= 4 else 3


def ones(disks: int, width: int) -> int:
    """A 1 in every field, so that ``peg * ones(...)`` is the tower on that peg.

    >>> bin(ones(3, 2))
    '0b10101'
    """
    return ((1 << disks * width) - 1) // ((1 << width) - 1)


def pack(digits: str, width: int) -> int:
    """The state with these pegs, written as digits from 0, largest disk first."""
    return int(digits or "0", 1 << width)


def unpack(state: int, disks: int, width: int) -> str:
    """The inverse of `pack`, for the smallest `disks` disks.

    >>> unpack(0b00_01_01, 3, 2)
    '011'
    """
    state &= (1 << disks * width) - 1
    digits = f"{state:o}" if width == 3 else f"{state:x}".translate(_HEX_TO_BASE_4)
    return digits.zfill(disks)[-disks:] if disks else ""


def differing_disks(first: int, second: int, width: int) -> int:
    """The largest disk that the two states place differently, or 0."""
    return -(-(first ^ second).bit_length() // width)


def from_base(digits: str, base: int) -> int:
    """``int(digits, base)``, which by itself refuses more than 4,300 digits."""
    if len(digits) <= _SHORT:
        return int(digits or "0", base)
    low = len(digits) // 2
    scale: int = base**low
    return from_base(digits[:-low], base) * scale + from_base(digits[-low:], base)


def to_base(number: int, base: int, length: int) -> str:
    """The inverse of `from_base`, padded to `length` digits."""
    if length <= _SHORT:
        groups, digits = _digit_groups(base), ""
        while number:
            number, group = divmod(number, len(groups))
            digits = groups[group] + digits
        return digits.lstrip("0").rjust(length, "0")
    low = length // 2
    upper, lower = divmod(number, base**low)
    return to_base(upper, base, length - low) + to_base(lower, base, low)


@cache
def _digit_groups(base: int) -> list[str]:
    return ["".join(digits) for digits in product("01234567"[:base], repeat=3)]
