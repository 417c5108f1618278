import random
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import hanoi_graph as hg
from hanoi_graph.model.notation import ORDERS
from hanoi_graph.queries.method import Method
from hanoi_graph.queries.method.engines import Engines
from hanoi_graph.support.state_arrays import read_plain
from tests import oracle, strategies


@pytest.mark.parametrize(
    ("disks", "pegs", "rules"),
    [(0, 3, "classic"), (1, 3, "classic"), (5, 3, "classic"), (2, 3, "cyclic"), (5, 3, "cyclic"), (3, 4, "cyclic")],
)
def test_all_pairs_agree_with_the_oracle(disks, pegs, rules):
    labels = oracle.placements(disks, pegs)
    rows = [(start, *found) for start in labels for found in oracle.search(start, pegs, rules)[0].items()]
    starts, goals, expected = zip(*rows, strict=True)
    assert hg.distances(hg.Puzzle(disks, pegs=pegs, rules=rules), starts, goals).tolist() == list(expected)


@given(st.data(), st.sampled_from([2, 7, 8, 13, 30, 31, 32, 64, 70]), st.sampled_from(ORDERS))
def test_labels_digits_and_arrays_agree_with_single_pairs(data, disks, order):
    puzzle, label = hg.Puzzle(disks, order=order, first_peg=1), st.text("ABC", min_size=disks, max_size=disks)
    starts, goals = zip(*data.draw(st.lists(st.tuples(label, label), min_size=1, max_size=5)), strict=True)
    expected = [hg.distance(puzzle, *pair) for pair in zip(starts, goals, strict=True)]
    digits = [goal.translate(str.maketrans("ABC", "123")) for goal in goals]
    states = np.array([puzzle.state(start) for start in starts], np.uint64 if disks <= 32 else object)
    assert hg.distances(puzzle, starts, goals).tolist() == expected
    assert hg.distances(puzzle, states, digits).tolist() == expected


@given(st.data(), strategies.tasks(pegs=[3], most_states=3), st.sampled_from([1, 6, 31, 32, 45]))
def test_three_pegs_under_any_rules_agree_with_single_pairs(data, task, disks):
    puzzle, label = hg.Puzzle(disks, rules=task[0].rules), st.text("ABC", min_size=disks, max_size=disks)
    starts, goals = zip(*data.draw(st.lists(st.tuples(label, label), min_size=1, max_size=5)), strict=True)
    expected = [hg.distance(puzzle, *pair) for pair in zip(starts, goals, strict=True)]
    assert hg.distances(puzzle, starts, goals).tolist() == expected


@pytest.mark.parametrize(("disks", "pegs", "rules"), [(6, 4, "classic"), (6, 4, "cyclic"), (4, 6, "star")])
def test_a_batch_of_searches_agrees_with_the_oracle(engine, monkeypatch, disks, pegs, rules):
    monkeypatch.setattr(Method, "distance", None)
    chance, labels, large = random.Random(1), oracle.placements(disks - 1, pegs), "CB" * 20
    starts, goals = ([first + label for label in chance.sample(labels, 12)] for first in "AD")
    puzzle = hg.Puzzle(40 + disks, pegs=pegs, rules=rules)
    found = hg.distances(puzzle, *([large + label for label in ends] for ends in (starts, goals)))
    assert found.tolist() == [
        oracle.search(start, pegs, rules)[0][goal] for start, goal in zip(starts, goals, strict=True)
    ]


def test_a_batch_on_several_threads_agrees_with_single_pairs():
    puzzle, chance = hg.Puzzle(12, pegs=4), random.Random(1)
    starts, goals = (chance.sample(range(puzzle.state_count), 200) for _ in "ab")
    expected = [hg.distance(puzzle, *pair) for pair in zip(starts, goals, strict=True)]
    assert hg.distances(puzzle, starts, goals).tolist() == expected


