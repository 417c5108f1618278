"""The task in each row of a table."""

import functools
import re
import warnings
from collections.abc import Sequence
from dataclasses import fields, replace
from typing import Any

from hanoi_graph.model.errors import InputError, counted, option, quoted
from hanoi_graph.model.notation import BINARY
from hanoi_graph.model.puzzle import Puzzle, StateLike
from hanoi_graph.model.task import Settings, Task
from hanoi_graph.tables.table import MISSING, SETTING_COLUMNS, Table, cell_text
from hanoi_graph.tables.writing import Rows

_WHOLE_NUMBER = re.compile(r"(\d{1,18})(?:[.,]0{1,2})?(?:[eE]\+00)?")  # as in 3.0 and 3.00E+00
_SCIENTIFIC = re.compile(r"[0-9](?:[.,][0-9]+)?[eE]\+[0-9]+")
_GIVE_DISKS = "Pass -n (disks= in Python), or add a disks column."
_PAD_ZEROS = option("pad_zeros", True)


def read_settings(given: dict[str, Any]) -> Settings:
    """The keyword arguments that describe a puzzle."""
    known = [field.name for field in fields(Settings)]
    if unknown := given.keys() - known:
        raise InputError(f"A table has no option {min(unknown)!r}. Its puzzle is set by {', '.join(known)}.")
    return Settings(**given)


def puzzle_cells(puzzle: Puzzle) -> dict[str, Any]:
    """The columns without which a table of labels and stacks would be read back as another puzzle."""
    usual = Puzzle(puzzle.disks, pegs=puzzle.pegs)
    names = [] if puzzle.is_original else ["pegs", "rules"]
    names += [name for name in ("order", "peg_names") if getattr(puzzle, name) != getattr(usual, name)]
    names += ["disks"] * ("0" in puzzle.peg_names)  # shows how many zeros a spreadsheet took away
    return {SETTING_COLUMNS[name]: getattr(puzzle, name) for name in names}


def with_options(settings: Settings, table: Table, rows: Rows) -> tuple[list[str], Rows]:
    """The same for a user's table: each option that was given fills the blanks in its column, or gets a new one."""
    places, cells = setting_places(table), vars(settings)
    given = [name for name in SETTING_COLUMNS if name != "disks" and cells[name] != getattr(Settings, name)]
    new = [name for name in given if name not in places]
    added, blanks = [cells[name] for name in new], [(places[name], cells[name]) for name in given if name in places]

    def completed(row: Sequence[Any]) -> list[Any]:
        whole = [*row, *added]
        for place, value in blanks:
            if cell_text(row[place]).lower() in MISSING:
                whole[place] = value
        return whole

    return [SETTING_COLUMNS[name] for name in new], map(completed, rows) if given else rows


def setting_places(table: Table) -> dict[str, int]:
    """The place of each column that sets a row's puzzle, by the name of its setting."""
    return {name: place for name, column in SETTING_COLUMNS.items() if (place := table.find(column)) is not None}


def as_written(puzzle: Puzzle, row: Sequence[Any], places: dict[str, int]) -> Puzzle:
    """The puzzle in the notation that a row's own cells name."""
    names = ("order", "first_peg", "peg_names", "disk_numbers")
    settings = Settings(pegs=puzzle.pegs, **{name: getattr(puzzle, name) for name in names})
    cells = tuple((name, cell_text(row[places[name]])) for name in names if name in places)
    return _puzzle(_with_settings(settings, cells), puzzle.disks)


