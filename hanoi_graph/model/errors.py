"""Refusals, and the pieces that their messages share."""

import math
import operator
import re
import reprlib
from typing import Any


class HanoiError(Exception):
    """Every refusal. The message gives the cause and the way out."""


class InputError(HanoiError, ValueError):
    """An argument or a file does not say what it must."""


class IllegalMoveError(HanoiError, ValueError):
    """A move cannot be made from the state at hand."""


class TooLargeError(HanoiError):
    """The work is past a limit of size or memory."""


def option(name: str, value: object) -> str:
    """Name an option for both audiences.

    >>> option("first_peg", 1)
    '--first-peg 1 (first_peg=1 in Python)'
    """
    typed = "" if value is True else f' "{value}"' if " " in str(value) else f" {value}"
    return f"--{name.replace('_', '-')}{typed} ({name}={value!r} in Python)"


def for_command_line(message: str) -> str:
    """The message without the Python spellings that `option` put in."""
    return re.sub(r" \(\w+=(?:'[^']*'|[^()]*?) in Python\)", "", message)


def amount(number: int) -> str:
    """A count for a message: exact while it is short enough to read.

    >>> amount(59049), amount(3**100)
    ('59,049', 'about 10^48')
    """
    if abs(number) < 10**21:
        return f"{number:,}"
    return f"about {'-' * (number < 0)}10^{round(math.log10(abs(number)))}"


def counted(number: int, noun: str) -> str:
    """So many of something.

    >>> counted(1, "move"), counted(2048, "move")
    ('1 move', '2,048 moves')
    """
    return f"{amount(number)} {noun}{'s' * (number != 1)}"


class _Brief(reprlib.Repr):
    def repr_int(self, x: int, level: int) -> str:
        return str(x) if abs(x) < 10**21 else amount(x)


def quoted(value: object) -> str:
    """A user's value for a message, cut short however large it is."""
    brief = _Brief()
    brief.maxstring = brief.maxother = 50
    return brief.repr(value)


def as_integer(value: Any) -> int | None:
    """The value as a plain int, if it is an integer of any kind but a truth value."""
    try:
        return None if isinstance(value, bool) else operator.index(value)
    except TypeError:
        return None


def whole_number(value: Any, name: str, least: int = 0) -> int:
    """The value as a plain int, which must be `least` or more."""
    if (number := as_integer(value)) is None or number < least:
        raise InputError(f"{name} must be a whole number, {least} or more, not {quoted(value)}.")
    return number
