"""Writing the graph for other tools."""

from collections.abc import Iterator

from benchmarks.harness import Row, benchmark, measure

_NETWORKX = """
import networkx as nx, scipy.sparse

def labelled(graph):
    return nx.relabel_nodes(graph, dict(graph.nodes(data="label")))

hg.build_graph(hg.Puzzle(2))
"""
_WRITERS = {
    "csv": (12, "nx.write_edgelist(labelled({}), 'graph.csv', delimiter=',', data=['disk'])"),
    "npz": (12, "scipy.sparse.save_npz('graph.npz', nx.to_scipy_sparse_array({}), compressed=False)"),
    "graphml": (11, "nx.write_graphml(labelled({}), 'graph.graphml')"),
    "gexf": (11, "nx.write_gexf(labelled({}), 'graph.gexf')"),
}


@benchmark
def export() -> Iterator[Row]:
    for name, (disks, writer) in _WRITERS.items():
        call = "hg.write_graph(hg.Puzzle({}), 'graph.{}')"
        ours = measure(call.format(disks, name), call.format(2, name))
        theirs = measure(writer.format(f"hg.build_graph(hg.Puzzle({disks}))"), _NETWORKX, repeat=1)
        work = f"`write_graph`, {disks} disks, `.{name}`"
        yield Row(work, ours.seconds, "`build_graph`, then networkx", theirs.seconds, 10)
