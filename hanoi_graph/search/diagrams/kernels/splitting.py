"""Splitting a request into one for each kid. At the leaves, whose kids are words, it is answered at once.

A kid of the answer is written as a reference or, while it waits for request r, as ``~(r << 10 | renaming)``.
"""

from typing import Any

from numpy.typing import NDArray

from hanoi_graph.search.compiling import inlined
from hanoi_graph.search.diagrams.kernels.joining import face, other_peg
from hanoi_graph.search.diagrams.kernels.nodes import coding, fetch, kid, node_of, renamed, renaming_of, shuffled
from hanoi_graph.search.diagrams.kernels.records import BOTH, EMPTY, FACES, NUMBER_BITS, STATES
from hanoi_graph.search.instructions import count_bits, int32s_at, load, prefetch, shift_down, store, words_at

_NUMBER = (1 << NUMBER_BITS) - 1


@inlined
def _request(shelf: Any, frame: Any, miss: int) -> tuple[int, int]:
    """The address of a request's node, and of its arguments."""
    request = frame.requests + shelf.request_bytes * words_at(frame.misses)[miss]
    return shelf.nodes + shelf.stride * (load(request) & _NUMBER), request + 4


@inlined
def _direction(arguments: int) -> Any:
    """GROW or GROW_BACK, for the request with these arguments."""
    return load(arguments - 4) >> NUMBER_BITS & 1


@inlined
def split_growth(
    shelves: NDArray[Any], rules: Any, pegs: int, worker: Any, height: int, frame: Any, requests: int
) -> int:
    """What arrives at a kid is the faces of its siblings, and its part of what arrives at the node."""
    shelf, below = shelves[STATES, height], shelves[STATES, height - 1]
    faces, parts = shelves[FACES, height], shelves[FACES, height - 1]
    crossings, code, width, mask, full = pegs * (pegs - 1) // 2, coding(parts), parts.width, parts.mask, parts.full
    offers, own = words_at(worker.offers), words_at(worker.trial)
    bits, count = count_bits(full), 0
    for miss in range(frame.missed):
        node, arrivals = _request(shelf, frame, miss)
        fetch(node, shelf.key_bytes)
        for crossing in range(0 if faces.is_word else crossings):
            prefetch(node_of(faces, load(arrivals + crossing * faces.width) & faces.mask))
    for miss in range(frame.missed):
        node, kids = _request(shelf, frame, miss)[0], words_at(frame.kids + 8 * pegs * miss)
        for peg in range(pegs):
            kids[peg] = load(node + peg * below.width) & below.mask
            fetch(node_of(below, kids[peg]) + below.key_bytes, crossings * width)
    for miss in range(frame.missed):
        arrivals, kids, crossing = _request(shelf, frame, miss)[1], words_at(frame.kids + 8 * pegs * miss), 0
        direction = _direction(arrivals)
        allowed = words_at(rules.allowed + 8 * pegs * pegs * direction)
        for peg in range(pegs):
            own[peg], own[pegs + peg] = node_of(below, kids[peg]) + below.key_bytes, renaming_of(below, kids[peg])
        for first in range(pegs):
            for second in range(first + 1, pegs):
                for source, target in ((first, second), (second, first)):
                    offer = face(rules, code, pegs, own[source], width, mask, own[pegs + source], crossing)
                    offers[target * crossings + crossing] = offer & allowed[source * pegs + target]
                arrival = load(arrivals + crossing * faces.width) & faces.mask
                for part in range(pegs - 2):
                    offer = (
                        shift_down(arrival, part * bits) & full
                        if faces.is_word
                        else kid(faces, parts, pegs - 2, arrival, part)
                    )
                    offers[other_peg(first, second, part) * crossings + crossing] = offer
                crossing += 1
        for peg in range(pegs):
            reference, renaming = kids[peg], own[pegs + peg]
            if reference == below.full:
                continue
            request, undo, anything = (
                requests + below.request_bytes * count,
                int32s_at(below.inverse)[renaming],
                reference,
            )
            store(request, reference >> below.shift | (direction ^ (renaming >= rules.keepers)) << NUMBER_BITS)
            for crossing in range(crossings):
                new = face(rules, code, pegs, worker.offers + 8 * peg * crossings, 8, -1, undo, crossing)
                old = load(own[peg] + crossing * width) & mask
                new &= ~old if code[0] else -((new != old) & (old != full))  # only what is new tells requests apart
                store(request + 4 + crossing * width, new)
                anything |= new
            kids[peg] = ~(count << 10 | renaming) if anything else EMPTY
            count += anything != 0
    return count


