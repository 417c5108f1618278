from collections import Counter
from fractions import Fraction
from functools import cache

import pytest

import hanoi_graph as hg
from hanoi_graph.theory import histogram
from hanoi_graph.theory.classic_measures import diameter, eccentricity, radius, wiener_index
from hanoi_graph.theory.histogram import distance_histogram
from tests import oracle


@cache
def all_distances(disks):
    puzzle = hg.Puzzle(disks)
    labels = oracle.placements(disks, 3)
    return {puzzle.unrank(rank): list(oracle.search(label)[0].values()) for rank, label in enumerate(labels)}


@pytest.mark.parametrize("disks", range(6))
def test_eccentricities_match_the_oracle(disks):
    expected = {state: max(row) for state, row in all_distances(disks).items()}
    assert {state: eccentricity(disks, state) for state in expected} == expected
    for (value, state), extreme in [(radius(disks), min), (diameter(disks), max)]:
        assert value == expected[state] == extreme(expected.values())


@pytest.mark.parametrize("disks", range(6))
def test_histogram_and_wiener_index_match_the_oracle(disks):
    pairs = Counter(distance for row in all_distances(disks).values() for distance in row)
    assert dict(enumerate(distance_histogram(disks))) == pairs
    assert 2 * wiener_index(disks) == sum(pairs.elements())


@pytest.mark.parametrize(
    ("disks", "published"),  # OEIS A290004
    [(1, 3), (2, 72), (3, 1419), (6, 8867088), (12, 304519845578052), (18, 10358972816581956751128)],
)
def test_published_wiener_indices(disks, published):
    assert wiener_index(disks) == published
    assert sum(distance * pairs for distance, pairs in enumerate(distance_histogram(disks))) == 2 * published


def test_a_thousand_disks():
    for value, state in (radius(1000), diameter(1000)):
        assert eccentricity(1000, state) == value
    mean = Fraction(2 * wiener_index(1000), 3**1000 * (3**1000 - 1))
    assert abs(mean / diameter(1000)[0] - Fraction(466, 885)) < Fraction(1, 2**990)


def test_histogram_whose_total_passes_64_bits():
    counts = distance_histogram(20)
    assert sum(counts) == 9**20
    assert sum(distance * pairs for distance, pairs in enumerate(counts)) == 2 * wiener_index(20)


def test_histogram_in_python_ints(monkeypatch):
    expected = distance_histogram(8)
    monkeypatch.setattr(histogram, "_MOST_INT64_DISKS", 0)
    assert distance_histogram(8) == expected


def test_refusals():
    for disks, memory in [(20, "1M"), (64, None), (10**12, None)]:
        with pytest.raises(hg.TooLargeError, match="fewer disks"):
            distance_histogram(disks, memory)
