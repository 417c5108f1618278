import json
from pathlib import Path

import pytest

from tests.cli.running import json_output, output, refusal, run

PIPED = ["distance", "--pairs", "-"]


@pytest.mark.parametrize(("encoding", "written"), [("cp1252", "cp1252"), ("utf-16", "utf-8-sig"), ("utf-8", "utf-8")])
def test_other_columns_pass_through(encoding, written):
    Path("in.csv").write_bytes("Who;From;To\r\nZoë;ACC ;CAA\r\n".encode(encoding))
    output("distance", "--pairs", "in.csv", "-o", "out.csv", "--start-column", "from", "--goal-column", "to")
    assert Path("out.csv").read_text(written) == "Who;From;To;distance\nZoë;ACC ;CAA;5\n"


def test_json_cells_pass_through_and_large_answers_are_strings():
    rows = [{"id": 1.5, "start": [[2], [1], []], "goal": "BA"}, {"id": [None], "start": "A" * 64, "goal": "C" * 64}]
    assert json_output(*PIPED, "--count-paths", stdin="\n".join(map(json.dumps, rows))) == [
        rows[0] | {"distance": 3, "shortest_paths": 2},
        rows[1] | {"distance": str(2**64 - 1), "shortest_paths": 1},
    ]


def test_keeps_a_distance_column_that_is_there():
    done = run(*PIPED, stdin="start,goal,distance\nAA,CC,4\n")
    assert done.stdout == "start,goal,distance,distance_2\nAA,CC,4,3\n"
    assert "distance_2" in done.stderr


def test_refusals_leave_no_file():
    too_large = f"start,goal\nAA,AA\n{'AB' * 20},{'CD' * 20}\n"
    assert "Line 3: This needs a search" in refusal(*PIPED, "-p", 4, "-o", "out.csv", stdin=too_large)
    assert "Cannot read absent.csv" in refusal("distance", "--pairs", "absent.csv")
    assert "--pairs" in refusal("distance", "pairs.csv")


@pytest.mark.parametrize("opening", ["\ufeff", "sep=;\n", "\ufeffsep=;\n", "sep=|\n"])
def test_what_excel_needs_is_kept(opening):
    delimiter = "|" if "|" in opening else ";"
    table = opening + "who start goal\nJosé AA CC\n".replace(" ", delimiter)
    answered = opening + "who start goal distance\nJosé AA CC 3\n".replace(" ", delimiter)
    assert output(*PIPED, stdin=table) == answered
    assert json_output(*PIPED, stdin=table)[0]["who"] == "José"


@pytest.mark.parametrize("flags", [["--order", "smallest-first"], ["-p", 4], ["--rules", "cyclic"], ["--first-peg", 1]])
def test_options_are_written_so_that_the_table_reads_back(flags):
    table = "start,goal,answer\n1112,2222,\n"
    (row,) = json_output(*PIPED, stdin=output(*PIPED, *flags, stdin=table))
    assert int(row["distance"]) == row["distance_2"]
    (row,) = json_output(*PIPED, stdin=output("check", "-", "--column", "answer", *flags, stdin=table))
    assert int(row["optimal_length"]) == row["distance"]


def test_an_option_fills_the_blanks_in_its_column():
    table = output(*PIPED, "-p", 4, stdin="start,goal,pegs\nAAA,CCC,\nAAA,CCC,3\n")
    assert [(row["pegs"], row["distance_2"]) for row in json_output(*PIPED, stdin=table)] == [("4", 5), ("3", 7)]


def test_ends_of_unequal_size_blame_neither():
    table = 'start,goal\n"[[3, 2, 1], [], []]","[[], [], [2, 1]]"\n'
    assert "Line 2: the start has 3 disks, but the goal has 2" in refusal(*PIPED, stdin=table)
