"""Time and peak memory of every command and public function, on a small input, a large one, and ten times that.

Run it as ``python -m benchmarks.survey [WORD ...]``; words choose the rows that hold them.
"""

import sys
from collections.abc import Iterator
from typing import NamedTuple

import hanoi_graph as hg
from benchmarks.harness import Cost, command_cost, figure, measure

_SETUP = """
from collections import deque
from hanoi_graph import Path, Puzzle
random.seed(2027)
def state(puzzle):
    return puzzle.state("".join(random.choices("ABCDEFGH"[: puzzle.pegs], k=puzzle.disks)))
def walk(puzzle, moves):
    here = 0
    for _ in range(moves):
        move = random.choice(puzzle.moves(here))
        here = puzzle.apply(here, move)
        yield move
"""
_PAIR = "start, goal = state(puzzle), state(puzzle)"
_PAIRS = "starts, goals = ([state(puzzle) for _ in range({size})] for _ in 'ab')"
_WALK = "path = Path(puzzle, 0, walk(puzzle, {size}))"


class Case(NamedTuple):
    """`{size}` stands for each of the `sizes` in turn."""

    work: str
    unit: str
    sizes: tuple[int, int, int]
    puzzle: str
    call: str
    setup: str = ""


def _cases() -> Iterator[Case]:
    three, four = "{size}", "{size}, pegs=4"
    cyclic = "{size}, rules='cyclic'"
    for name, sizes, puzzle, about in [
        ("distance", (7, 90_000, 900_000), three, ""),
        ("distance", (7, 1_900, 19_000), cyclic, ", cyclic"),
        ("distance", (7, 15, 17), four, ", 4 pegs"),
        ("distance", (5, 11, 12), "{size}, pegs=7", ", 7 pegs"),
        ("shortest_path", (7, 1_900, 19_000), three, ""),
        ("shortest_path", (7, 1_900, 19_000), cyclic, ", cyclic"),
        ("shortest_path", (7, 15, 17), four, ", 4 pegs"),
        ("shortest_path", (5, 11, 13), four + ", rules='cyclic'", ", 4 cyclic pegs"),
        ("count_shortest_paths", (7, 90_000, 900_000), three, ""),
        ("count_shortest_paths", (7, 15, 17), four, ", 4 pegs"),
        ("count_shortest_paths", (5, 10, 11), "{size}, pegs=7", ", 7 pegs"),
    ]:
        yield Case(f"`{name}`{about}", "disks", sizes, puzzle, f"{name}(puzzle, start, goal)", _PAIR)
    yield Case(
        "`count_shortest_paths`, towers on 8 pegs",
        "disks",
        (5, 9, 10),
        "{size}, pegs=8",
        "count_shortest_paths(puzzle)",
    )
    call = "deque(zip(range({size}), all_shortest_paths(puzzle)), 0)"
    yield Case("`all_shortest_paths`, 11 disks on 4 pegs", "paths", (10, 10_000, 100_000), "11, pegs=4", call)
    yield Case("`recursive_path`, every move", "disks", (7, 22, 25), three, "deque(recursive_path(puzzle), 0)")
    yield Case("`frame_stewart`, 5 pegs", "disks", (7, 90_000, 900_000), "0", "frame_stewart({size}, 5)")
    for puzzle, about, sizes in [
        ("19", "19 disks", (10, 200_000, 2_000_000)),
        ("64", "64 disks", (10, 30_000, 300_000)),
        ("15, rules='cyclic'", "15 disks, cyclic", (10, 10_000, 100_000)),
        ("7, pegs=4", "7 disks on 4 pegs", (10, 3_000, 30_000)),
        ("11, pegs=4", "11 disks on 4 pegs", (10, 1_000, 10_000)),
    ]:
        yield Case(f"`distances`, {about}", "pairs", sizes, puzzle, "distances(puzzle, starts, goals)", _PAIRS)
    for puzzle, about, distance, sizes in [
        ("19", "19 disks", None, (10, 30_000, 300_000)),
        ("19", "19 disks, at a distance", 300_000, (10, 3_000, 30_000)),
        ("900", "900 disks, at a distance", 10**200, (1, 30, 300)),
        ("9, pegs=4", "9 disks on 4 pegs, at a distance", 25, (10, 300, 3_000)),
    ]:
        call = f"sample_pairs(puzzle, {{size}}, distance={distance}, seed=5)"
        yield Case(f"`sample_pairs`, {about}", "pairs", sizes, puzzle, call)
    for puzzle, about, attempt, sizes in [
        ("19", "sentences", "'\\n'.join(map(str, path))", (10, 30_000, 300_000)),
        ("19", "`moves = [...]`", "f'moves = {{list(map(list, path))}}'", (10, 30_000, 300_000)),
        ("19", "labels", "'\\n'.join(map(puzzle.label, path.states()))", (10, 30_000, 300_000)),
        ("19", "a `Path`", "path", (10, 30_000, 300_000)),
        ("19, rules='cyclic'", "sentences, cyclic", "'\\n'.join(map(str, path))", (10, 30_000, 300_000)),
        ("13, pegs=4", "sentences, 4 pegs", "'\\n'.join(map(str, path))", (10, 300, 3_000)),
    ]:
        setup = f"{_WALK}\nattempt = {attempt}"
        yield Case(f"`check`, a random walk as {about}", "moves", sizes, puzzle, "check(puzzle, attempt)", setup)
    for work, sizes, puzzle, call in [
        ("`build_graph`", (4, 11, 13), three, "build_graph(puzzle)"),
        ("`edge_array`", (4, 13, 15), three, "edge_array(puzzle)"),
        ("`layout`", (4, 11, 13), three, "layout(puzzle)"),
        *(
            (f"`write_graph`, `.{name}`", (4, 11, 13), three, f"write_graph(puzzle, 'g.{name}')")
            for name in ("graphml", "gexf", "json")
        ),
        *(
            (f"`write_graph`, `.{name}`", (4, 13, 15), three, f"write_graph(puzzle, 'g.{name}')")
            for name in ("csv", "npz")
        ),
        ("`draw`", (4, 7, 9), three, "draw(puzzle).figure.canvas.draw()"),
        ("`to_graphviz`", (4, 9, 11), three, "to_graphviz(puzzle).source"),
        *(
            (f"`save_figure`, `.{name}`", (4, 7, 9), three, f"save_figure(puzzle, 'f.{name}')")
            for name in ("png", "svg", "pdf")
        ),
        ("`save_figure`, `.tex`", (3, 5, 7), three, "save_figure(puzzle, 'f.tex')"),
        ("`save_figure`, `.png`, 4 pegs", (3, 6, 8), four, "save_figure(puzzle, 'f.png')"),
        ("`save_figure`, `.png`, 6 pegs", (2, 4, 5), "{size}, pegs=6", "save_figure(puzzle, 'f.png')"),
        ("`save_animation`", (2, 6, 9), three, "save_animation(puzzle, 'a.gif')"),
        ("`save_explorer`", (4, 9, 11), three, "save_explorer(puzzle, 'e.html')"),
        ("`save_explorer`, 5 pegs", (2, 4, 6), "{size}, pegs=5", "save_explorer(puzzle, 'e.html')"),
        ("`layer_sizes`", (7, 17, 19), three, "layer_sizes(puzzle, state(puzzle))"),
        ("`layer_sizes`, 4 pegs", (7, 15, 17), four, "layer_sizes(puzzle, state(puzzle))"),
        ("`distances_from`", (7, 15, 17), three, "distances_from(puzzle, state(puzzle))"),
        ("`distances_from`, 4 pegs", (7, 13, 15), four, "distances_from(puzzle, state(puzzle))"),
        (
            "`distances_to` a set, 4 pegs",
            (7, 12, 14),
            four,
            "distances_to(puzzle, hg.StateSet(puzzle, '[BC]' * {size}))",
        ),
        (
            "`distance` to a set",
            (7, 90, 900),
            three,
            "distance(puzzle, state(puzzle), hg.StateSet(puzzle, '[BC]' * {size}))",
        ),
        ("`layer`, the farthest, 4 pegs", (7, 15, 17), four, "layer(puzzle, -1)"),
        ("`best_moves`, 4 pegs", (7, 15, 17), four, "best_moves(puzzle, state(puzzle))"),
        ("`shortest_path_graph`, 4 pegs", (5, 11, 14), four, "shortest_path_graph(puzzle)"),
        ("`transitions`", (4, 13, 15), three, "transitions(puzzle)"),
        ("`save_pegs`, one state", (3, 20, 200), three, "save_pegs(puzzle, 'p.png', state(puzzle))"),
        ("`eccentricity`", (7, 90_000, 900_000), three, "eccentricity(puzzle)"),
        ("`diameter`, `peripheral_state`, 4 pegs", (5, 10, 12), four, "diameter(puzzle), peripheral_state(puzzle)"),
        ("`radius`, `central_state`, 4 pegs", (5, 10, 12), four, "radius(puzzle), central_state(puzzle)"),
        ("`diameter`, linear", (5, 9, 11), "{size}, rules='linear'", "diameter(puzzle)"),
        ("`diameter`, cyclic", (5, 9, 11), cyclic, "diameter(puzzle)"),
        ("`distance_histogram`", (7, 20, 23), three, "distance_histogram(puzzle)"),
        ("`distance_histogram`, 4 pegs", (5, 8, 9), four, "distance_histogram(puzzle)"),
        ("`wiener_index`", (7, 90_000, 900_000), three, "wiener_index(puzzle)"),
        ("`mean_distance`", (7, 30_000, 300_000), three, "mean_distance(puzzle)"),
        ("`count_spanning_trees`", (4, 11, 13), three, "count_spanning_trees(puzzle)"),
        ("`count_spanning_trees`, 4 pegs", (2, 4, 5), four, "count_spanning_trees(puzzle)"),
        ("`laplacian_spectrum`", (4, 19, 22), three, "laplacian_spectrum(puzzle)"),
        ("`laplacian_spectrum`, 4 pegs", (2, 4, 5), four, "laplacian_spectrum(puzzle)"),
    ]:
        yield Case(work, "disks", sizes, puzzle, call)
    call = "build_graph(puzzle, around=0, radius={size})"
    yield Case("`build_graph(around=)`, 30 disks on 4 pegs", "moves", (3, 17, 23), "30, pegs=4", call)


