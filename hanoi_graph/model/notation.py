"""The ways in which people write pegs and states."""

import operator
import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from hanoi_graph.model.errors import InputError, as_integer, option, quoted
from hanoi_graph.model.move import PEG_NAMES, Move

ORDERS = ("largest-first", "smallest-first")
BINARY = re.compile(r"\s*0[bB]((?:_?[01])++)\s*")

_DIGITS = "0123456789"
_TO_LETTERS = str.maketrans(_DIGITS[:8], PEG_NAMES)
_TO_DIGITS = str.maketrans(PEG_NAMES, _DIGITS[:8])
_COUNT_FROM_0 = str.maketrans(_DIGITS[1:], _DIGITS[:-1])
_NO_PUNCTUATION = str.maketrans("", "", "[](),;'\" \t\r\n\N{NO-BREAK SPACE}")
_STACK = re.compile(
    r"""[\s,;|]*+ (?:["']?+ (?:peg\s*+)?+ (?P<peg>\w) ["']?+ \s*+[:=]\s*+)?+
    [\[(] (?P<disks>[0-9\s,]*+) [\])] [\s,;|]*+""",
    re.VERBOSE | re.IGNORECASE,
)
_WAY_OUT = "Write one peg for each disk, such as ABB, or stacks, such as [[3], [2, 1], []]."


