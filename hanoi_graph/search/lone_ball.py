"""The ball around one state, or one shard of it, which can be saved and can trade parcels between levels."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from hanoi_graph.search import packing_up
from hanoi_graph.search.checkpoint_format import Chunk, Kind, Part, Saved, write_part
from hanoi_graph.search.records import FINISHED
from hanoi_graph.search.running import WHOLE, Search, Space
from hanoi_graph.search.stepping import ALONE
from hanoi_graph.search.storage import Shard
from hanoi_graph.support.arrays import Ints
from hanoi_graph.support.memory import Budget

_CHUNK_WORDS = 1 << 21  # more than any block takes


class LoneBall(Search):
    """It starts at `source` or, given what was `saved`, takes its own blocks from there."""

    def __init__(
        self,
        space: Space,
        source: int,
        budget: Budget,
        saved: Saved | None,
        *,
        threads: int | None = None,
        shard: Shard = WHOLE,
    ) -> None:
        super().__init__(space, ALONE, budget, space.pegs_under(source), threads=threads, shard=shard)
        self.begin(np.array([source]))
        self._store, self._shard = self.stores[0], shard
        if saved:
            self.agenda.place["begun"] = 1
            self._store.progress["radius"] = len(saved.sizes) - 1
            for kind, words in saved.chunks():
                self._load(kind, words)

    def parcels_for(self, shard: int) -> Ints:
        """What the last level sent to the blocks of a shard."""
        return np.concatenate([np.empty(0, np.int64), *(self._select(mail, shard) for mail in self._store.posted())])

    def receive(self, parcels: Ints) -> None:
        """Take parcels for the next level."""
        self._store.post(len(parcels))[:] = parcels

    def save(self, folder: Path) -> list[Part]:
        """Write this shard to a new file."""
        return [write_part(folder, self._chunks())]

    def _select(self, mail: Ints, shard: int) -> Ints:
        if self._shard.of == 1:
            return mail
        chosen = np.empty(packing_up.select_parcels(mail, shard, self._shard.of, mail[:0]), np.int64)
        packing_up.select_parcels(mail, shard, self._shard.of, chosen)
        return chosen

    def _chunks(self) -> Iterator[Chunk]:
        ball, words, block = self._store.ball, np.empty(_CHUNK_WORDS, np.int64), 0
        yield Kind.FINISHED, ball.directory[ball.directory[:, 1] == FINISHED, 0]
        while block < self._store.progress["live"]:
            block, used = packing_up.write_blocks(ball, block, words)
            yield Kind.BLOCKS, words[:used]
        for mail in self._store.posted():
            yield Kind.PARCELS, self._select(mail, self._shard.number)

    def _load(self, kind: Kind, words: Ints) -> None:
        if kind is Kind.PARCELS:
            self.receive(self._select(words, self._shard.number))
            return
        used = 0
        while used < len(words):
            self.crew.supply(0)
            self._store.supply_rows()
            if kind is Kind.BLOCKS:
                used = packing_up.read_blocks(self._store.ball, self.crew.workers, words, used)
            else:
                used = packing_up.read_finished(self._store.ball, words, used)