@inlined
def grow_leaves(shelves: NDArray[Any], rules: Any, pegs: int, worker: Any, frame: Any) -> None:
    shelf, words, faces = shelves[STATES, rules.leaf], shelves[STATES, rules.leaf - 1], shelves[FACES, rules.leaf]
    old, clear, disks = words_at(worker.trial), words_at(rules.clear), 3 if pegs <= 4 else 2
    bits = (pegs - 2) ** disks
    width = -(-bits // 8)
    for miss in range(frame.missed):
        fetch(_request(shelf, frame, miss)[0], shelf.key_bytes)
    for miss in range(frame.missed):
        (node, arrivals), new, crossing = _request(shelf, frame, miss), words_at(frame.kids + 8 * pegs * miss), 0
        allowed = words_at(rules.allowed + 8 * pegs * pegs * _direction(arrivals))
        moves = words_at(rules.word_moves + 16 * disks * (pegs - 1) * _direction(arrivals))
        for peg in range(pegs):
            old[peg] = word = grown = load(node + peg * words.width) & words.mask
            for disk in range(disks):
                for step in range(1, pegs):
                    at, change = 2 * (disk * (pegs - 1) + step - 1), step * pegs**disk
                    grown |= (word & moves[at]) << change | shift_down(word & moves[at + 1], change)
            new[peg] = grown
        for first in range(pegs):
            for second in range(first + 1, pegs):
                new[first] |= old[second] & clear[crossing] & allowed[second * pegs + first]
                new[second] |= old[first] & clear[crossing] & allowed[first * pegs + second]
                for part in range(pegs - 2):
                    spread = rules.spread + 2048 * width * (crossing * (pegs - 2) + part)
                    arrival = shift_down(load(arrivals + crossing * faces.width), part * bits) & (1 << bits) - 1
                    new[other_peg(first, second, part)] |= shuffled(spread, arrival, width)
                crossing += 1


@inlined
def split_pair(shelves: NDArray[Any], pegs: int, height: int, frame: Any, requests: int, operation: int) -> int:
    """For an intersection or a difference, whose argument is the second set."""
    shelf, below, count = shelves[STATES, height], shelves[STATES, height - 1], 0
    for miss in range(frame.missed):
        node, argument = _request(shelf, frame, miss)
        fetch(node, shelf.key_bytes)
        fetch(node_of(shelf, load(argument) & shelf.mask), shelf.key_bytes)
    for miss in range(frame.missed):
        (node, argument), kids = _request(shelf, frame, miss), words_at(frame.kids + 8 * pegs * miss)
        for peg in range(pegs):
            first, second = (
                load(node + peg * below.width) & below.mask,
                kid(shelf, below, pegs, load(argument) & shelf.mask, peg),
            )
            if below.is_word:
                kids[peg] = first & (second if operation == BOTH else ~second)
            elif first == EMPTY or second == EMPTY or second == below.full or second == first:  # noqa: SIM109
                kids[peg] = first if (second == EMPTY) != (operation == BOTH) else EMPTY
            elif first == below.full and operation == BOTH:
                kids[peg] = second
            else:
                kids[peg] = ~(
                    count << 10 | ask(below, pegs, requests + below.request_bytes * count, operation, first, second)
                )
                count += 1
    return count


@inlined
def ask(shelf: Any, pegs: int, request: int, operation: int, first: int, second: int) -> Any:
    """Write a request on the first set's node, and give the renaming that its answer needs."""
    renaming = renaming_of(shelf, first)
    for offset in range(0, shelf.request_bytes, 8):
        store(request + offset, 0)
    store(request, first >> shelf.shift | operation << NUMBER_BITS)
    store(request + 4, renamed(coding(shelf), pegs, int32s_at(shelf.inverse)[renaming], second))
    return renaming