_COMMANDS = [
    ("distance {size}", "disks", (7, 90_000, 900_000)),
    ("distance {size} -p 5", "disks", (5, 14, 16)),
    ("solve {size}", "disks", (7, 22, 25)),
    ("solve {size} --json", "disks", (7, 21, 24)),
    ("solve {size} --show", "disks", (4, 13, 16)),
    ("verify {size}", "disks", (7, 18, 20)),
    ("sample 19 --count {size} --seed 5", "rows", (10, 10_000, 100_000)),
    ("sample 7 -p 4 --count {size} --seed 5", "rows", (10, 300, 3_000)),
    ("sample {size} --count 1 --seed 5", "disks", (7, 90_000, 900_000)),
    ("distance --pairs pairs.csv", "rows", (10, 100_000, 1_000_000)),
    ("distance --pairs stacks.csv", "rows", (10, 10_000, 100_000)),
    ("check moves.txt -n {size}", "disks", (7, 90_000, 900_000)),
    ("check answers.csv --column answer", "rows", (10, 1_000, 10_000)),
    ("layers {size} -p 4", "disks", (7, 15, 17)),
    ("stats 1..{size}", "rows", (8, 900, 9_000)),
    ("stats 1..{size} -p 4", "rows", (3, 7, 9)),
    ("layers {size} -p 4 --list last", "disks", (7, 15, 17)),
    ("pegs --solve {size}", "disks", (2, 4, 7)),
    ("export {size} -o g.csv", "disks", (4, 13, 15)),
    ("draw {size}", "disks", (4, 90_000, 900_000)),
    ("animate {size}", "disks", (2, 6, 9)),
    ("explore {size}", "disks", (4, 9, 11)),
]
_FILES = """
import csv
def table(name, header, row):
    with open(name, "w", newline="") as file:
        csv.writer(file).writerows([header, *(row() for _ in range({size}))])
puzzle, small = Puzzle(19), Puzzle(7)
def answer():
    steps = (f"{{number}}. {{move}}" for number, move in enumerate(walk(small, 100), 1))
    return 7, "\\n".join(["Here are the moves:", *steps, "That solves it."])
if "pairs.csv" in {words!r}:
    table("pairs.csv", ["start", "goal"], lambda: ["".join(random.choices("ABC", k=19)) for _ in "ab"])
if "stacks.csv" in {words!r}:
    table("stacks.csv", ["start", "goal"], lambda: [json.dumps(puzzle.stacks(state(puzzle))) for _ in "ab"])
if "answers.csv" in {words!r}:
    table("answers.csv", ["disks", "answer"], answer)
open("moves.txt", "w").write("\\n".join(map(str, walk(small, 100))))
"""