class Notation(NamedTuple):
    """One user's conventions. Inside the package a placement is *digits*: pegs from 0, largest disk first."""

    pegs: int
    order: str
    first_peg: int

    def label(self, digits: str) -> str:
        """The label that this user expects for a placement."""
        return self._in_order(digits).translate(_TO_LETTERS)

    def peg(self, value: Any) -> int:
        """A peg, counted from 0, from its letter or the user's number for it."""
        text = _symbol(value)
        if not (len(text) == 1 and text.isascii() and text.isalnum()):
            raise InputError(f"{quoted(value)} is not a peg. Use a letter, A to {PEG_NAMES[self.pegs - 1]}.")
        return int(self._peg_digits(text, None))

    def digits(self, value: Any) -> str:
        """The placement in a text, a sequence of pegs or a collection of stacks."""
        if isinstance(value, str):
            return self._read_text(value)
        if isinstance(value, Move):
            raise InputError(f"{value!r} is a move, not a state. Pass the Path itself, or its states().")
        if isinstance(value, Mapping):
            return self._read_stacks([(self.peg(peg), stack) for peg, stack in value.items()], value)
        items = _items(value, value)
        if items and not any(isinstance(item, str) or not _is_sequence(item) for item in items):
            return self._read_stacks(self._one_for_each_peg(items, value), value)
        symbols = [_symbol(item) for item in items]
        if any(len(symbol) != 1 for symbol in symbols):
            raise _unreadable(value)
        return self._in_order(self._peg_digits("".join(symbols), value))

    def _in_order(self, symbols: str) -> str:
        return symbols if self.order == "largest-first" else symbols[::-1]

    @lru_cache(maxsize=2)  # noqa: B019 - a task's two states are read for their size, and then for their pegs
    def _read_text(self, text: str) -> str:
        if text.isalnum() or (text.count("[") + text.count("(") <= 1 and not re.search("[:=]", text)):
            symbols = text.translate(_NO_PUNCTUATION)
            if len(symbols) > 1 and re.search(r"\d\d[\s,;]+\d|\d[\s,;]+\d\d", text):
                raise _unreadable(text)  # "10, 2" does not list the pegs 1, 0 and 2
            return self._in_order(self._peg_digits(symbols, text))
        body = text.strip()
        if re.match(r"\{|[\[(]\s*+(?:[\[(]|[\"']?\w[\"']?\s*[:=])", body) and body[-1] in "])}":
            body = body[1:-1]
        names, stacks, position = [], [], 0
        while position < len(body):
            match = _STACK.match(body, position)
            if not match or re.search("[0-9]{8}", match["disks"]):
                raise _unreadable(text)
            names.append(match["peg"])
            stacks.append([int(disk) for disk in re.findall("[0-9]+", match["disks"])])
            position = match.end()
        if not any(names):
            return self._read_stacks(self._one_for_each_peg(stacks, text), text)
        if not all(names):
            raise _unreadable(text)
        return self._read_stacks(list(zip(map(self.peg, names), stacks, strict=True)), text)

    def _peg_digits(self, symbols: str, state: object) -> str:
        """Digits from 0 for a run of letters, or of the user's digits."""
        upper = symbols.upper()
        if not symbols.isascii() or not (symbols.isalpha() or symbols.isdigit() or not symbols):
            raise _unreadable(state)
        known = _DIGITS[self.first_peg :][: self.pegs] if symbols.isdigit() else PEG_NAMES[: self.pegs]
        if upper.strip(known):
            raise self._unknown_peg(set(upper), known, state)
        return upper.translate(_COUNT_FROM_0 if self.first_peg and symbols.isdigit() else _TO_DIGITS)

    def _unknown_peg(self, used: set[str], known: str, state: object) -> InputError:
        peg = max(used - set(known))
        needed = int(peg) + 1 - self.first_peg if peg.isdigit() else ord(peg) - ord("A") + 1
        ways_out = []
        if peg.isdigit() and used <= set(_DIGITS[1 - self.first_peg :][: self.pegs]):
            other = 1 - self.first_peg
            ways_out.append(f"{option('first_peg', other)} if yours count from {other}")
        if self.pegs < needed <= len(PEG_NAMES):
            ways_out.append(option("pegs", needed))
        problem = f"There is no peg {peg}:"
        if state is not None:
            problem = f"{quoted(state)} puts a disk on peg {peg}, but"
        advice = f" Pass {', or '.join(ways_out)}." if ways_out else ""
        return InputError(f"{problem} the pegs are {known[0]} to {known[-1]}.{advice}")

    def _one_for_each_peg(self, stacks: list[Any], state: object) -> list[tuple[int, Any]]:
        if len(stacks) != self.pegs:
            advice = "Write [] for an empty peg."
            if self.pegs < len(stacks) <= len(PEG_NAMES):
                advice = f"Pass {option('pegs', len(stacks))}."
            raise InputError(f"{quoted(state)} has {len(stacks)} stacks for {self.pegs} pegs. {advice}")
        return list(enumerate(stacks))

    def _read_stacks(self, stacks: list[tuple[int, Any]], state: object) -> str:
        if len(dict(stacks)) < len(stacks):
            raise InputError(f"{quoted(state)} lists a peg twice. Give each peg one stack.")
        peg_of: dict[int, str] = {}
        descends = set()
        for peg, stack in stacks:
            try:
                disks = [operator.index(disk) for disk in _items(stack, state)]
            except TypeError:
                raise _unreadable(state) from None
            for disk in disks:
                if disk in peg_of:
                    raise InputError(f"{quoted(state)} lists disk {quoted(disk)} twice. List each disk once.")
                peg_of[disk] = str(peg)
            descends |= {below > above for below, above in pairwise(disks)}
        if missing := set(range(1, len(peg_of) + 1)) - set(peg_of):
            fault = "has a disk 0" if 0 in peg_of else f"lacks disk {min(missing)}"
            raise InputError(f"{quoted(state)} {fault}. Number the disks from 1, the smallest, with no gaps.")
        if len(descends) > 1:
            raise InputError(
                f"{quoted(state)} has a larger disk on a smaller one. "
                "List every stack bottom first, or every stack top first."
            )
        return "".join(peg_of[disk] for disk in range(len(peg_of), 0, -1))


def _is_sequence(value: object) -> bool:
    return (
        isinstance(value, Iterable) and not isinstance(value, bytes | set | frozenset) and getattr(value, "ndim", 1) > 0
    )


def _items(value: Any, state: object) -> list[Any]:
    if not _is_sequence(value):
        raise _unreadable(state)
    return list(value)


def _symbol(peg: Any) -> str:
    """The text of a peg given as text or as a one-digit integer; otherwise nothing."""
    if isinstance(peg, str):
        return peg.strip()
    number = as_integer(peg)
    return str(number) if number is not None and 0 <= number <= 9 else ""


def _unreadable(state: object) -> InputError:
    return InputError(f"{quoted(state)} is not a state. {_WAY_OUT}")
