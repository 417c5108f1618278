"""Many pairs at once, from arrays and from a file."""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.harness import COMMAND, Row, benchmark, measure, process_time

_PAIRS = """
import numpy as np
puzzle = hg.Puzzle({disks}, pegs={pegs})
generator = np.random.default_rng(7)
starts, goals = sum(generator.integers(puzzle.pegs, size=(2, {count})) << 2 * disk for disk in range(puzzle.disks))
if {shared}:
    goals[:] = goals[0]
pairs = list(zip(starts.tolist(), goals.tolist()))
hg.distances(puzzle, starts[:100], goals[:100]), hg.distance(puzzle, *pairs[0])
"""
_COPY = """
import csv, sys
with open(sys.argv[1], newline="") as source, open(sys.argv[2], "w", newline="") as target:
    csv.writer(target).writerows(csv.reader(source))
"""


def _beside_a_loop(work: str, target: float, **task: int) -> Row:
    setup = _PAIRS.format(**task)
    ours = measure("hg.distances(puzzle, starts, goals)", setup)
    loop = measure("[hg.distance(puzzle, start, goal) for start, goal in pairs]", setup)
    return Row(f"`distances`, {work}", ours.seconds, "a loop over `distance`", loop.seconds, target)


@benchmark
def arrays() -> Iterator[Row]:
    yield _beside_a_loop("a million pairs of 30 disks", 50, disks=30, pegs=3, count=10**6, shared=False)
    work = "10,000 pairs of 10 disks on 4 pegs"
    yield _beside_a_loop(f"{work}, one goal", 10, disks=10, pegs=4, count=10**4, shared=True)
    yield _beside_a_loop(f"{work}, no end shared", 3, disks=10, pegs=4, count=10**4, shared=False)


@benchmark
def file() -> Iterator[Row]:
    letters = np.random.default_rng(7).integers(ord("A"), ord("D"), (10**6, 42), np.uint8)
    letters[:, 20], letters[:, 41] = ord(","), ord("\n")
    with tempfile.TemporaryDirectory() as folder:
        source, target = f"{folder}/pairs.csv", f"{folder}/out.csv"
        Path(source).write_bytes(b"start,goal\n" + letters.tobytes())
        ours = process_time(COMMAND, "distance", "--pairs", source, "-o", target)
        copy = process_time(sys.executable, "-c", _COPY, source, target)
    yield Row("`distance --pairs`, a million rows of 20 disks", ours, "copying the file with `csv`", copy, 1 / 4)
