"""All that the kernels know of the puzzle, derived from its pegs and rules."""

from functools import lru_cache
from itertools import combinations, permutations
from typing import Any

import numpy as np

from hanoi_graph.model.rules import Arcs, reversed_arcs
from hanoi_graph.search.diagrams.renamings import renamings
from hanoi_graph.search.space import successors
from hanoi_graph.search.symmetry import renamed, symmetries
from hanoi_graph.support.arrays import Ints


class Lookups:
    """A word of states holds `word_disks` disks, with a bit for each rank. So the leaves have one disk more."""

    def __init__(self, pegs: int, arcs: Arcs) -> None:
        self.pegs, self.word_disks = pegs, 3 if pegs <= 4 else 2
        keepers = symmetries(pegs, arcs, frozenset())
        mirrors = [name for name in permutations(range(pegs)) if all((name[b], name[a]) in arcs for a, b in arcs)]
        group = tuple(dict.fromkeys([*keepers, *mirrors]))
        self.groups = renamings(group), renamings(tuple(permutations(range(pegs - 2))))
        self.is_directed, self.keepers, self.mirrors = (
            group[0] not in mirrors,
            len(keepers),
            range(len(group) - len(mirrors), len(group)),
        )
        """The group begins with the renamings that keep the rules, and ends with those that reverse them."""
        self._crossings = list(combinations(range(pegs), 2))
        self._others = np.array([sorted({*range(pegs)} - {*crossing}) for crossing in self._crossings])
        both_ways = arcs, reversed_arcs(arcs)
        self.allowed = -np.array(
            [[(a, b) in way for a in range(pegs) for b in range(pegs)] for way in both_ways], np.int64
        )
        self.word_moves = np.array([self._word_moves(way) for way in both_ways])
        self.face_origin = self._face_origin()
        self._place_faces()
        self._renamers: dict[tuple[int, int], Ints] = {}

    def word_renamer(self, family: int, disks: int) -> Ints:
        """For each renaming, the shuffle that applies it to a word."""
        if (family, disks) not in self._renamers:
            images = self.groups[family].images
            ranks = np.arange(images.shape[1] ** disks)
            self._renamers[family, disks] = np.array(
                [_shuffle(ranks, new, len(ranks)) for new in renamed(ranks, disks, images)]
            )
        return self._renamers[family, disks]

    def _word_moves(self, arcs: Arcs) -> Ints:
        """For each disk and number of pegs, the states in a word from which it can go that many up, and down."""
        ranks = np.arange(self.pegs**self.word_disks)
        after = successors(ranks, self.word_disks, self.pegs, arcs)
        changes = [
            sign * step * self.pegs**disk
            for disk in range(self.word_disks)
            for step in range(1, self.pegs)
            for sign in (1, -1)
        ]
        return np.array([_word(ranks[((after >= 0) & (after - ranks == change)).any(axis=0)]) for change in changes])

    def _face_origin(self) -> Any:
        """For each renaming and crossing: the crossing that it was before, and above that how its face is renamed."""
        origins = np.zeros((len(self.groups[0].images), len(self._crossings)), np.int32)
        for before, crossing in enumerate(self._crossings):
            after = [
                self._crossings.index(tuple(pegs)) for pegs in np.sort(self.groups[0].images[:, crossing]).tolist()
            ]
            parts = self.groups[0].images[:, self._others[before]].argsort(axis=1).argsort(axis=1)
            origins[np.arange(len(origins)), after] = self.groups[1].number(parts) << 8 | before
        return origins

    def _place_faces(self) -> None:
        """For each crossing and part of a leaf's face, the shuffles from that part to its kid's word and back."""
        arity, bits = self.pegs - 2, np.arange((self.pegs - 2) ** self.word_disks)
        digits = [bits // arity**disk % arity for disk in range(self.word_disks)]
        places = [sum(others[digit] * self.pegs**disk for disk, digit in enumerate(digits)) for others in self._others]
        # With two parts, the second runs backwards. Then swapping their pegs reverses a face's bytes, at any height.
        parts = [ranks[:: -1 if arity == 2 and part else 1] for ranks in np.array(places) for part in range(arity)]
        self.clear = np.array([_word(ranks) for ranks in np.array(places)])
        self.spread = np.array([_shuffle(bits, ranks, len(bits)) for ranks in parts])
        self.gather = np.array([_shuffle(ranks, bits, self.pegs**self.word_disks) for ranks in parts])


def _word(bits: Ints) -> Any:
    return np.bitwise_or.reduce(1 << bits)


def _shuffle(sources: Ints, targets: Ints, size: int) -> Any:
    """For each byte of a word of this size and each of its values, the bits that those in it move to."""
    moved = np.zeros(-(-size // 8) * 8, np.int64)
    moved[sources] = 1 << targets
    return moved.reshape(-1, 8) @ (np.arange(256) >> np.arange(8)[:, None] & 1)


lookups = lru_cache(maxsize=8)(Lookups)
