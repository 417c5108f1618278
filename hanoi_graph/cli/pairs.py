"""``distance --pairs``."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count
from operator import itemgetter
from typing import Any

import numpy as np

from hanoi_graph.cli.rows import RowTasks, at_line
from hanoi_graph.model.puzzle import Puzzle
from hanoi_graph.queries.pairs import pair_distances
from hanoi_graph.queries.paths import count_shortest_paths
from hanoi_graph.support.memory import Memory
from hanoi_graph.support.progress import Progress
from hanoi_graph.support.state_arrays import Exact, exact_array, read_labels

_LEAST_ROWS_READ_TOGETHER = 16

_Batch = tuple[Exact, Exact, Exact]
"""The places of some rows in the table, their starts and their goals."""


def answered_rows(tasks: RowTasks, count_paths: bool, memory: Memory) -> Iterator[list[Any]]:
    """Each row with its distance, and its number of shortest paths if asked. All rows are read before any search."""
    rows = tasks.table.rows
    batches: dict[Puzzle, list[_Batch]] = defaultdict(list)
    for places in _alike_rows(tasks):
        for puzzle, batch in _read(tasks, places):
            batches[puzzle].append(batch)
    answers = np.empty((1 + count_paths, len(rows)), object)
    for puzzle, parts in batches.items():
        every, starts, goals = map(np.concatenate, zip(*parts, strict=True))
        lines = np.array(itemgetter(*every.tolist())(tasks.table.lines), ndmin=1)
        answers[:, every] = _answers(puzzle, starts, goals, lines, count_paths, memory)
    for column in answers.tolist():
        for row, answer in zip(rows, column, strict=True):
            row.append(answer)
    yield from rows


def _alike_rows(tasks: RowTasks) -> Iterable[list[int]]:
    """Rows with equal settings and equally long states, which pose the same puzzle if the states are labels."""
    rows = tasks.table.rows
    settings = [map(str, map(itemgetter(place), rows)) for place in tasks.setting_places.values()]
    lengths = [map(len, map(str, map(itemgetter(place), rows))) for place in tasks.end_places]
    groups: dict[tuple[Any, ...], list[int]] = defaultdict(list)
    for place, key in zip(count(), zip(*settings, *lengths, strict=True)):
        groups[key].append(place)
    return groups.values()


def _read(tasks: RowTasks, places: list[int]) -> Iterator[tuple[Puzzle, _Batch]]:
    if len(places) >= _LEAST_ROWS_READ_TOGETHER:
        puzzle, rows = tasks[places[0]].puzzle, itemgetter(*places)(tasks.table.rows)
        starts, goals = (read_labels(puzzle, list(map(itemgetter(end), rows))) for end in tasks.end_places)
        if starts is not None and goals is not None:
            yield puzzle, (np.array(places), starts, goals)
            return
    found: dict[Puzzle, list[tuple[int, int, int]]] = defaultdict(list)
    for place in places:
        task = tasks[place]
        found[task.puzzle].append((place, task.start, task.goal))
    for puzzle, triples in found.items():
        every, starts, goals = map(exact_array, zip(*triples, strict=True))
        yield puzzle, (every, starts, goals)


def _answers(
    puzzle: Puzzle, starts: Exact, goals: Exact, lines: Exact, count_paths: bool, memory: Memory
) -> list[Exact]:
    distances = pair_distances(puzzle, starts, goals, memory, lambda place: at_line(lines[place]))
    if not count_paths:
        return [distances]
    counts = []
    with Progress(len(lines), "pairs") as bar:
        for line, start, goal in zip(lines, starts.tolist(), goals.tolist(), strict=True):
            with at_line(line):
                counts.append(count_shortest_paths(puzzle, start, goal, memory=memory))
            bar.add()
    return [distances, exact_array(counts)]
