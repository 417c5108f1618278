"""The graph, queries and figures on three classic pegs."""

import sys
from collections.abc import Iterator

from benchmarks.harness import COMMAND, SAGE, Row, benchmark, measure, process_time

_PAIRS = """
puzzle = hg.Puzzle({disks})
random.seed(7)
pairs = [[puzzle.state(random.choices("ABC", k=puzzle.disks)) for _ in "ab"] for _ in range({count})]
"""
_PLAIN_RECURSION = """
def move(disks, source, target, spare):
    if disks:
        move(disks - 1, source, spare, target)
        print(f"Move disk {disks} from {source} to {target}")
        move(disks - 1, spare, target, source)
move(24, "A", "C", "B")
"""


@benchmark
def build_graph() -> Iterator[Row]:
    ours = measure("hg.build_graph(hg.Puzzle(12))", "hg.build_graph(hg.Puzzle(2))")
    sage = measure("graphs.HanoiTowerGraph(3, 12)", SAGE, repeat=2)
    peer = "SageMath, with labels and positions"
    yield Row("`build_graph`, 12 disks", ours.seconds, peer, sage.seconds, 3)
    yield Row("`build_graph`, 12 disks, peak memory", ours.peak_bytes, peer, sage.peak_bytes, 1.5, "B")


@benchmark
def edge_array() -> Iterator[Row]:
    ours = measure("hg.edge_array(hg.Puzzle(12))", "hg.edge_array")
    sage = measure("graphs.HanoiTowerGraph(3, 12, labels=False, positions=False)", SAGE, repeat=2)
    yield Row("`edge_array`, 12 disks", ours.seconds, "SageMath's bare graph", sage.seconds, 200)


@benchmark
def distance() -> Iterator[Row]:
    loop = "[hg.distance(puzzle, *pair) for pair in pairs]"
    ours = measure(loop, _PAIRS.format(disks=12, count=10_000)).seconds / 10_000
    built = _PAIRS.format(disks=12, count=40) + "import networkx as nx\ngraph = hg.build_graph(puzzle)"
    theirs = measure("[nx.shortest_path_length(graph, *pair) for pair in pairs]", built, repeat=1).seconds / 40
    yield Row("`distance`, 12 disks, a random pair", ours, "networkx on the built graph", theirs, 5000)
    ours = measure(loop, _PAIRS.format(disks=100_000, count=1)).seconds
    theirs = measure("nx.Graph(edges)", "import networkx as nx\nedges = hg.edge_array(hg.Puzzle(10)).tolist()").seconds
    yield Row("`distance`, 100,000 disks", ours, "networkx building 10 disks from a list of edges", theirs, 1)


@benchmark
def figure() -> Iterator[Row]:
    plot = "graphs.HanoiTowerGraph(3, 8).plot(vertex_labels=False, vertex_size=0).save('sage.png')"
    sage = measure(plot, SAGE, repeat=2).seconds
    for disks, target in (8, 10), (12, 1):
        ours = measure(f"hg.save_figure(hg.Puzzle({disks}), 'ours.png')").seconds
        yield Row(f"PNG of {disks} disks", ours, "SageMath's plot of 8 disks, bare lines", sage, target)


@benchmark
def any_size_figure() -> Iterator[Row]:
    ours, theirs = (
        process_time(COMMAND, "draw", "-n", n, "-o", "-", "--format", "png", repeat=6) for n in ("64", "10")
    )
    yield Row("`draw -n 64`, whole process", ours, "our own `draw -n 10`", theirs, 1)


@benchmark
def commands() -> Iterator[Row]:
    ours = process_time(COMMAND, "solve", "-n", "24")
    theirs = process_time(sys.executable, "-c", _PLAIN_RECURSION, repeat=1)
    yield Row("`solve -n 24` into a pipe", ours, "a recursive function that prints", theirs, 10)
    ours = process_time(COMMAND, "distance", "AAA", "CCC", repeat=10)
    theirs = process_time(sys.executable, "-c", "import networkx", repeat=10)
    yield Row("`hanoi-graph distance AAA CCC`, whole process", ours, "`import networkx`", theirs, 1)


@benchmark
def layers() -> Iterator[Row]:
    setup = "[hg.layer_sizes(hg.Puzzle(9), method=name) for name in (None, 'tiles')]"
    ours, tiles = (
        measure(f"hg.layer_sizes(hg.Puzzle(19), 'BCAACBABBCACBAABCCA', method={name!r})", setup)
        for name in (None, "tiles")
    )
    yield Row("`layer_sizes`, 3 pegs, 19 disks", ours.seconds, "our own tiles", tiles.seconds, 10)