def _function_cost(case: Case, size: int) -> Cost:
    """The first call at this size. One at a tiny size comes before it, for the imports."""

    def prepared(size: int) -> str:
        return f"puzzle = Puzzle({case.puzzle})\n{case.setup}\n".format(size=size)

    tiny = case.sizes[0] - 1
    names = ", ".join(name for name in hg.__all__ if f"{name}(" in case.call)
    warm_up = f"from hanoi_graph import {names}\n" + prepared(tiny) + case.call.format(size=tiny) + "\n"
    return measure(case.call.format(size=size), _SETUP + warm_up + prepared(size), repeat=1)


def _row(work: str, unit: str, sizes: tuple[int, ...], costs: Iterator[Cost]) -> str:
    cells = (f"{figure(seconds, 's')}, {figure(peak, 'B')}" for seconds, peak in costs)
    return f"| {work} | {' / '.join(f'{size:,}' for size in sizes)} {unit} | {' | '.join(cells)} |"


def main(words: list[str]) -> None:
    def is_wanted(work: str) -> bool:
        return not words or any(word in work for word in words)

    print("| Work | Sizes | Small | Large | Ten times that |\n|---|---|--:|--:|--:|")
    for case in filter(lambda case: is_wanted(case.work), _cases()):
        print(_row(*case[:3], (_function_cost(case, size) for size in case.sizes)), flush=True)
    for command, unit, sizes in _COMMANDS:
        if is_wanted(work := f"`hanoi-graph {command.format(size='N')}`"):
            costs = (
                command_cost(command.format(size=size).split(), _SETUP + _FILES.format(size=size, words=command))
                for size in sizes
            )
            print(_row(work, unit, sizes, costs), flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
