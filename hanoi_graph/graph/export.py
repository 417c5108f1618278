"""The graph as a file for other tools."""

import os
import shutil
from pathlib import Path

from hanoi_graph.graph.edges import edge_count
from hanoi_graph.graph.formats import FORMATS
from hanoi_graph.model.errors import TooLargeError, amount
from hanoi_graph.model.puzzle import Puzzle, takes_puzzle
from hanoi_graph.support.files import Destination, file_format, writing
from hanoi_graph.support.memory import require_memory, size_text


@takes_puzzle
def write_graph(puzzle: Puzzle, destination: Destination, *, format: str | None = None) -> None:
    """Write the whole graph to a file, or to a stream that is open for bytes.

    The extension, or else `format`, is ``graphml``, ``gexf``, ``json`` (node-link) or ``csv`` (edges), all with
    labels as ids, or ``npz`` (a SciPy sparse adjacency matrix, by rank).

    >>> write_graph(Puzzle(1), "edges.csv")
    >>> Path("edges.csv").read_text().split()
    ['source,target,disk', 'A,B,1', 'A,C,1', 'B,C,1']
    """
    name = file_format(destination, format, FORMATS)
    chosen, nodes, edges = FORMATS[name], puzzle.state_count, edge_count(puzzle)
    job, way_out = f"A .{name} file of {amount(nodes)} states", "Use fewer disks."
    require_memory(chosen.memory_per_item * (nodes + edges), job, way_out)
    with writing(destination) as stream:
        size = chosen.bytes_per_item * (nodes + edges) + chosen.labels_per_edge * puzzle.disks * edges
        if (free := _free_space(destination)) is not None and size > free:
            raise TooLargeError(f"{job} takes about {size_text(size)}, and its drive has {size_text(free)}. {way_out}")
        chosen.write(puzzle, stream)


def _free_space(destination: Destination) -> int | None:
    """None for a stream, a device or a pipe."""
    if not isinstance(destination, str | os.PathLike):
        return None
    file = Path(destination).expanduser()
    return None if file.exists() and not file.is_file() else shutil.disk_usage(file.resolve().parent).free
