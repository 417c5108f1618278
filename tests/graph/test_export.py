"""Exports, opened with the tools that they are for."""

import io
import json
import shutil
from pathlib import Path

import igraph
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import hanoi_graph as hg
from tests import oracle

FORMATS = ["graphml", "gexf", "json", "csv", "npz"]
PUZZLES = [hg.Puzzle(0), hg.Puzzle(3), hg.Puzzle(3, pegs=4, rules="cyclic"), hg.Puzzle(2, pegs=6, rules="star")]
each_puzzle = pytest.mark.parametrize("puzzle", PUZZLES, ids=repr)


def true_moves(puzzle):
    arcs = oracle.allowed(puzzle.pegs, puzzle.rules)
    return sorted(
        (before, after, next(disk for disk in range(1, 99) if before[-disk] != after[-disk]))
        for before in oracle.placements(puzzle.disks, puzzle.pegs)
        for after in oracle.neighbours(before, arcs)
    )


def as_moves(edges, directed):
    return sorted([*edges, *([] if directed else [(after, before, disk) for before, after, disk in edges])])


@each_puzzle
@pytest.mark.parametrize(
    ("name", "read"),
    [
        ("g.graphml", nx.read_graphml),
        ("g.gexf", nx.read_gexf),
        ("g.json", lambda name: nx.node_link_graph(json.loads(Path(name).read_bytes()), edges="edges")),
    ],
)
def test_networkx_reads_nodes_positions_and_moves(puzzle, name, read):
    hg.write_graph(puzzle, name)
    graph = read(name)
    assert list(graph) == [label or "-" for label in oracle.placements(puzzle.disks, puzzle.pegs)]
    assert [(node["x"], node["y"]) for node in graph.nodes.values()] == list(hg.layout(puzzle).values())
    assert as_moves(list(graph.edges(data="disk")), graph.is_directed()) == true_moves(puzzle)


@each_puzzle
def test_igraph_reads_graphml(puzzle):
    hg.write_graph(puzzle, "g.graphml")
    graph = igraph.Graph.Read_GraphML("g.graphml")
    ids = graph.vs["id"]
    assert ids == [label or "-" for label in oracle.placements(puzzle.disks, puzzle.pegs)]
    edges = [(ids[edge.source], ids[edge.target], edge["disk"]) for edge in graph.es]
    assert as_moves(edges, graph.is_directed()) == true_moves(puzzle)


@pytest.mark.parametrize("puzzle", [*PUZZLES, hg.Puzzle(1, pegs=8), hg.Puzzle(10)], ids=repr)
def test_pandas_reads_csv(puzzle):
    hg.write_graph(puzzle, "g.csv")
    table = pd.read_csv("g.csv")
    assert list(table) == ["source", "target", "disk"]
    assert as_moves(list(table.itertuples(index=False, name=None)), puzzle.directed) == true_moves(puzzle)


@each_puzzle
def test_scipy_reads_npz_and_finds_the_distances(puzzle):
    hg.write_graph(puzzle, "g.npz")
    matrix, labels = sparse.load_npz("g.npz"), oracle.placements(puzzle.disks, puzzle.pegs)
    with np.load("g.npz") as arrays:
        entries = zip(*matrix.nonzero(), arrays["disk"], strict=True)
    assert [(labels[row], labels[column], disk) for row, column, disk in entries] == true_moves(puzzle)
    distances = oracle.search(labels[0], puzzle.pegs, puzzle.rules)[0]
    assert sparse.csgraph.shortest_path(matrix, indices=0).tolist() == [distances[label] for label in labels]


def test_labels_follow_the_order():
    hg.write_graph(hg.Puzzle(2, order="smallest-first"), "g.csv")
    assert "AA,BA,1" in Path("g.csv").read_text().split()


@pytest.mark.parametrize("name", FORMATS)
def test_a_stream_gets_the_same_bytes_with_no_date(name):
    stream = io.BytesIO()
    hg.write_graph(hg.Puzzle(2), stream, format=name)
    hg.write_graph(hg.Puzzle(2), f"g.{name}")
    assert stream.getvalue() == Path(f"g.{name}").read_bytes()
    assert b"lastmodifieddate" not in stream.getvalue()


@pytest.mark.parametrize("name", FORMATS)
def test_a_refusal_keeps_the_old_file(name, monkeypatch):
    file = Path(f"g.{name}")
    file.write_text("old")
    with pytest.raises(hg.TooLargeError, match="memory"):
        hg.write_graph(hg.Puzzle(1000), file)
    nearly_full = shutil.disk_usage(".")._replace(free=100)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: nearly_full)
    with pytest.raises(hg.TooLargeError, match="its drive has 100 bytes"):
        hg.write_graph(hg.Puzzle(3), file)
    assert [(file.name, file.read_text()) for file in Path().iterdir()] == [(f"g.{name}", "old")]


def test_gexf_has_the_positions_that_gephi_reads():
    hg.write_graph(hg.Puzzle(2), "g.gexf")
    corner = nx.read_gexf("g.gexf").nodes["BB"]["viz"]["position"]
    assert corner == pytest.approx({"x": 75, "y": 75 * 3**0.5, "z": 0})


@pytest.mark.parametrize(
    ("name", "read"),
    [
        ("g.graphml", nx.read_graphml),
        ("g.gexf", nx.read_gexf),
        ("g.json", lambda name: nx.node_link_graph(json.loads(Path(name).read_text("ascii")), edges="edges")),
    ],
)
def test_many_rows_with_names_outside_ascii_equal_the_networkx_graph(name, read):
    puzzle = hg.Puzzle(8, peg_names="左MÉ")
    hg.write_graph(puzzle, name)
    edges = hg.build_graph(puzzle).edges(data="disk")
    expected = [(puzzle.label(before), puzzle.label(after), disk) for before, after, disk in edges]
    assert as_moves(list(read(name).edges(data="disk")), False) == as_moves(expected, False)
