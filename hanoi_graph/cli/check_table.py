"""``check --column``: a verdict for each row of a table, or for each run of rows."""

from collections.abc import Iterator
from dataclasses import fields, replace
from itertools import groupby
from typing import Any

import hanoi_graph as hg
from hanoi_graph.cli.options import Setup, Task
from hanoi_graph.cli.rows import RowTasks, at_line, cell_text, open_table, with_zeros, write_extended
from hanoi_graph.model.errors import for_command_line, quoted
from hanoi_graph.reading.tables import Table
from hanoi_graph.support.progress import Progress


def _printed_fields() -> list[str]:
    return [field.name for field in fields(hg.Verdict) if field.name != "states"]


def graded(task: Task, attempt: Any, memory: int | None) -> dict[str, Any]:
    """The verdict, as the command prints it."""
    verdict = hg.check(task.puzzle, attempt, task.start, task.goal, memory=memory)
    return (
        {name: getattr(verdict, name) for name in _printed_fields()}
        | task.record()
        | {"reason": for_command_line(verdict.reason)}
    )


def check_table(
    setup: Setup,
    file: str,
    column: str,
    ends: tuple[str | None, str | None],
    output: str | None,
    memory: int | None,
    as_json: bool,
    *,
    group_by: str | None,
    start_column: str | None,
    goal_column: str | None,
    pad_zeros: bool,
) -> None:
    """Write the table with the verdict's columns. `ends` are the states for rows that give none."""
    keys = [name.strip() for name in (group_by or "").split(",") if name.strip()]
    required = [column, *keys, *filter(None, [start_column, goal_column])]
    table = open_table(file, required, "--column, --group-by, --start-column or --goal-column")
    tasks = RowTasks(
        table, setup, start_column or "start", goal_column or "goal", pad_zeros=pad_zeros, start=ends[0], goal=ends[1]
    )
    attempt_place = table.find(column) or 0
    groups = _groups(table, keys) if keys else [[index] for index in range(len(table.rows))]
    posed = [_task_of_group(tasks, group) for group in groups]  # a bad row is refused before any grading
    kept = [
        place
        for place in range(len(table.columns))
        if not keys or (place != attempt_place and all(_is_constant(table, group, place) for group in groups))
    ]
    ends_in_table = {name for name in ("start", "goal") if table.find(name) in {*tasks.end_places} - {None}}
    added = [name for name in _printed_fields() if name not in ends_in_table]

    def rows() -> Iterator[list[Any]]:
        with Progress(len(groups), "attempts") as bar:
            for group, task in zip(groups, posed, strict=True):
                cells = [table.rows[index][attempt_place] for index in group]
                with at_line(table.lines[group[0]]):
                    attempt = _log(cells, task, pad_zeros) if keys else _answer(cells[0])
                    record = graded(task, attempt, memory)
                yield [*(table.rows[group[0]][place] for place in kept), *(record[name] for name in added)]
                bar.add()

    write_extended(
        replace(table, columns=[table.columns[place] for place in kept]), added, rows(), output, as_json=as_json
    )


def _groups(table: Table, keys: list[str]) -> list[list[int]]:
    places = [table.find(key) or 0 for key in keys]
    runs = groupby(range(len(table.rows)), lambda index: [str(table.rows[index][place]).strip() for place in places])
    return [list(run) for _, run in runs]


def _is_constant(table: Table, group: list[int], place: int) -> bool:
    """Whether the rows agree in a column. A log may fill a cell in only on its first row."""
    first = table.rows[group[0]][place]
    return all(table.rows[index][place] in (first, "", None) for index in group)


def _task_of_group(tasks: RowTasks, group: list[int]) -> Task:
    table = tasks.table
    for place in (*tasks.end_places, *tasks.setting_places.values()):
        if place is not None and not _is_constant(table, group, place):
            raise hg.InputError(
                f"Line {table.lines[group[0]]}: {quoted(table.columns[place])} changes within the attempt that "
                "begins here. Add that column to --group-by."
            )
    return tasks[group[0]]


def _answer(cell: Any) -> Any:
    """A JSON list of moves or states is the attempt itself. Anything else is its text."""
    is_list = isinstance(cell, list) and not any(isinstance(item, int) for item in cell)
    return cell if is_list or isinstance(cell, str) else cell_text(cell)


def _log(cells: list[Any], task: Task, pad_zeros: bool) -> list[Any]:
    return [
        cell if isinstance(cell, list) else with_zeros(cell_text(cell), task.puzzle, pad_zeros=pad_zeros)
        for cell in cells
    ]
