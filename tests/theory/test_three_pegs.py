import random
from collections import Counter
from itertools import combinations, islice, pairwise, permutations

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings

import hanoi_graph as hg
from hanoi_graph.theory import classic, three_pegs
from tests import oracle, strategies

# Every connected set of rules on three pegs is one of these with the pegs renamed.
KINDS = ["classic", "linear", "cyclic", "AB,BC,CA,BA", "AB,BA,BC,CB,CA"]


def all_rules():
    arcs = oracle.allowed(3, "classic")
    chosen = (subset for size in range(3, 7) for subset in combinations(arcs, size))
    return [
        ",".join(rules)
        for rules in chosen
        if len(nx.DiGraph(map(tuple, rules))) == 3 and nx.is_strongly_connected(nx.DiGraph(map(tuple, rules)))
    ]


@pytest.mark.parametrize(("rules", "disks"), [*((rules, 3) for rules in all_rules()), *((kind, 4) for kind in KINDS)])
def test_every_pair_of_a_small_puzzle(rules, disks):
    puzzle = hg.Puzzle(disks, rules=rules)
    for start in oracle.placements(disks, 3)[:: 1 if disks == 3 or rules == "classic" else 4]:
        distances, counts = oracle.search(start, 3, rules)
        for goal, distance in distances.items():
            assert hg.distance(puzzle, start, goal) == distance
            paths = [tuple(map(puzzle.label, path.states())) for path in hg.all_shortest_paths(puzzle, start, goal)]
            assert hg.count_shortest_paths(puzzle, start, goal) == len(paths) == len(set(paths)) == counts[goal]
            for path in paths:
                assert (path[0], path[-1], len(path)) == (start, goal, distance + 1)
                assert oracle.is_walk(path, 3, rules)


def test_distances_equal_search_on_the_built_graph():
    puzzle = hg.Puzzle(5)
    for start, row in nx.all_pairs_shortest_path_length(hg.build_graph(puzzle)):
        assert {goal: hg.distance(puzzle, start, goal) for goal in row} == row


@pytest.mark.parametrize(
    ("rules", "start", "goal", "length"), [("classic", "ACC", "CAA", 5), (KINDS[3], "BBB", "ABB", 10)]
)
def test_the_largest_disk_can_move_twice(rules, start, goal, length):
    disks = [move.disk for move in hg.shortest_path(hg.Puzzle(3, rules=rules), start, goal)]
    assert (len(disks), disks.count(3)) == (length, 2)


def test_the_two_forms_agree_on_large_puzzles():
    chance = random.Random(1)
    for disks in range(20, 300):
        puzzle = hg.Puzzle(disks)
        start, goal = (puzzle.unrank(chance.randrange(3**disks)) for _ in range(2))
        general = three_pegs.ShortestPaths(puzzle.arcs, start, goal)
        assert classic.shortest(start, goal) == (general.length, general.count)


@pytest.mark.parametrize("rules", KINDS)
def test_between_towers_the_direct_route_is_strictly_best(rules):
    arcs = hg.Puzzle(0, rules=rules).arcs
    rivals = [(a, b, c) for a, b, c in permutations(range(3)) if {(a, b), (a, c), (c, b)} <= set(arcs)]
    for smaller, costs in pairwise(islice(three_pegs.tower_costs(arcs), three_pegs.MAX_DIFFERING_DISKS)):
        assert all(costs[a][b] < 2 * smaller[a][b] + smaller[b][a] + 2 for a, b, _ in rivals)


@pytest.mark.parametrize(
    ("rules", "source", "target", "disks", "published"),
    [
        ("cyclic", "A", "B", 30, 9807567290367),  # OEIS A005665
        ("cyclic", "A", "C", 28, 1794909388799),  # OEIS A005666
        ("linear", "A", "C", 20, 3486784400),  # OEIS A024023
        ("AB,BC,CA,BA", "B", "A", 28, 151687926023),  # OEIS A026599
    ],
)
def test_published_distances(rules, source, target, disks, published):
    assert hg.distance(hg.Puzzle(disks, rules=rules), source * disks, target * disks) == published


def test_distance_of_100_000_disks():
    assert hg.distance(hg.Puzzle(100_000)) == 2**100_000 - 1
    assert hg.distance(hg.Puzzle(100_000), "A" + "C" * 99_999, "C" + "A" * 99_999) == 2**99_999 + 1


@pytest.mark.parametrize("rules", ["classic", "AB,BC,CA,BA"])
def test_a_path_of_10_000_disks(rules):
    puzzle, chance = hg.Puzzle(10_000, rules=rules), random.Random(2)
    start, goal = ("".join(chance.choices("ABC", k=10_000)) for _ in range(2))
    path = hg.shortest_path(puzzle, start, goal)
    k = chance.randrange(path.length)
    assert (puzzle.label(path.goal), path.length) == (goal, hg.distance(puzzle, start, goal))
    assert puzzle.apply(path.state_at(k), path[k]) == path.state_at(k + 1)
    assert hg.distance(puzzle, start, path.state_at(k)) == k


@settings(max_examples=60)
@given(strategies.tasks(pegs=[3], most_states=3**7))
def test_distances_to_all_states_equal_the_oracles(task):
    puzzle, start, _ = task
    distances = oracle.search(start, 3, puzzle.rules)[0]
    assert hg.distances_from(puzzle, start).by_rank.tolist() == [distances[label] for label in sorted(distances)]
    assert hg.layer_sizes(puzzle, start) == [size for _, size in sorted(Counter(distances.values()).items())]
    assert hg.eccentricity(puzzle, start) == max(distances.values())
    for depth in 0, 5, 40:
        assert hg.layer_sizes(puzzle, start, depth=depth) == hg.layer_sizes(puzzle, start)[: depth + 1]


@pytest.mark.parametrize("rules", KINDS)
def test_large_triangles_agree_with_a_search_and_with_the_recurrence(rules):
    puzzle, start = hg.Puzzle(12, rules=rules), "BACCABACBBCA"
    by_rank = hg.distances_from(puzzle, start).by_rank
    assert (by_rank == hg.distances(puzzle, start, puzzle.unranks(np.arange(3**12)))).all()
    assert hg.layer_sizes(puzzle, start) == hg.layer_sizes(puzzle, start, method="tiles")


@pytest.mark.parametrize("searches", [False, True])
def test_two_arrays_of_distances_add_up_without_wrapping(searches):
    puzzle = hg.Puzzle(15)
    start = hg.StateSet(puzzle, "A" * 15) if searches else "A" * 15
    by_rank = hg.distances_from(puzzle, start).by_rank
    assert (by_rank + by_rank).max() == 2 * (2**15 - 1)
