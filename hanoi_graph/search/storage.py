"""The Python side of a search's memory. Kernels pause when they run short, and these classes supply more."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hanoi_graph.search.records import BLOCK, LINK, OUTBOX, PROGRESS, UNSEEN, WORKER, Ball
from hanoi_graph.search.stepping import rehash
from hanoi_graph.search.tables import SOURCE_WORDS, Symmetry, Tables
from hanoi_graph.support.arrays import Ints
from hanoi_graph.support.memory import Budget

_CACHE_LINE = 64
_LARGEST_SLAB = 32 << 20
_FIRST_ROWS = 64


class Shard(NamedTuple):
    """Which share of the blocks a ball holds."""

    number: int = 0
    of: int = 1


def address(array: NDArray[Any]) -> int:
    """Where an array's data begins. The caller keeps the array alive."""
    return int(array.__array_interface__["data"][0])


class Crew:
    """The workers' pages and scratch space."""

    def __init__(self, tables: Tables, threads: int, budget: Budget) -> None:
        self.workers = np.zeros(threads, WORKER)
        self._tables, self._budget = tables, budget
        self._arrays: list[Ints] = []
        self._slab_bytes = 0

    def supply(self, index: int) -> None:
        """Make sure that a worker can grow one more block."""
        tables, worker = self._tables, self.workers[index]
        if not worker["arrivals"]:
            self._add_scratch(worker)
        if worker["spare_pages"] + worker["fresh_pages"] < tables.block_pages:
            page_bytes = 8 * tables.tile_words << tables.page_shift
            pages = max(min(self._slab_bytes // 4, _LARGEST_SLAB) // page_bytes, 4 * tables.block_pages)
            self._slab_bytes += pages * page_bytes
            self._budget.take(pages * page_bytes)
            slab = np.empty((pages * page_bytes + _CACHE_LINE) // 8, np.int64)
            self._arrays.append(slab)
            worker["fresh_page"], worker["fresh_pages"] = -(-address(slab) // _CACHE_LINE) * _CACHE_LINE, pages

    def _add_scratch(self, worker: Any) -> None:
        tables = self._tables
        bitmap = tables.tiles // 64 + 1
        sizes = {"old_tiles": tables.tiles + 1, "new_tiles": tables.tiles, "old_pages": tables.block_pages}
        sizes |= {"located": bitmap, "visited": bitmap, "mailed": bitmap, "arrivals": tables.tiles * tables.tile_words}
        self._budget.take(8 * sum(sizes.values()))
        scratch = np.zeros(sum(sizes.values()), np.int64)
        scratch[: sizes["old_tiles"]] = address(tables.uniform)
        self._arrays.append(scratch)
        start = address(scratch)
        for name, words in sizes.items():
            worker[name] = start
            start += 8 * words


class BallStore:
    """Owns the arrays of one `Ball`, which it replaces with larger ones as needed."""

    def __init__(self, tables: Tables, symmetry: Symmetry, threads: int, budget: Budget, shard: Shard) -> None:
        self._budget = budget
        self._mail: dict[tuple[int, int], Ints] = {}
        rows = min(tables.pegs**tables.block_disks, _FIRST_ROWS)
        self.ball = Ball(
            tables,
            symmetry,
            progress=np.zeros(1, PROGRESS),
            outboxes=np.zeros((2, threads), OUTBOX),
            directory=np.full((4 * _FIRST_ROWS, 2), UNSEEN),
            rows=np.arange(rows),
            blocks=np.empty(rows, BLOCK),
            links=np.empty((rows, len(tables.pairs)), LINK),
            bitmaps=np.empty((rows, 4, tables.tiles // 64 + 1), np.int64),
            pages=np.empty((rows, tables.block_pages), np.int64),
        )
        self.progress = self.ball.progress[0]
        self.progress["radius"], self.progress["shard"], self.progress["shards"] = -1, *shard

    def supply_sources(self, count: int) -> None:
        """Make sure that a search can start from so many states."""
        _, used, room = self.ball.outboxes[1, 0].item()
        if room < count * SOURCE_WORDS:
            self._widen_outbox(1, 0, used + count * SOURCE_WORDS + 2 * self.ball.tables.block_mail)

    def post(self, words: int) -> Ints:
        """Room for more parcels that are to arrive in the next level. The caller fills it."""
        parity = int(self.progress["radius"]) & 1
        _, used, room = self.ball.outboxes[parity, 0].item()
        if used + words >= room:
            self._widen_outbox(parity, 0, used + used // 2 + words + 2 * self.ball.tables.block_mail)
        self.ball.outboxes[parity, 0]["used"] = used + words
        return self._mail[parity, 0][used : used + words]

    def posted(self) -> list[Ints]:
        """Between levels, the parcels that are to arrive in the next."""
        parity = int(self.progress["radius"]) & 1
        used = self.ball.outboxes[parity]["used"]
        return [self._mail[parity, index][: used[index]] for index in np.flatnonzero(used).tolist()]

    def supply_outbox(self, index: int) -> None:
        """Make sure that a worker can send the parcels of one more block."""
        parity = ~int(self.progress["radius"]) & 1
        _, used, room = self.ball.outboxes[parity, index].item()
        if room - used < (needed := self.ball.tables.block_mail):
            self._widen_outbox(parity, index, used + used // 2 + 2 * needed)

    def _widen_outbox(self, parity: int, index: int, room: int) -> None:
        _, used, old_room = self.ball.outboxes[parity, index].item()
        self._budget.take(8 * room)
        mail = np.empty(room, np.int64)
        if used:
            mail[:used] = self._mail[parity, index][:used]
        self._mail[parity, index] = mail
        self.ball.outboxes[parity, index] = address(mail), used, room
        self._budget.give_back(8 * old_room)

    def supply_rows(self) -> None:
        """Make sure that one more block can be opened."""
        ball = self.ball
        if self.progress["live"] == len(ball.rows) < ball.tables.pegs**ball.tables.block_disks:
            rows = len(ball.rows) * (4 if len(ball.rows) < 4096 else 2)
            wider = {name: self._widened(getattr(ball, name), rows) for name in Ball._fields[-5:]}
            wider["rows"][len(ball.rows) :] = np.arange(len(ball.rows), rows)
            ball = ball._replace(**wider)
        if 2 * self.progress["known"] == len(ball.directory):
            self._budget.take(3 * ball.directory.nbytes)
            directory = np.full((4 * len(ball.directory), 2), UNSEEN)
            rehash(ball.directory, directory)
            ball = ball._replace(directory=directory)
        self.ball = ball

    def _widened(self, array: NDArray[Any], rows: int) -> Any:
        self._budget.take(array.nbytes * (rows // len(array) - 1))
        wider = np.empty((rows, *array.shape[1:]), array.dtype)
        wider[: len(array)] = array
        return wider
