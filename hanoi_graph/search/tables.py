"""All that the kernels know of the puzzle, derived from its pegs and rules."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hanoi_graph.model.rules import Arcs, reversed_arcs
from hanoi_graph.search.layout import Tiling
from hanoi_graph.search.ranks import renamed, successors, symmetries
from hanoi_graph.search.tile_kernel import faces, peg_pairs, tile_kernel
from hanoi_graph.support.arrays import Ints

PARCEL_HEADER = 5
"""A parcel is these words, then two for each entry: a place (see `PLACE_SHIFT`) and the bits that arrive there."""
RECEIVER, SENDER, PAIR, ENTRIES, NEXT_PARCEL = range(PARCEL_HEADER)
PLACE_SHIFT = 16
"""A place is ``tile << PLACE_SHIFT | word``."""
SOURCE = -1
"""The pair, in a parcel that holds a source of the search."""
SOURCE_WORDS = PARCEL_HEADER + 2

_PAGE_BYTES = 2048


class Tables(NamedTuple):
    """The same for every block."""

    grow_tile: int
    """The address of `tile_kernel`."""
    pegs: int
    block_disks: int
    """The disks that pick a block."""
    tiles: int
    tile_states: int
    tile_words: int
    page_shift: int
    """A page holds 2 to this power tiles."""
    block_pages: int
    """The most pages that a block can need."""
    block_mail: int
    """The most words that a block can send in one level."""
    uniform: Ints
    """An empty tile and a full one."""
    tile_links: NDArray[np.int32]
    """For each tile, the `links` of `tile_kernel`. Where there is no neighbour, the index is `tiles`."""
    pairs: Ints
    """For each pair: its two pegs, and whether a disk may go from the first and from the second."""
    face_tiles: Ints
    """For each pair, the tiles from which a disk that picks the block can cross it."""
    face_words: Ints
    """For each pair, the (word, mask) rows of its face within a tile."""
    rank_of: Ints
    """For each bit of a tile, its rank within the tile."""
    bit_of: Ints
    """The inverse."""


class Symmetry(NamedTuple):
    """The renamings of pegs under which a ball stays the same. One block of each orbit is kept."""

    renamings: Ints
    tile_before: NDArray[np.uint16]
    """For each renaming and tile, the tile that it came from."""
    bit_before: NDArray[np.uint16]
    """The same for each bit of a tile."""


@lru_cache(maxsize=128)
def tables(arcs: Arcs, tiling: Tiling) -> Tables:
    """The tables of a puzzle."""
    (layout, tile_disks, block_disks), pegs = tiling, tiling.layout.pegs
    pairs, tiles = peg_pairs(arcs), np.arange(pegs**tile_disks)

    def neighbours(allowed: Arcs) -> Ints:
        across = np.full((len(pairs), len(tiles)), len(tiles))
        for arc, after in zip(allowed, successors(tiles, tile_disks, pegs, allowed), strict=True):
            np.copyto(across[pairs.index((min(arc), max(arc)))], after, where=after >= 0)
        return across

    face_tiles = np.array(faces(tile_disks, pegs, arcs))
    masks = np.array([layout.as_words(face) for face in faces(layout.disks, pegs, arcs)])
    words = np.argsort(masks == 0, axis=1, kind="stable")[:, : np.count_nonzero(masks, axis=1).max()]
    rank_of = np.zeros(64 * layout.words, np.int64)
    rank_of[layout.bit_of] = np.arange(layout.states)
    page_shift = max(_PAGE_BYTES // (8 * layout.words), 1).bit_length() - 1
    return Tables(
        grow_tile=tile_kernel(layout, arcs).address,
        pegs=pegs,
        block_disks=block_disks,
        tiles=len(tiles),
        tile_states=layout.states,
        tile_words=layout.words,
        page_shift=page_shift,
        block_pages=(len(tiles) >> page_shift) + 1,
        block_mail=len(pairs) * PARCEL_HEADER + 2 * face_tiles.shape[1] * words.size if block_disks else 0,
        uniform=np.array([layout.as_words(tiles[:0]), layout.as_words(np.arange(layout.states))]),
        tile_links=_compact(np.vstack([tiles, neighbours(reversed_arcs(arcs)), neighbours(arcs)]).T, np.int32),
        pairs=np.array([[a, b, (a, b) in arcs, (b, a) in arcs] for a, b in pairs], np.int64),
        face_tiles=face_tiles,
        face_words=_compact(np.dstack([words, np.take_along_axis(masks, words, axis=1)]), np.int64),
        rank_of=rank_of,
        bit_of=layout.bit_of,
    )


@lru_cache(maxsize=16)
def symmetry(arcs: Arcs, tiling: Tiling, fixed: frozenset[int]) -> Symmetry:
    """The symmetry of a ball whose sources use only the `fixed` pegs."""
    (layout, tile_disks, block_disks), pegs = tiling, tiling.layout.pegs
    renamings = np.array(symmetries(pegs, arcs, fixed if block_disks else frozenset(range(pegs))))
    inverses = np.argsort(renamings, axis=1)
    bit_before = np.zeros((len(renamings), 64 * layout.words), np.uint16)
    for bits, inverse in zip(bit_before, inverses, strict=True):
        bits[layout.bit_of] = layout.bit_of.reshape([pegs] * layout.disks)[np.ix_(*[inverse] * layout.disks)].ravel()
    tile_before = renamed(np.arange(pegs**tile_disks), tile_disks, inverses)
    return Symmetry(renamings, _compact(tile_before, np.uint16), bit_before)


def _compact(array: Ints, kind: Any) -> Any:
    """Every array has one type and layout, so that the kernels compile once."""
    return np.array(array, kind, order="C")
