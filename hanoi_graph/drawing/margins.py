"""All that stands around the graph: names, key, map, colour bar, notes and title."""

from dataclasses import replace

import numpy as np

from hanoi_graph.drawing.captions import Row, caption_corners, key, tower_names
from hanoi_graph.drawing.plain_text import plain_text
from hanoi_graph.drawing.request import Look
from hanoi_graph.drawing.scene import POINTS_PER_INCH, Caption, Polygons, text_width, wrapped
from hanoi_graph.drawing.shading import Shading, colour_bar
from hanoi_graph.drawing.shapes import CIRCLE, RING
from hanoi_graph.drawing.sizes import PAGE_SIDE, Sizes
from hanoi_graph.drawing.style import tint
from hanoi_graph.drawing.view import View
from hanoi_graph.support.arrays import Floats

_LONGEST_PREFIX = 200


def surround(
    view: View, extent: Floats, sizes: Sizes, rows: list[Row], shading: Shading | None, notes: list[str], look: Look
) -> tuple[list[Caption], list[Polygons], Floats]:
    """The margins of a graph that `extent` bounds, from the inside out, and points that bound the whole."""
    style, size, (left, right) = sizes.style, sizes.caption_size, np.sort(extent[:, 0])[[0, -1]]
    captions, middle = tower_names(view, sizes.unit * view.layout, sizes), (left + right) / 2

    def bounds() -> Floats:
        return np.vstack([extent, *map(caption_corners, captions)])

    if shading and shading.categories:
        named = zip(shading.categories, shading.colours, strict=False)
        rows = [
            *rows,
            (shading.label, []),
            *((name, [Polygons("key", 0.5 * size * CIRCLE, fill)]) for name, fill in named),
        ]
    top = bounds()[:, 1].max()
    explained, symbols = key(view, rows, np.array([bounds()[:, 0].min(), top]), sizes)
    captions += explained
    if view.is_close_up:
        side = max(0.2 * (right - left), 4 * size)
        start = max([right - side, *(caption_corners(one)[1, 0] + size for one in explained)])
        is_triangle = view.shown.pegs == 3 and view.copies == 1
        small_map = _map(view, np.array([start, top - side if is_triangle else top + size]), side, sizes)
        symbols += small_map
        extent = np.vstack([extent, *(part.corners.reshape(-1, 2) for part in small_map)])
    if shading and not shading.categories and style.key is not False:
        width = max(0.55 * (right - left), 12 * size)
        numbers, bar = colour_bar(shading, middle, bounds()[:, 1].min() - 0.6 * size, width, size, style.ink)
        captions, symbols = captions + numbers, symbols + bar
        extent = np.vstack([extent, *bar[0].corners])
    inches = look.get("width")
    room = 0.9 * inches * POINTS_PER_INCH if inches else max(right - left, PAGE_SIDE)
    prefixes = _prefix_notes(view, sizes)
    fitted = max(min([size, *((right - left) / text_width(note, 1) for note in prefixes if note)]), 0.7 * size)
    below = [(note, fitted, style.ink) for note in prefixes]
    for note, small, colour in [*below, (" ".join(filter(None, notes)), 0.85 * size, style.dot)]:
        for line in wrapped(note, room, small):
            captions.append(Caption(line, middle, bounds()[:, 1].min() - 0.7 * size, "center", small, colour))
    for index, line in enumerate(reversed(wrapped(plain_text(look.get("title") or ""), room, 1.3 * size))):
        above = bounds()[:, 1].max() + (0.8 if index else 1.5) * size
        captions.append(Caption(line, middle, above, "center", 1.3 * size, style.ink))
    return captions, symbols, bounds()


def _prefix_notes(view: View, sizes: Sizes) -> list[str]:
    """The letters that all labels of a copy share, with a * for each of the others."""
    larger, notes = replace(view.whole, disks=view.whole.disks - view.region.disks), []
    order = np.argsort(view.layout[:, 0].reshape(view.copies, -1).mean(axis=1))
    for caption, copy in zip(["close_up"] if view.copies == 1 else ["left", "right"], order, strict=True):
        pieces = [larger.label(view.region.prefixes[copy]), "*" * view.region.disks]
        text = "".join(pieces if larger.order == "largest-first" else pieces[::-1])
        notes.append(
            sizes.style.say(caption, states=text if len(text) <= _LONGEST_PREFIX else f"{text[:40]}...{text[-40:]}")
        )
    return notes if view.is_close_up else []


def _map(view: View, corner: Floats, side: float, sizes: Sizes) -> list[Polygons]:
    """The whole graph in a small square with this lower left corner, and a ring where the close-up lies."""
    puzzle, style = view.whole, sizes.style
    coarse = View(puzzle, min(puzzle.disks - view.region.disks, 4 if puzzle.pegs == 3 else 2))
    cell = View(puzzle, 1).layout
    cells = coarse.layout[:, None] + (cell - cell.mean(axis=0)) * (1 if puzzle.pegs == 3 else 0.8)
    cells -= cells.min(axis=(0, 1))
    cells = corner + cells * side / cells.max()
    here = cells[np.unique(coarse.ranks(view.whole_states(np.array([0, len(view.states) - 1]))))]
    shapes = [Polygons("map", cells, tint(style.dot, 0.45, style.paper)), Polygons("map", here, style.paths[0])]
    if np.ptp(here[..., 0]) < side / 5:  # or it is plain to see
        shapes.append(Polygons("map", here.mean(axis=(0, 1)) + side / 7 * RING, style.ink))
    return shapes
