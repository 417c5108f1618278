"""A verdict for each row of a table, or for each group of rows."""

import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from hanoi_graph.grading.verdict import PRINTED_FIELDS, Verdict, check, printed
from hanoi_graph.model.errors import InputError, counted, option, quoted
from hanoi_graph.model.path import Path
from hanoi_graph.model.puzzle import Puzzle, StateLike
from hanoi_graph.model.task import Settings, Task
from hanoi_graph.support.memory import Memory
from hanoi_graph.support.progress import Progress
from hanoi_graph.tables.groups import gather, is_constant
from hanoi_graph.tables.moves import MOVE_COLUMNS, move_rows
from hanoi_graph.tables.reading import TableLike, open_table
from hanoi_graph.tables.rows import RowTasks, read_settings, with_zeros
from hanoi_graph.tables.table import Table, cell_text
from hanoi_graph.tables.writing import Extended


def check_table(table: TableLike, column: str = "answer", **options: Any) -> list[dict[str, Any]]:
    """Each row of a table with the verdict on the attempt in its `column`. A blank or NaN one is ``unreadable``.

    `table` is a file, a list of dicts or a pandas DataFrame. A row's task comes from its columns ``disks``, ``pegs``,
    ``start``, ``goal`` and so on, or else from the options of those names. With ``group_by=["who"]``, the rows that
    agree in those columns are one attempt. `each_move` gives a row for each move. The other options are
    `start_column`, `goal_column`, `rows`, `pad_zeros`, and those of `check` and of `Puzzle`.

    >>> [row["status"] for row in check_table([{"answer": "A->C"}, {"answer": "A->B"}], disks=1)]
    ['optimal', 'unfinished']
    """
    return with_verdicts(table, column, **options).dicts()


def with_verdicts(
    table: TableLike,
    column: str,
    *,
    start: StateLike | None = None,
    goal: StateLike | None = None,
    group_by: str | Sequence[str] | None = None,
    start_column: str | None = None,
    goal_column: str | None = None,
    rows: str | None = None,
    each_move: bool = False,
    move_format: str | None = None,
    answer: str | None = None,
    pad_zeros: bool = False,
    memory: Memory = None,
    **settings: Any,
) -> Extended:
    """`check_table`, to be written as it is worked out."""
    grade = partial(check, memory=memory, move_format=move_format, answer=answer)
    grade(Puzzle(1), "A->C")  # a bad option is no row's fault
    keys = [*filter(None, map(str.strip, group_by.split(",")))] if isinstance(group_by, str) else [*(group_by or ())]
    ends = {name: role for name, role in [(start_column, "start_column"), (goal_column, "goal_column")] if name}
    table = open_table(table, {column: "column"} | dict.fromkeys(keys, "group_by") | ends, rows)
    tasks = RowTasks(
        table,
        read_settings(settings),
        start_column or "start",
        goal_column or "goal",
        pad_zeros=pad_zeros,
        start=start,
        goal=goal,
    )
    attempt_place, key_places = table.find(column) or 0, {table.find(key) or 0 for key in keys}
    start_place, goal_place = tasks.end_places
    if attempt_place == goal_place or (attempt_place == start_place and not (keys and start_column)):
        raise InputError(
            f"{quoted(column)} holds the attempts, so it cannot set their task. Name or rename another column.\n"
            f"To start a log's attempts at their first rows, pass {option('start_column', column)} and --group-by."
        )
    groups = gather(table, key_places) if keys else [[index] for index in range(len(table.rows))]
    posed = [_task_of_group(tasks, group, attempt_place) for group in groups]  # a bad row is refused before any grading
    kept = _kept(table, groups, attempt_place, key_places) if keys or each_move else range(table.width)
    ends_in_table = {name for name in ("start", "goal") if table.find(name) in {*tasks.end_places} & {*kept}}
    added = MOVE_COLUMNS if each_move else [name for name in PRINTED_FIELDS if name not in ends_in_table]

    def graded() -> Iterator[list[Any]]:
        with Progress(len(groups), "attempts") as bar:
            for group, task in zip(groups, posed, strict=True):
                cells = [table.rows[index][attempt_place] for index in group]
                with table.at(group[0]):
                    attempt = _log(cells, task, pad_zeros) if keys else _answer(cells[0])
                    verdict = grade(task.puzzle, attempt, task.start, task.goal)
                own = [table.rows[group[0]][place] for place in kept]
                if each_move:
                    yield from (own + row for row in move_rows(task.puzzle, verdict))
                else:
                    yield [*own, *map(printed(verdict, task).get, added)]
                bar.add()

    return Extended(replace(table, columns=[table.columns[place] for place in kept]), added, graded())


def read_verdicts(
    table: TableLike, column: str, settings: Settings, task: Task | None, *, pad_zeros: bool, memory: Memory
) -> list[Verdict]:
    """The verdict on each row that poses the `task`. With None, the rows must all pose the same one."""
    table = open_table(table, {column: "column"})
    if task:
        settings = replace(settings, disks=task.puzzle.disks, source=None, target=None)
    tasks = RowTasks(table, settings, pad_zeros=pad_zeros, start=task and task.start, goal=task and task.goal)
    posed = [tasks[index] for index in range(len(table.rows))]
    problems = [
        (one.puzzle.disks, one.puzzle.pegs, {*one.puzzle.arcs}, *one[1:]) for one in [*posed, *filter(None, [task])]
    ]
    chosen = [index for index in range(len(posed)) if problems[index] == problems[-1]]
    if not chosen:
        raise InputError("No row of the table poses this task. Leave the task out to take the table's own.")
    if not task and len(chosen) < len(posed):
        raise InputError("The rows pose different tasks, and a figure shows one. Give its disks, or its two states.")
    if others := len(posed) - len(chosen):
        warnings.warn(f"Left out, as posing another task: {counted(others, 'row')}.", stacklevel=2)
    verdicts = []
    for index in chosen:
        with table.at(index):
            attempt, own = _answer(table.rows[index][table.find(column) or 0]), posed[index]
            verdicts.append(check(own.puzzle, attempt, own.start, own.goal, memory=memory))
    return verdicts


def _kept(table: Table, groups: list[list[int]], attempt_place: int, key_places: set[int]) -> Sequence[int]:
    """The columns that describe a whole attempt, and do not hold it."""
    places = ({*range(table.width)} - {attempt_place, table.parents.get(attempt_place)}) | key_places
    return [place for place in sorted(places) if all(is_constant(table, group, place) for group in groups)]


def _task_of_group(tasks: RowTasks, group: list[int], attempt_place: int) -> Task:
    table = tasks.table
    for place in (*tasks.end_places, *tasks.setting_places.values()):
        if place is not None and place != attempt_place and not is_constant(table, group, place):
            with table.at(group[0]):
                raise InputError(
                    f"{quoted(table.columns[place])} changes within the attempt that begins here. "
                    "Add that column to --group-by (group_by= in Python)."
                )
    return tasks[group[0]]


def _answer(cell: Any) -> Any:
    """A list of moves or states, or a dict with ``moves``, is the attempt itself. Anything else is its text."""
    is_list = isinstance(cell, list | tuple) and not any(isinstance(item, int) for item in cell)
    is_record = isinstance(cell, Mapping) and "moves" in cell
    return cell if is_list or is_record or isinstance(cell, str | Path) else cell_text(cell)


def _log(cells: list[Any], task: Task, pad_zeros: bool) -> list[Any]:
    return [
        cell if isinstance(cell, list | tuple) else with_zeros(cell_text(cell), task.puzzle, pad_zeros=pad_zeros)
        for cell in cells
    ]
