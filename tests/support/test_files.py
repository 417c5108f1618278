import io

import pytest

import hanoi_graph as hg
from hanoi_graph.support.files import writing


def write_and_fail(file):
    with writing(file) as stream:
        stream.write(b"half")
        raise KeyboardInterrupt


def test_a_failure_keeps_the_old_file_and_leaves_nothing_else(tmp_path):
    file = tmp_path / "kept.txt"
    file.write_text("old")
    with pytest.raises(KeyboardInterrupt):
        write_and_fail(file)
    assert [(kept.name, kept.read_text()) for kept in tmp_path.iterdir()] == [("kept.txt", "old")]


@pytest.mark.parametrize("name", ["missing/file.txt", "."])
def test_an_unwritable_place_is_refused_before_the_work(name):
    with pytest.raises(hg.InputError, match="Cannot write"):
        write_and_fail(name)


@pytest.mark.parametrize("destination", [None, 3, io.StringIO()])
def test_what_takes_no_bytes_is_refused(destination):
    with pytest.raises(hg.InputError, match="open for bytes"):
        hg.save_explorer(hg.Puzzle(1), destination)
