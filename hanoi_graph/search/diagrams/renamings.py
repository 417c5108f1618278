"""A group of renamings, as the arrays that the kernels read."""

from functools import lru_cache
from itertools import combinations, product
from typing import Any

import numpy as np

_PRODUCT_STRIDE = 1024


class Renamings:
    """Renamings are numbered in the order given, the identity first.

    A symmetric node is the same set under several renamings, so a reference holds a *coset*: all those that give its
    set. Only the symmetries that swaps of two pegs generate are used, and overlooking others loses only some sharing.
    Coset 0 is the whole group, for the empty set and the full one.
    """

    def __init__(self, group: tuple[tuple[int, ...], ...]) -> None:
        images = np.array(group, np.int32)
        self.images: Any = images
        count, arity = images.shape
        self._weights = arity ** np.arange(arity)[::-1]
        self.inverse = self.number(np.argsort(images, axis=1))
        times = self.number(images[:, images]).astype(np.int16)  # the second, and then the first
        self.product = np.pad(times, ((0, 0), (0, _PRODUCT_STRIDE - count)))
        self._find_cosets(times)
        self._find_sorters()
        self.shift = (len(self.member) - 1).bit_length()

    def number(self, images: Any) -> Any:
        """Of each renaming, given by the images of the pegs along the last axis."""
        order = np.argsort(keys := self.images @ self._weights).astype(np.int32)
        return order[np.searchsorted(keys[order], images @ self._weights)]

    def _find_cosets(self, times: Any) -> None:
        count, arity = self.images.shape
        pairs = list(combinations(range(arity), 2))
        moved = [tuple(np.flatnonzero(images != np.arange(arity)).tolist()) for images in self.images]
        self.swap_bit = np.array([1 << pairs.index(pegs) if pegs in pairs else 0 for pegs in moved], np.int32)
        self.subgroup = np.zeros(1 << len(pairs), np.int32)
        cosets, members, known = [np.zeros(count, np.int32)], [np.zeros(1, np.int32)], set()
        for parts in product(*(range(peg + 1) for peg in range(arity))):  # each way to part the pegs, and repeats
            stays = (np.array(parts)[self.images] == parts).all(axis=1)
            swaps = int(self.swap_bit[stays].sum())
            if swaps not in known:
                known.add(swaps)
                least = np.arange(count)
                for _ in range(arity if swaps else 0):
                    least = np.minimum(least, least[times[:, stays & (self.swap_bit > 0)]].min(axis=1))
                member, coset = np.unique(least, return_inverse=True)
                self.subgroup[swaps] = count * len(cosets)
                cosets.append((coset + sum(map(len, members))).astype(np.int32))
                members.append(member.astype(np.int32))
        self.coset, self.member = np.array(cosets), np.concatenate(members)
        moved_cosets = [coset.astype(np.int16)[times[:, member]] for coset, member in zip(cosets, members, strict=True)]
        self.renamer = np.ascontiguousarray(np.hstack(moved_cosets))

    def _find_sorters(self) -> None:
        """A pattern tells for each kid how many are less. For each one, the renamings that put the least kids first."""
        arity = self.images.shape[1]
        patterns = np.array(list(product(range(arity), repeat=arity)))
        is_possible = ((patterns[:, None] < patterns[:, :, None]).sum(axis=2) == patterns).all(axis=1)
        orders = patterns[is_possible] @ self._weights[self.images].T
        pattern, sorter = np.nonzero(orders == orders.min(axis=1, keepdims=True))
        self.sorters = sorter.astype(np.int32)
        self.first_sorter = np.searchsorted(np.flatnonzero(is_possible)[pattern], np.arange(len(patterns) + 1)).astype(
            np.int32
        )


renamings = lru_cache(maxsize=16)(Renamings)