def test_is_exact_past_int64():
    assert hg.distances(hg.Puzzle(63)).dtype == np.int64
    assert hg.distances(hg.Puzzle(64), ["A" * 64, "C" * 64]).tolist() == [2**64 - 1, 0]


def test_a_shared_goal_takes_one_search_against_one_way_rules(monkeypatch):
    monkeypatch.setattr(Method, "distance", None)
    monkeypatch.setattr(Method, "_in_batches", lambda *_: ())
    large, labels = "B" * 40, [label for label in oracle.placements(3, 4) if label != "CAD"]
    found = hg.distances(hg.Puzzle(43, pegs=4, rules="cyclic"), [large + label for label in labels], large + "CAD")
    assert found.tolist() == [oracle.search(label, 4, "cyclic")[0]["CAD"] for label in labels]


def test_searches_pair_by_pair_where_the_whole_graph_is_past_the_budget():
    puzzle = hg.Puzzle(11, pegs=4)
    starts = random.Random(1).sample(range(puzzle.state_count), 120)
    assert hg.distances(puzzle, starts, 5, memory="7M").tolist() == hg.distances(puzzle, starts, 5).tolist()


def test_takes_any_notation_and_no_pairs():
    puzzle = hg.Puzzle(3)
    assert hg.distances(puzzle, [5, "a,b,b", (0, 1, 1), [[3], [2, 1], []]], {"C": [3, 2, 1]}).tolist() == [4] * 4
    assert hg.distances(puzzle, np.array([[0, 1, 1]]), np.int64(42)).tolist() == [4]
    assert hg.distances(puzzle, [], "AAA").shape == (0,)


@pytest.mark.parametrize(
    ("starts", "cause"),
    [
        (np.array([0, 3]), r"starts\[1\]: 3 is not a state"),
        (np.array([0, -4]), r"starts\[1\]"),
        (np.array([64, 0]), r"starts\[0\]"),
        (np.array([0, 2**63], np.uint64), r"starts\[1\]"),
        (np.array([0.0, 1.0]), r"starts\[0\]"),
        ([0, 3], r"starts\[1\]: 3 is not a state"),
        ([0, 2**70], r"starts\[1\]"),
        (["AAA", "AAD"], "peg D"),
        (["AAA", "A1A"], "not a state"),
        (["AA", "AAAA"], "places 2 disks"),
        ([0, 0, 0], "3 starts and 2 goals"),
        ({0, 1}, "no order"),
    ],
)
def test_refuses(starts, cause):
    with pytest.raises(hg.InputError, match=cause):
        hg.distances(hg.Puzzle(3), starts, [0, 0])


@given(strategies.tasks(most_states=4**12), st.integers(0, 60), st.sampled_from(["", *"0123[], "]))
def test_stacks_read_together_are_read_as_one_by_one(task, place, slip):
    puzzle, start, goal = task
    first, second = (str([*map(list, puzzle.stacks(state))]) for state in (start, goal))
    if puzzle.disks:
        assert read_plain(puzzle, [first, second]).tolist() == [puzzle.state(start), puzzle.state(goal)]
    place %= len(second)
    second = second[:place] + slip + second[place + 1 :]
    if (states := read_plain(puzzle, [first, second])) is not None:
        assert states[1] == puzzle.state(second)


@pytest.mark.parametrize("text", ["[[3], [2, 2], []]", "[[3], [2], [2]]", "[[2, 3, 1], [], []]", "[[4], [2, 1], []]"])
def test_faulty_stacks_among_good_ones_are_refused(text):
    with pytest.raises(hg.InputError, match=r"starts\[1\]"):
        hg.distances(hg.Puzzle(3), ["[[3], [2, 1], []]", text])


def test_many_large_pairs_of_towers_need_no_search(monkeypatch):
    monkeypatch.delattr(Engines, "_engine")
    starts, goals = zip(*permutations([peg * 20 for peg in "ABCD"], 2), strict=True)
    assert hg.distances(hg.Puzzle(20, pegs=4), starts, goals).tolist() == [289] * 12
