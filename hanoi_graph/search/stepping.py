"""The search loop: level after level of one ball, or of two until they touch."""

from typing import Any

from numpy.typing import NDArray

from hanoi_graph.search.compiling import inlined, kernel
from hanoi_graph.search.growing import EFFORT_PER_CALL, full_tile, grow, stored_tile
from hanoi_graph.search.machine import count_bits, lowest_bit, without_lowest_bit, words_at
from hanoi_graph.search.records import CRAMPED, DONE, FILLED, PARTIAL, PAUSED, SHARE, UNSEEN, Agenda, Ball
from hanoi_graph.search.routing import find, route
from hanoi_graph.search.starting import restart
from hanoi_graph.support.arrays import Ints

_EFFORT_WORTH_SHARING = 1 << 17  # a few times the cost of waking a thread
_LAST_RANK = 2**63 - 1
ALONE, CHEAPER_FIRST, IN_TURN = range(3)
"""How to grow the balls: the first until it is everything; or both until they touch."""


@kernel
def advance(
    first: Ball, second: Ball, manner: int, workers: NDArray[Any], agenda: Agenda, sizes: Ints
) -> tuple[int, int]:
    """Work through the agenda until there is something to report. Gives the status and a count.

    A ball alone writes the size of each finished level to `sizes`, and the count is theirs; a search's last size is 0.
    With `CRAMPED`, the count is the room that `agenda.found` needs.
    """
    place, balls = agenda.place[0], 1 if manner == ALONE else 2
    levels = effort = 0
    while effort < EFFORT_PER_CALL and levels < len(sizes):
        if place.begun == place.ended:
            if place.ended == len(agenda.meetings):
                return DONE, levels
            for side in range(balls):
                restart(second if side else first, workers, agenda, balls * place.begun + side)
            place.begun += 1
        ball, other = (first, second) if manner == ALONE or _is_next(first, second, manner) else (second, first)
        progress = ball.progress[0]
        if not progress.growing:
            if manner != ALONE:
                meeting = agenda.meetings[place.ended]
                _intersect(other, ball, meeting, agenda.found, place.found)
                if 0 < len(agenda.found) < meeting.found:
                    return CRAMPED, meeting.found
                if meeting.found > place.found:
                    meeting.forward, meeting.backward = first.progress[0].radius, second.progress[0].radius
                    place.found, place.ended = meeting.found, place.ended + 1
                    continue
            if not route(ball):
                break
            progress.growing, progress.ticket = 1, 1
            if len(workers) > 1 and progress.live > 1 and progress.effort >= _EFFORT_WORTH_SHARING:
                return SHARE, levels
        if grow(ball, workers, 0) == PAUSED:
            break
        states = progress.effort = progress.growing = 0
        for index in range(len(workers)):
            worker = workers[index]
            states += worker.states
            progress.effort += worker.effort
            worker.states = worker.effort = 0
        progress.radius += 1
        effort += progress.effort
        if manner == ALONE:
            sizes[levels] = states
            levels += 1
            place.ended += states == 0 and progress.shards == 1  # another shard may have found some
    return PAUSED, levels


@inlined
def _is_next(first: Ball, second: Ball, manner: int) -> Any:
    one, other = first.progress[0], second.progress[0]
    if one.growing or other.growing:
        return one.growing != 0
    return one.radius <= other.radius if manner == IN_TURN else one.effort <= other.effort


@inlined
def _intersect(ball: Ball, other: Ball, meeting: Any, found: Ints, used: int) -> None:
    """Balls first touch on their rims, so only tiles that grew in the last level of each can share a state."""
    tables, meeting.least = ball.tables, _LAST_RANK
    for index in range(ball.progress[0].live):
        row = ball.rows[index]
        number = ball.blocks[row].number
        twin = other.directory[find(other.directory, number), 1]
        if twin < 0:
            continue
        for group in range(ball.bitmaps.shape[2]):
            both = ball.bitmaps[row, PARTIAL, group] | ball.bitmaps[row, FILLED, group]
            both &= other.bitmaps[twin, PARTIAL, group] | other.bitmaps[twin, FILLED, group]
            while both:
                tile, both = 64 * group + lowest_bit(both), without_lowest_bit(both)
                ours, theirs = words_at(_rim_tile(ball, row, tile)), words_at(_rim_tile(other, twin, tile))
                for word in range(tables.tile_words):
                    bits = ours[word] & theirs[word]
                    while bits:
                        rank = (number * tables.tiles + tile) * tables.tile_states
                        rank += tables.rank_of[64 * word + lowest_bit(bits)]
                        meeting.least = min(meeting.least, rank)
                        if used < len(found):
                            found[used] = rank
                        used, bits = used + 1, without_lowest_bit(bits)
    meeting.found = used


@inlined
def _rim_tile(ball: Ball, row: int, tile: int) -> int:
    group, bit = tile >> 6, tile & 63
    if ball.bitmaps[row, FILLED, group] >> bit & 1:
        return full_tile(ball)
    position = count_bits(ball.bitmaps[row, PARTIAL, group] & ~(-1 << bit))
    for earlier in range(group):
        position += count_bits(ball.bitmaps[row, PARTIAL, earlier])
    return stored_tile(ball, row, position)


@kernel
def rehash(old: Ints, new: Ints) -> None:
    """Copy a directory into a larger one."""
    for slot in range(len(old)):
        if old[slot, 1] != UNSEEN:
            to = find(new, old[slot, 0])
            new[to, 0], new[to, 1] = old[slot, 0], old[slot, 1]
