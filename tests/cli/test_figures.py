import html
import re
import subprocess
from pathlib import Path

import pytest

import hanoi_graph as hg
from tests.cli.running import output, refusal, run


def test_draw_names_its_file_after_the_task():
    name = output("draw", "ACC", "CAA").strip()
    assert Path(name) == Path("output/hanoi-3-ACC-CAA.png")
    assert Path(name).read_bytes().startswith(b"\x89PNG")


def test_each_choice_of_paths_gives_its_own_figure():
    figures = {
        output("draw", "AB", "BA", "-o", "-", "--format", "dot", *flag) for flag in ([], ["--all"], ["--no-path"])
    }
    assert len(figures) == 3
    assert all("graph" in figure for figure in figures)


def test_values_from_a_table():
    def figure(table, *flags):
        return output("draw", 2, "--values", "-", *flags, "-o", "-", "--format", "dot", stdin=table)

    counted = figure("State\nAB\nab\nCC\n", "--values-label", "n")
    assert counted == figure(
        "s;n\n1;1,5\n1;2,5\n22;1\n0;NA\n", "--state-column", "s", "--value-column", "n", "--pad-zeros"
    )
    assert "Line 2" in refusal("draw", 2, "--values", "-", "--value-column", "n", stdin="state;n\nAA;1,234\n")


def test_a_point_is_ambiguous_beside_a_decimal_comma():
    draw = ["draw", 1, "--values", "-", "--value-column", "n", "-o", "-", "--format", "dot"]
    for table in "state\tn\nA\t1.234\nB\t12,5\n", "state;n;time\nA;1.234;12,5\n":
        assert re.search("Line 2: '1.234' could be .* '12,5'. Write 1234 or 1.2340", refusal(*draw, stdin=table))
    assert output(*draw, stdin="state;n\nA;1.2340\nB;12,5\n") == output(*draw, stdin="state;n\nA;1.234\nB;12.5\n")


def test_values_follow_the_notation_that_their_table_names():
    draw = ["draw", 2, "--values", "-", "-o", "-", "--format", "dot"]
    assert output(*draw, stdin="state,label_order\nAB,smallest-first\nAC,\n") == output(*draw, stdin="state\nBA\nAC\n")


def test_an_attempt_and_a_title_that_stays_text(program):
    title = 'Ann\'s "best" $x^2$ é'
    output("draw", 2, "--attempt", "-", "--title", title, "-o", "try.dot", stdin="A->C, C->B")
    drawn = subprocess.run([program("dot"), "-Tsvg", "try.dot"], capture_output=True, encoding="utf-8", check=True)
    assert {title, "first detour: move 1"} <= set(map(html.unescape, re.findall(">([^<>]+)</text>", drawn.stdout)))


def test_a_figure_shows_the_path_that_solve_prints():
    puzzle, drawn = hg.Puzzle(5, pegs=4), output("draw", "BABAD", "ACAAB", "-p", 4, "-o", "-", "--format", "dot")
    solved = hg.check(puzzle, output("solve", "BABAD", "ACAAB", "-p", 4), "BABAD", "ACAAB")
    assert drawn == hg.to_graphviz(puzzle, [solved.states]).source


def test_a_figure_keeps_to_the_memory_budget():
    assert "budget of 1 KB" in refusal("draw", 6, "-p", 4, "--distance-from", "A" * 6, "--memory", "1K")
    with pytest.raises(hg.TooLargeError, match="budget"):
        hg.save_figure(hg.Puzzle(8, pegs=4, rules="star"), "star.png", memory="1K")


@pytest.mark.parametrize(("save", "name"), [(hg.save_figure, "try.png"), (hg.save_animation, "try.gif")])
def test_an_unreadable_attempt_is_not_drawn(save, name):
    with pytest.raises(hg.InputError, match="cannot be drawn"):
        save(hg.Puzzle(2), name, attempt=hg.check(hg.Puzzle(2), "A->B, A->?, B->C"))


def test_a_class_is_one_task_of_a_table_with_a_named_column():
    Path("class.csv").write_text("disks,answer\n1,A->C\n1,B->C\n2,A->B\n")
    draw = ["draw", "--attempt", "class.csv", "-o", "-", "--format", "tex"]
    assert "--column" in refusal(*draw, 1)
    assert "different tasks" in refusal(*draw, "--column", "answer")
    done = run(*draw, 1, "--column", "answer")
    assert "1 of 2 attempts" in done.stdout
    assert "another task: 1 row" in done.stderr


def test_words_in_a_column_are_categories_and_a_range_has_two_ends():
    draw = ["draw", 1, "--values", "-", "--value-column", "kind", "-o", "-", "--format", "tex"]
    figure = output(*draw, "--style", "dark", stdin="state,kind\nA,slow\nA,fast\nA,fast\nB,stuck\nC,NA\n")
    assert re.findall(r"{(slow|fast|stuck|NA)}", figure) == ["fast", "stuck"]
    assert "0..7" in refusal(*draw, "--values-range", "7")
