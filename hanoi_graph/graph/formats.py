"""The graph's file formats, and what each costs."""

import io
from collections.abc import Callable
from typing import BinaryIO, NamedTuple

import numpy as np

from hanoi_graph.graph.edges import edge_array, moved_disks
from hanoi_graph.graph.text_formats import CSV, GEXF, GRAPHML, NODE_LINK
from hanoi_graph.model.puzzle import Puzzle


def _write_npz(puzzle: Puzzle, stream: BinaryIO) -> None:
    """The arrays of ``scipy.sparse.save_npz``. Disks go beside them: as entries, SciPy would take them for lengths."""
    count, edges = puzzle.state_count, edge_array(puzzle, ranks=True)
    keys = np.concatenate([edges @ (count, 1), (edges[:0] if puzzle.directed else edges) @ (1, count)])
    index = np.int32 if len(keys) < 1 << 31 else np.int64  # scipy.sparse.csgraph takes only the narrow one
    edges = np.empty((2, len(keys)), index).T
    keys.sort()
    np.divmod(keys, count, edges[:, 0], edges[:, 1], casting="unsafe")
    del keys
    draft = io.BytesIO()  # a zip file's bytes depend on whether its stream can seek
    np.savez(
        draft,
        format=b"csr",
        _is_array=True,
        shape=(count, count),
        data=np.ones(len(edges), np.int32),
        indices=edges[:, 1],
        indptr=np.bincount(edges[:, 0] + 1, minlength=count + 1).cumsum(dtype=index),
        disk=moved_disks(puzzle, edges, ranks=True).astype(np.int8),
    )
    stream.write(draft.getbuffer())


class Format(NamedTuple):
    """A writer, with measured costs in bytes. An item is a node or an edge."""

    write: Callable[[Puzzle, BinaryIO], None]
    memory_per_item: int
    bytes_per_item: int
    labels_per_edge: int


FORMATS = {
    "graphml": Format(GRAPHML.write, 16, 80, 3),
    "gexf": Format(GEXF.write, 16, 140, 3),
    "json": Format(NODE_LINK.write, 16, 55, 3),
    "csv": Format(CSV.write, 16, 5, 2),
    "npz": Format(_write_npz, 70, 14, 0),
}
