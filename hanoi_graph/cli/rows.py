"""Tables on the command line: opening one, the task in each row, and writing it back with more columns."""

import functools
import json
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from hanoi_graph.cli.options import Setup, Task, read_input
from hanoi_graph.cli.printing import destination, note
from hanoi_graph.model.errors import HanoiError, InputError, quoted
from hanoi_graph.model.notation import BINARY
from hanoi_graph.model.puzzle import Puzzle
from hanoi_graph.reading.table_writing import new_names, write_table
from hanoi_graph.reading.tables import MissingColumnError, Table, read_table

_SETTINGS = ("disks", "pegs", "rules")
_SCIENTIFIC = re.compile(r"[0-9](?:[.,][0-9]+)?[eE]\+[0-9]+")
_GIVE_DISKS = "Pass -n, or add a disks column."

pad_zeros_option = click.option(
    "--pad-zeros", is_flag=True, help="Put back the leading zeros that a spreadsheet took from states such as 012."
)


def open_table(name: str, required: Sequence[str], options: str) -> Table:
    """The table in a file, or on standard input for ``-``. The `options` give other names to the required columns."""
    try:
        return read_table(read_input(name), required)
    except MissingColumnError as error:
        raise InputError(f"{error}\nRename the column, or give its name with {options}.") from None


def write_extended(
    table: Table, added: Sequence[str], rows: Iterable[Sequence[Any]], output: str | None, *, as_json: bool
) -> None:
    """Write `rows`, which hold the table's cells and then the `added` ones, by default in the table's own format."""
    if as_json and output and Path(output).suffix.lower() not in ("", ".json"):
        raise InputError(f"--json writes a JSON list, but the file is {quoted(output)}. Name it .json, or drop --json.")
    names = new_names(table.columns, added)
    format = "json" if as_json else table.format
    write_table(destination(output or "-"), [*table.columns, *names], rows, format, table.delimiter)
    sys.stdout.flush()
    if renamed := [name for name in names if name not in added]:
        note(f"The table keeps its own columns, so the new ones are named {', '.join(renamed)}.")


@contextmanager
def at_line(line: int) -> Iterator[None]:
    """Name the line in any refusal."""
    try:
        yield
    except HanoiError as error:
        raise type(error)(f"Line {line}: {error}") from None


class RowTasks:
    """The task of each row. Its own cells outrank the options; an end that neither gives is a tower.

    `start` and `goal` are states for rows that give none.
    """

    def __init__(
        self,
        table: Table,
        setup: Setup,
        start_column: str = "start",
        goal_column: str = "goal",
        *,
        pad_zeros: bool = False,
        start: str | None = None,
        goal: str | None = None,
    ) -> None:
        self.table, self._setup, self._pad_zeros = table, setup, pad_zeros
        self.end_places = table.find(start_column), table.find(goal_column)
        self.setting_places = {name: place for name in _SETTINGS if (place := table.find(name)) is not None}
        self._defaults = start, goal
        self._doubted_zeros = False
        for default, place, peg in zip(self._defaults, self.end_places, (setup.source, setup.target), strict=True):
            if peg and (default, place) != (None, None):
                raise InputError("--from and --to name the pegs of towers. Leave them out when states are given.")
        if not self.setting_places:
            setup.puzzle(setup.disks or 0)  # a bad option is no row's fault

    def __getitem__(self, index: int) -> Task:
        """The task of ``table.rows[index]``. A refusal names its line."""
        with at_line(self.table.lines[index]):
            return self._task(self.table.rows[index])

    def _task(self, row: Sequence[Any]) -> Task:
        cells = tuple((name, cell_text(row[place])) for name, place in self.setting_places.items())
        setup = _with_settings(self._setup, cells)
        ends = [self._end(row, side, setup) for side in (0, 1)]
        puzzle = _puzzle(setup, self._count_disks(setup, ends) if setup.disks is None else setup.disks)
        start, goal = (
            puzzle.tower(peg) if peg else text and with_zeros(text, puzzle, pad_zeros=self._pad_zeros)
            for peg, text in zip((setup.source, setup.target), ends, strict=True)
        )
        return Task(puzzle, *puzzle.endpoints(start, goal))

    def _end(self, row: Sequence[Any], side: int, setup: Setup) -> str | None:
        place, default = self.end_places[side], self._defaults[side]
        if place is None:
            return default
        text, column = cell_text(row[place]), self.table.columns[place]
        if not text and default is None and setup.disks != 0:
            raise InputError(f"the {quoted(column)} cell is empty. Fill it in, or remove the row.")
        if _SCIENTIFIC.fullmatch(text):
            raise InputError(
                f"a spreadsheet rounded a state to {quoted(text)}, and its pegs are lost. Write states as letters."
            )
        if type(row[place]) is int and not self._pad_zeros:
            raise InputError(
                f"{quoted(column)} is the number {quoted(row[place])}, which could be a packed state or one peg a "
                "digit. Write it as a label, or pass --pad-zeros to read its digits as pegs."
            )
        return text or default

    def _count_disks(self, setup: Setup, ends: list[str | None]) -> int:
        sized = [text for text in ends if text and not BINARY.fullmatch(text)]
        if not sized:
            raise InputError(f"nothing gives the number of disks. {_GIVE_DISKS}")
        # Zeros lost from both states are large disks that match and never move, unless the labels begin with the
        # smallest disk, or the other end is a tower.
        matters = setup.order != "largest-first" or None in ends
        if matters and not setup.first_peg and all(text.isdigit() for text in sized):
            self._doubt_zeros()
        return max(_puzzle(setup, 0).count_disks(text) or 0 for text in sized)

    def _doubt_zeros(self) -> None:
        if self._pad_zeros:
            raise InputError(f"the states do not show how many zeros they lost. {_GIVE_DISKS}")
        if not self._doubted_zeros:
            self._doubted_zeros = True
            places = [place for place in self.end_places if place is not None]
            cells = (cell_text(row[place]) for row in self.table.rows for place in places)
            if places and not any(re.match("0[0-9]", cell) for cell in cells):
                note("No state begins with 0. If a spreadsheet took zeros away, pass --pad-zeros and -n.")


def with_zeros(text: str, puzzle: Puzzle, *, pad_zeros: bool) -> str:
    """A state's text, with any leading zeros that a spreadsheet took from it."""
    if not text.isdigit() or len(text) >= puzzle.disks or puzzle.first_peg:
        return text
    if not pad_zeros:
        raise InputError(
            f"{quoted(text)} is short of {puzzle.disks:,} disks. A spreadsheet turns 012 into 12: "
            "pass --pad-zeros to put the zeros back.\nA SageMath vertex number needs unrank() instead."
        )
    return text.zfill(puzzle.disks)


def cell_text(cell: Any) -> str:
    """A JSON list or object reads as the notation that it spells."""
    return cell.strip() if isinstance(cell, str) else "" if cell is None else json.dumps(cell)


@functools.lru_cache(maxsize=1024)
def _with_settings(setup: Setup, cells: tuple[tuple[str, str], ...]) -> Setup:
    settings: dict[str, Any] = {name: text if name == "rules" else _count(name, text) for name, text in cells if text}
    return replace(setup, **settings)


def _count(name: str, text: str) -> int:
    if not (match := re.fullmatch(r"([0-9]{1,18})(?:[.,]0{1,2})?(?:[eE]\+00)?", text)):  # as in 3.0 and 3.00E+00
        raise InputError(f"{quoted(text)} is not a number of {name}. Give a whole number.")
    return int(match[1])


_puzzle = functools.lru_cache(maxsize=1024)(Setup.puzzle)
