from collections import Counter
from itertools import islice

import pytest
from hypothesis import given, settings

import hanoi_graph as hg
from hanoi_graph.queries.method import choose
from hanoi_graph.search.tiles import lookups, tiling
from tests import oracle, strategies


def check_task(puzzle, start, goal):
    distances, counts = oracle.search(start, puzzle.pegs, puzzle.rules)
    assert hg.layer_sizes(puzzle, start) == [size for _, size in sorted(Counter(distances.values()).items())]
    assert hg.distances_from(puzzle, start).by_rank.tolist() == [distances[label] for label in sorted(distances)]
    assert hg.distance(puzzle, start, goal) == distances[goal]
    assert hg.count_shortest_paths(puzzle, start, goal) == counts[goal]
    paths = list(islice(hg.all_shortest_paths(puzzle, start, goal), 30))
    assert len(set(paths)) == min(counts[goal], 30)
    for path in [*paths, hg.shortest_path(puzzle, start, goal)]:
        labels = [puzzle.label(state) for state in path.states()]
        assert (labels[0], labels[-1], len(labels)) == (start, goal, distances[goal] + 1)
        assert oracle.is_walk(labels, puzzle.pegs, puzzle.rules)


@settings(max_examples=25)
@given(strategies.tasks(most_states=17_000))
def test_random_tasks(engine, task):
    check_task(*task)


@pytest.fixture(scope="class")
def _tiny_blocks():
    """The smallest tiles and blocks, so that puzzles which the oracle can search have many blocks."""
    with pytest.MonkeyPatch.context() as patch:
        for pegs in range(3, 9):
            patch.setitem(tiling._SHAPES, pegs, (tiling.Layout(pegs, 0, 1 if pegs > 4 else 2, 1), 2))
        lookups.lookups.cache_clear()
        lookups.symmetry.cache_clear()
        yield
    lookups.lookups.cache_clear()
    lookups.symmetry.cache_clear()


@pytest.mark.parametrize("engine", ["tiles"], indirect=True)
@pytest.mark.usefixtures("_tiny_blocks", "engine")
class TestManyBlocks:
    @settings(max_examples=40)
    @given(strategies.tasks(most_states=8000))
    def test_random_tasks(self, task):
        check_task(*task)

    @pytest.mark.parametrize(
        ("pegs", "rules", "start", "goal"),
        [
            (4, "classic", "AAAAAAA", "DDDDDDD"),
            (4, "classic", "BCBBCCB", "CCBCBBC"),
            (4, "star", "AAAAAAA", "BABAABB"),
            (5, "classic", "CCCCCC", "AAAAAA"),
            (5, "AB,BA,BC,BD,BE,CA,DA,EA", "AAAAAA", "BBBBBB"),
            (6, "classic", "AAAAA", "FFFFF"),
            (7, "star", "BBBBB", "AAAAA"),
            (8, "classic", "AAAA", "HHHH"),
        ],
    )
    def test_symmetric_tasks(self, pegs, rules, start, goal):
        check_task(hg.Puzzle(len(start), pegs=pegs, rules=rules), start, goal)


@pytest.mark.parametrize("pegs", [3, 4, 8])
@pytest.mark.parametrize("disks", [0, 1, 2])
def test_puzzles_smaller_than_a_tile(engine, pegs, disks):
    check_task(hg.Puzzle(disks, pegs=pegs), "B" * disks, "C" * disks)


@settings(max_examples=12)
@given(strategies.tasks(pegs=[3], most_states=3**12))
def test_search_agrees_with_the_three_peg_recurrence(task):
    puzzle, start, goal = task
    assert hg.distances_from(puzzle, hg.StateSet(puzzle, start))[goal] == hg.distance(*task)
    assert choose(puzzle).searched_distance(*puzzle.endpoints(start, goal)) == hg.distance(*task)