class RowTasks:
    """The task of each row. Its own cells outrank the options; an end that neither gives is a tower.

    `start` and `goal` are states for rows that give none.
    """

    def __init__(
        self,
        table: Table,
        settings: Settings,
        start_column: str = "start",
        goal_column: str = "goal",
        *,
        pad_zeros: bool = False,
        start: StateLike | None = None,
        goal: StateLike | None = None,
    ) -> None:
        self.table, self._settings, self._pad_zeros = table, settings, pad_zeros
        self.end_places = table.find(start_column), table.find(goal_column)
        self.setting_places = setting_places(table)
        # An int is a packed state, which reads back from its bits.
        self._defaults = [bin(end) if isinstance(end, int) else cell_text(end) or None for end in (start, goal)]
        self._doubted_zeros = False
        for default, place, peg in zip(
            self._defaults, self.end_places, (settings.source, settings.target), strict=True
        ):
            if peg is not None and (default, place) != (None, None):
                raise InputError("--from and --to name the pegs of towers. Leave them out when states are given.")
        if not self.setting_places:
            settings.puzzle(settings.disks or 0)  # a bad option is no row's fault

    def __getitem__(self, index: int) -> Task:
        """The task of ``table.rows[index]``. A refusal names its line."""
        with self.table.at(index):
            return self._task(self.table.rows[index])

    def _task(self, row: Sequence[Any]) -> Task:
        cells = tuple((name, cell_text(row[place])) for name, place in self.setting_places.items())
        settings = _with_settings(self._settings, cells)
        ends = [self._end(row, side, settings) for side in (0, 1)]
        puzzle = _puzzle(settings, self._count_disks(settings, ends) if settings.disks is None else settings.disks)
        return settings.task_of(
            puzzle, *(text and with_zeros(text, puzzle, pad_zeros=self._pad_zeros) for text in ends)
        )

    def _end(self, row: Sequence[Any], side: int, settings: Settings) -> str | None:
        place, default = self.end_places[side], self._defaults[side]
        if place is None:
            return default
        text, column = cell_text(row[place]), self.table.columns[place]
        if not text and default is None and settings.disks != 0:
            raise InputError(f"the {quoted(column)} cell is empty. Fill it in, or remove the row.")
        if _SCIENTIFIC.fullmatch(text):
            raise InputError(
                f"a spreadsheet rounded a state to {quoted(text)}, and its pegs are lost. Write states as letters."
            )
        is_number = type(row[place]) in (int, float) and self.table.format != "xlsx"  # a sheet makes numbers of digits
        if is_number and not (self._pad_zeros or self._names_pegs_by_digits(row)):
            raise InputError(
                f"{quoted(column)} is the number {quoted(row[place])}, which could be a packed state or one peg a "
                f"digit. Write it as a label, or pass {_PAD_ZEROS} to read its digits as pegs."
            )
        return text or default

    def _names_pegs_by_digits(self, row: Sequence[Any]) -> bool:
        place = self.setting_places.get("peg_names")
        return place is not None and bool(_WHOLE_NUMBER.fullmatch(cell_text(row[place])))

    def _count_disks(self, settings: Settings, ends: list[str | None]) -> int:
        sized = [text for text in ends if text and not BINARY.fullmatch(text)]
        if not sized:
            raise InputError(f"nothing gives the number of disks. {_GIVE_DISKS}")
        # Zeros lost from both states are large disks that match and never move, unless the labels begin with the
        # smallest disk, or the other end is a tower.
        matters = settings.order != "largest-first" or None in ends
        if matters and all(text.isdigit() for text in sized) and _has_peg_0(_puzzle(settings, 0)):
            self._doubt_zeros()
        counts = [_puzzle(settings, 0).count_disks(text) or 0 for text in sized]
        if counts[0] != counts[-1] and not min(sized, key=len).isdigit():  # digits may have lost their zeros
            raise InputError(
                f"the start has {counted(counts[0], 'disk')}, but the goal has {counts[1]:,}. Give both the same disks."
            )
        return max(counts)

    def _doubt_zeros(self) -> None:
        if self._pad_zeros:
            raise InputError(f"the states do not show how many zeros they lost. {_GIVE_DISKS}")
        if not self._doubted_zeros:
            self._doubted_zeros = True
            places = [place for place in self.end_places if place is not None]
            cells = (cell_text(row[place]) for row in self.table.rows for place in places)
            if places and not any(re.match("0[0-9]", cell) for cell in cells):
                warnings.warn(
                    f"No state begins with 0. If a spreadsheet took zeros away, pass {_PAD_ZEROS} and -n.", stacklevel=2
                )


def with_zeros(text: str, puzzle: Puzzle, *, pad_zeros: bool) -> str:
    """A state's text, with any leading zeros that a spreadsheet took from it."""
    if not text.isdigit() or len(text) >= puzzle.disks or not _has_peg_0(puzzle):
        return text
    if not pad_zeros:
        raise InputError(
            f"{quoted(text)} is short of {puzzle.disks:,} disks. A spreadsheet turns 012 into 12: "
            f"pass {_PAD_ZEROS} to put the zeros back.\nA SageMath vertex number needs unrank() instead."
        )
    return text.zfill(puzzle.disks)


def _has_peg_0(puzzle: Puzzle) -> bool:
    return "0" in puzzle.peg_names or (puzzle.peg_names.isalpha() and not puzzle.first_peg)


@functools.lru_cache(maxsize=1024)
def _with_settings(settings: Settings, cells: tuple[tuple[str, str], ...]) -> Settings:
    given: dict[str, Any] = {name: _setting(name, text) for name, text in cells if text.lower() not in MISSING}
    if number := _WHOLE_NUMBER.fullmatch(given.get("peg_names", "")):
        # A spreadsheet turns 012 into 12, and pandas into 12.0. No two pegs share a name, so it took one zero at most.
        digits = number[1]
        lost_zero = "0" not in digits and len(digits) + 1 == given.get("pegs", settings.pegs)
        given["peg_names"] = "0" * lost_zero + digits
    return replace(settings, **given)


def _setting(name: str, text: str) -> int | str:
    if name not in ("disks", "pegs", "first_peg"):
        return text.lower() if name in ("order", "disk_numbers") else text
    if match := _WHOLE_NUMBER.fullmatch(text):
        return int(match[1])
    if name == "first_peg":
        raise InputError(f"{quoted(text)} is not the number of the first peg. Give 0 or 1, or rename the column.")
    raise InputError(f"{quoted(text)} is not a number of {name}. Give a whole number.")


_puzzle = functools.lru_cache(maxsize=1024)(Settings.puzzle)
