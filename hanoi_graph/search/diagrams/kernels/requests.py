"""The method: answer a request from the memo, or else split it, answer the parts one height down, and join them.

Requests go down and up in batches, so that memory is fetched ahead and nothing recurses. A worker's frames hold all
its state, so it can return to Python between any two batches.
"""

from typing import Any

from numpy.typing import NDArray

from hanoi_graph.search.compiling import inlined, kernel
from hanoi_graph.search.diagrams.kernels.joining import Pegs, has_room, join
from hanoi_graph.search.diagrams.kernels.nodes import are_equal, coding, copy, fetch, hashed, renamed, slot_of
from hanoi_graph.search.diagrams.kernels.records import BOTH, CRAMPED, DONE, PAUSED, RULES, SHARE, STATES
from hanoi_graph.search.diagrams.kernels.splitting import grow_leaves, split_growth, split_pair
from hanoi_graph.search.instructions import address_of, claim_word, int16s_at, publish, read_in_order, reserve, words_at

_EFFORT_PER_CALL = 1 << 18  # requests: about a tenth of a second
_REQUESTS_PER_TICKET = 2
_ANSWER, _LOCKED, _VERSION = (1 << 48) - 1, 1 << 48, 49
_STOP, _TICKET = (8 * RULES.names.index(name) for name in ("stop", "ticket"))  # type: ignore[union-attr]


@kernel
def work(
    shelves: NDArray[Any],
    all_rules: NDArray[Any],
    each_peg: Pegs,
    workers: NDArray[Any],
    frames: NDArray[Any],
    index: int,
    operation: int,
    worth_sharing: int,
) -> int:
    """Go on with one worker's requests. Worker 0 leads, and stops at `worth_sharing` requests for the others."""
    pegs, rules, worker, lead = len(each_peg), all_rules[0], workers[index], frames[0, workers[0].height]
    pause_at = worker.effort + _EFFORT_PER_CALL
    while worker.effort < pause_at and not read_in_order(address_of(all_rules) + _STOP):
        height = worker.height
        shelf, frame = shelves[STATES, height], frames[index, height]
        if worker.is_returning:
            if not has_room(shelves, rules, pegs, height):
                publish(address_of(all_rules) + _STOP, 1)
                return CRAMPED
            if height > rules.leaf:
                _take_answers(shelves[STATES, height - 1], pegs, frame, frames[index, height - 1].answers)
            join(shelves, rules, each_peg, worker, height, frame.kids, frame.missed)
            _remember(shelf, frame, min(frame.first + rules.batch, frame.count), words_at(worker.results))
            frame.first, worker.is_returning = frame.first + rules.batch, 0
        elif frame.first < frame.count:
            _recall(shelf, frame, min(frame.first + rules.batch, frame.count), worker.seen, 2 * rules.batch)
            worker.effort += frame.missed
            under = frames[index, height - 1]
            if operation >= BOTH:
                under.count = split_pair(shelves, pegs, height, frame, under.requests, operation)
            elif height > rules.leaf:
                under.count = split_growth(shelves, rules, pegs, worker, height, frame, under.requests)
            else:
                grow_leaves(shelves, rules, pegs, worker, frame)
            under.first, worker.is_returning = 0, height == rules.leaf or under.count == 0
            worker.height -= not worker.is_returning
            if not worker.is_returning and under.count >= worth_sharing:
                return SHARE
        elif height < worker.top:
            worker.height, worker.is_returning = height + 1, 1
        elif index == 0 or not _take_more(shelf, lead, worker, frame, address_of(all_rules) + _TICKET):
            return DONE
    publish(address_of(all_rules) + _STOP, 1)
    return PAUSED


@inlined
def _take_more(shelf: Any, lead: Any, worker: Any, frame: Any, tickets: int) -> Any:
    """Hand in the answers to some of the leader's requests, and take the next."""
    for item in range(frame.count):
        words_at(lead.answers)[worker.taken + item] = words_at(frame.answers)[item]
    worker.taken = reserve(tickets, _REQUESTS_PER_TICKET)
    frame.first, frame.count = 0, max(min(lead.count - worker.taken, _REQUESTS_PER_TICKET), 0)
    if frame.count:
        copy(lead.requests + shelf.request_bytes * worker.taken, frame.requests, shelf.request_bytes * frame.count)
    return frame.count > 0


@inlined
def _recall(shelf: Any, frame: Any, end: int, seen: int, seen_slots: int) -> None:
    """Give each request of the batch its answer, or else the complement of its place among the misses."""
    size, memo, slots, stride = shelf.request_bytes, shelf.memo, shelf.memo_slots, shelf.memo_stride
    requests, answers, misses, hashes = (
        frame.requests,
        words_at(frame.answers),
        words_at(frame.misses),
        words_at(frame.hashes),
    )
    missed = 0
    for item in range(frame.first, end):
        answers[item] = hashed(requests + size * item, size)
        fetch(memo + stride * slot_of(answers[item], slots), stride)
    for item in range(frame.first, end):
        code, request = answers[item], requests + size * item
        entry = memo + stride * slot_of(code, slots)
        head = read_in_order(entry)  # if it is unlocked and stays the same, no thread wrote the entry meanwhile
        if are_equal(request, entry + 8, size) and not head & _LOCKED and read_in_order(entry) == head:
            answers[item] = head & _ANSWER
            continue
        twin = int16s_at(seen)[code & 4 * seen_slots - 1]  # it may be left from another batch, so it is compared
        if not (twin < missed and hashes[twin] == code and are_equal(request, requests + size * misses[twin], size)):
            misses[missed], hashes[missed], twin = item, code, missed
            int16s_at(seen)[code & 4 * seen_slots - 1] = missed
            missed += 1
        answers[item] = ~twin
    frame.missed = missed


@inlined
def _take_answers(below: Any, pegs: int, frame: Any, answers: int) -> None:
    code, kids = coding(below), words_at(frame.kids)
    for item in range(pegs * frame.missed):
        waiting = max(~kids[item], 0)
        answer = renamed(code, pegs, waiting & 1023, words_at(answers)[waiting >> 10] & -(kids[item] < 0))
        kids[item] = max(kids[item], answer)


@inlined
def _remember(shelf: Any, frame: Any, end: int, results: Any) -> None:
    size, answers, hashes = shelf.request_bytes, words_at(frame.answers), words_at(frame.hashes)
    for miss in range(frame.missed):
        fetch(shelf.memo + shelf.memo_stride * slot_of(hashes[miss], shelf.memo_slots), shelf.memo_stride)
    for miss in range(frame.missed):
        entry = shelf.memo + shelf.memo_stride * slot_of(hashes[miss], shelf.memo_slots)
        head = read_in_order(entry) & ~_LOCKED
        if claim_word(entry, head, head | _LOCKED):
            copy(frame.requests + size * words_at(frame.misses)[miss], entry + 8, size)
            publish(entry, (head >> _VERSION) + 1 << _VERSION | results[miss])
    for item in range(frame.first, end):
        answers[item] = results[max(~answers[item], 0)] if answers[item] < 0 else answers[item]
