import os
import subprocess
import sys
from decimal import Decimal

import pytest

from tests.cli.running import COMMAND, json_output, output, refusal


@pytest.mark.parametrize(
    ("arguments", "printed"),
    [
        ([], 31),
        (["0"], 0),
        (["-n", "3", "--from", "b", "--to", "A", "--rules", "cyclic"], 21),
        (["001", "222"], 7),
        (["001", "222", "--order", "smallest-first"], 4),
        (["112", "333", "--first-peg", "1"], 7),
        (["0b101", "[[], [], [3, 2, 1]]"], 4),
        (["0b000101", "0b101010"], 4),
        (["AB", "BA", "--count-paths"], 2),
    ],
)
def test_distance(arguments, printed):
    assert output("distance", *arguments) == f"{printed}\n"


def test_states_from_standard_input():
    assert (
        output("distance", "-", stdin="\ufeffACC\r\nCAA\r\n\r\n") == output("distance", "-", stdin="ACC CAA") == "5\n"
    )
    assert "two states" in refusal("distance", "-", stdin="")


def test_large_numbers_print_exactly():
    assert Decimal(output("distance", 20_000)) == 2**20_000 - 1
    assert json_output("distance", 53)["distance"] == 2**53 - 1
    assert json_output("distance", 54) == {"start": "A" * 54, "goal": "C" * 54, "distance": str(2**54 - 1)}


def test_solve():
    assert output("solve", 2) == "Move disk 1 from A to B\nMove disk 2 from A to C\nMove disk 1 from B to C\n"
    assert output("solve", 9) == output("solve", 9, "--recursive")
    assert output("solve", "AB", "AB") == ""
    assert output("solve", 64, "--skip", 2**63 - 1, "--limit", 1) == "Move disk 64 from A to C\n"
    assert output("solve", 3, "--show").count("─A─") == 8


def test_solve_as_json():
    assert json_output("solve", 1, "--first-peg", 1) == {"start": "A", "goal": "C", "length": 1, "moves": [[1, 1, 3]]}
    assert json_output("solve", 0)["moves"] == []
    both = json_output("solve", "AB", "BA", "--all")
    assert both["paths"] == [both["moves"], [[2, 0, 2], [1, 1, 0], [2, 2, 1]]]


def test_an_endless_listing_ends_quietly_when_its_reader_leaves():
    with subprocess.Popen([*COMMAND, "solve", "-n", "64"], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as solver:
        assert solver.stdout.readline().strip() == b"Move disk 1 from A to B"
        solver.stdout.close()
        assert (solver.stderr.read(), solver.wait(20)) == (b"", 0)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_sees_the_stacks_and_is_spared_an_endless_listing():
    screen, terminal = os.openpty()
    done = subprocess.run([*COMMAND, "solve", "A" * 30, "B" + "C" * 29], stdout=terminal, stderr=terminal, timeout=20)
    shown = os.read(screen, 4096).decode()
    os.close(screen)
    os.close(terminal)
    assert done.returncode == 2
    assert "goal:  A: [], B: [30], C: [29, 28," in shown
    assert "--limit" in shown


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("distance ABD AAA", "--pegs 4"),
        ("distance AAA CC", "differ in length"),
        ("distance [[1],[1],[]] AA", "twice"),
        ("distance -n -1", "0 or more"),
        ("distance -3", "negative"),
        ("distance 011", "give a goal"),
        ("distance 4 -n 5", "twice"),
        ("distance 0b1 0b101", "Pass -n"),
        ("distance AA CC --to B", "Leave them out"),
        ("distance --to Z", "no peg Z"),
        ("distance -n 1000000000", "limit"),
        ("distance --pegs x", "not a valid integer"),
        ("solve -n 64 --json", "--limit"),
        ("solve AB CC --recursive", "tower to tower"),
        ("solve --rules linear --recursive", "classic rules"),
        ("verify 60", "limit"),
        ("solve 3 A C", "--from and --to"),
        ("layers ABC", "--start"),
        ("stats --only diameter radius", "--only diameter,radius"),
        ("verify -p 4", "three classic pegs"),
        ("draw 3 -o missing/figure.png", "Cannot write"),
        ("draw 3 -o figure.bmp", ".png"),
        ("draw 3 --format bmp", ".png"),
        ("draw 3 --format svg -o figure.png", "Change one"),
        ("draw 3 figure.png", "after -o"),
        ("draw 40 --no-path -p 5", "disks"),
    ],
)
def test_bad_input(arguments, cause):
    assert cause in refusal(*arguments.split())


def test_a_three_peg_distance_imports_nothing_heavy():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *COMMAND[1:], "distance"], capture_output=True, text=True
    )
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "click" in imported
    assert not imported & {"numpy", "numba", "networkx", "matplotlib"}
