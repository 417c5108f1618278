"""Settings for the tests and for the examples in docstrings and docs."""

import os
import shutil

import pytest
from hypothesis import settings

from hanoi_graph.queries.method import engines, searching, three_pegs

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def program():
    """Finds a system program. Without it the test is skipped, but never in CI."""

    def find(name):
        if found := shutil.which(name):
            return found
        return (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")

    return find


@pytest.fixture(autouse=True)
def _no_search_so_far(monkeypatch):
    """Otherwise the choice of engine would depend on the tests that ran before."""
    monkeypatch.setattr(engines, "_plain_seconds", 0)


@pytest.fixture(scope="class", params=["plain", "tiles"])
def engine(request):
    """Every search that an engine can make at all goes to that engine."""
    with pytest.MonkeyPatch.context() as patch:
        for module in engines, searching:
            patch.setattr(module, "quicker_engine", lambda *_: request.param)
        patch.setattr(engines, "_MOST_STATES_OF_A_PLAIN_PATH", 1 << 20 if request.param == "plain" else 0)
        patch.setattr(engines, "_first_disks_for_diagrams", lambda *_: 0 if request.param == "diagrams" else 99)
        for name in "distance_array", "layer_sizes", "set_sizes", "eccentricity":
            patch.delattr(three_pegs.Recurrence, name)
        searching._answers.cache_clear()
        yield request.param
