"""What a notebook shows for each `Shown` value: a sentence, a picture and a table, quickly at any size."""

from collections.abc import Callable, Iterable
from functools import singledispatch
from html import escape
from io import BytesIO
from itertools import accumulate, islice
from typing import Any

from PIL import Image

from hanoi_graph.drawing.figure import save_figure
from hanoi_graph.drawing.inline import image_tag
from hanoi_graph.drawing.peg_figure import save_pegs
from hanoi_graph.grading.verdict import Verdict
from hanoi_graph.graph.edges import most_disks
from hanoi_graph.model.errors import HanoiError, amount, counted
from hanoi_graph.model.path import Path
from hanoi_graph.model.puzzle import Puzzle
from hanoi_graph.queries.state_set import StateSet

_MOST_EDGES = 1200  # a larger graph takes a while, and shows little at this size
_MOST_MOVES = 15
_MOST_STATES = 8
_MOST_DISKS_LISTED = 10_000  # finding a first move takes quadratic time
_LONGEST_LABEL = 64
_DPI = 200  # two dots for each pixel of the page


@singledispatch
def as_html(value: object) -> str:
    """Each kind of value registers its view."""
    return view(repr(value))


@as_html.register
def _puzzle(puzzle: Puzzle) -> str:
    ends = dict(zip(["Start", "Goal"], puzzle.endpoints(), strict=True))
    size = f"{counted(puzzle.disks, 'disk')} on {puzzle.pegs} pegs"
    sentence = f"{size}, {puzzle.rules} rules: {counted(puzzle.state_count, 'state')}."
    if puzzle.disks <= most_disks(puzzle, _MOST_EDGES):
        return view(sentence, picture(save_figure, puzzle))
    rows = [(name, label(puzzle, state)) for name, state in ends.items()]
    return view(sentence, picture(save_pegs, puzzle, ends.values(), captions=ends), rows)


@as_html.register
def _path(path: Path) -> str:
    puzzle = path.puzzle
    sentence = f"{counted(path.length, 'move')} from {label(puzzle, path.start)} to {label(puzzle, path.goal)}."
    moves = list(islice(path, _MOST_MOVES)) if puzzle.disks <= _MOST_DISKS_LISTED else []
    states = accumulate(moves, puzzle.apply, initial=path.start)
    steps = zip(["Start", *map(puzzle.move_text, moves)], states, strict=True)
    rows = [(str(number), words, label(puzzle, state)) for number, (words, state) in enumerate(steps)]
    if rest := path.length - len(moves):
        rows.append(("…", f"{amount(rest)} more", label(puzzle, path.goal)))
    drawn = "" if rest else picture(save_pegs, puzzle, path)
    drawn = drawn or picture(save_pegs, puzzle, [path.start, path.goal], captions=["Start", "Goal"])
    return view(sentence, drawn, rows)


@as_html.register
def _verdict(verdict: Verdict) -> str:
    puzzle = verdict.puzzle
    states = {"Start": verdict.start, "Last state": verdict.last_state, "Goal": verdict.goal}
    rows = [("Status", verdict.status), *((name, label(puzzle, state)) for name, state in states.items())]
    for name in "legal_moves", "optimal_length", "wasted_moves", "distance_left", "first_detour", "first_illegal":
        if (number := getattr(verdict, name)) is not None:
            rows.append((name.replace("_", " ").capitalize(), amount(number)))
    is_small = puzzle.disks <= most_disks(puzzle, _MOST_EDGES) and verdict.legal_moves <= _MOST_EDGES
    drawn = picture(save_figure, puzzle, attempt=verdict) if is_small else ""
    drawn = drawn or picture(save_pegs, puzzle, states.values(), captions=states)
    return view(verdict.reason, drawn, rows)


@as_html.register
def _state_set(states: StateSet) -> str:
    puzzle, first = states.puzzle, list(islice(states, _MOST_STATES))
    rows = [(str(index), label(puzzle, state)) for index, state in enumerate(first)]
    rows += [("…", f"{amount(states.size - len(first))} more")] * (states.size > len(first))
    return view(f"A set of {counted(states.size, 'state')}.", picture(save_pegs, puzzle, first) if first else "", rows)


def view(sentence: str, image: str = "", rows: Iterable[Iterable[str]] = ()) -> str:
    """Words become HTML only here. The classes keep a notebook from reading $...$ as mathematics."""
    cells = ("".join(f'<td style="text-align: left">{escape(cell)}</td>' for cell in row) for row in rows)
    table = "".join(f"<tr>{row}</tr>" for row in cells)
    return (
        f'<div class="tex2jax_ignore mathjax_ignore"><p>{escape(sentence)}</p>'
        '<div style="display: flex; flex-wrap: wrap; align-items: flex-start; gap: 1em">'
        f"{image}{table and f'<table>{table}</table>'}</div></div>"
    )


def picture(save: Callable[..., None], puzzle: Puzzle, *arguments: Any, **options: Any) -> str:
    """What `save` draws, or nothing if it refuses: the words still show."""
    try:
        save(puzzle, stream := BytesIO(), *arguments, format="png", dpi=_DPI, **options)
    except HanoiError:
        return ""
    subject = "The pegs" if save is save_pegs else "The state graph"
    return image_tag(stream.getvalue(), "png", subject, Image.open(stream).width // 2)


def label(puzzle: Puzzle, state: int) -> str:
    """A long label loses its middle."""
    text, end = puzzle.label(state), _LONGEST_LABEL // 4
    return text if len(text) <= _LONGEST_LABEL else f"{text[:end]}…{text[-end:]}"
