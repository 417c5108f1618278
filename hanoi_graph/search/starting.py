"""The kernel that readies a ball for its next search."""

from typing import Any

from numpy.typing import NDArray

from hanoi_graph.search.compiling import inlined
from hanoi_graph.search.growing import give_page
from hanoi_graph.search.machine import words_at
from hanoi_graph.search.records import UNSEEN, Agenda, Ball
from hanoi_graph.search.tables import ENTRIES, PAIR, PARCEL_HEADER, PLACE_SHIFT, RECEIVER, SOURCE, SOURCE_WORDS


@inlined
def restart(ball: Ball, workers: NDArray[Any], agenda: Agenda, turn: int) -> None:
    """Empty the ball, and mail the sources of this `turn` to arrive in level 0. The outbox must have room."""
    tables, progress = ball.tables, ball.progress[0]
    for index in range(progress.live):
        row = ball.rows[index]
        for page in range(-(-ball.blocks[row].stored >> tables.page_shift)):
            give_page(workers[index % len(workers)], ball.pages[row, page])
    for slot in range(len(ball.directory)):
        ball.directory[slot, 1] = UNSEEN
    for index in range(len(workers)):
        ball.outboxes[0, index].used = ball.outboxes[1, index].used = 0
    progress.live = progress.known = progress.effort = 0
    progress.radius = -1
    outbox = ball.outboxes[progress.radius & 1, 0]
    for index in range(agenda.bounds[turn], agenda.bounds[turn + 1]):
        parcel, tile = words_at(outbox.address + 8 * outbox.used), agenda.sources[index] // tables.tile_states
        bit = tables.bit_of[agenda.sources[index] % tables.tile_states]
        parcel[RECEIVER], parcel[PAIR], parcel[ENTRIES] = tile // tables.tiles, SOURCE, 1
        parcel[PARCEL_HEADER] = tile % tables.tiles << PLACE_SHIFT | bit >> 6
        parcel[PARCEL_HEADER + 1] = 1 << (bit & 63)
        outbox.used += SOURCE_WORDS
