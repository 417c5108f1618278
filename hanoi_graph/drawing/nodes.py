"""How each state looks: plain, on a path, or at the start or goal of one."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from hanoi_graph.drawing.scene import Lines, Nodes
from hanoi_graph.drawing.shading import Shading
from hanoi_graph.drawing.sizes import Sizes
from hanoi_graph.drawing.style import Style, ink_on, tint
from hanoi_graph.support.arrays import Ints

SQUARE_RADIUS = 0.92
"""The half side of a square that looks as large as a circle of radius 1."""
_FEW_SHADED = 1000
_BEAD = "bead"


def style_nodes(
    count: int, paths: list[Lines], starts: Ints, goals: Ints, sizes: Sizes, shading: Shading | None
) -> tuple[Nodes, ...]:
    """The states that show, in groups. A start is a dark circle, and a goal a dark square."""
    style, radius, font, groups = sizes.style, sizes.node_radius, sizes.font_size, []
    if radius:
        colour = style.edge if shading or sizes.shows_states else style.dot
        fill, rim = (style.paper, sizes.edge_width) if sizes.shows_states else (colour, 0)
        plain = Nodes("state", np.arange(count), "circle", radius, fill, colour, rim, font, style.ink)
        groups.append(plain)
        first_visitor = np.full(count, -1)
        for index, path in enumerate(paths):
            ranks = np.unique(path.ends)
            first_visitor[ranks[first_visitor[ranks] < 0]] = index
            for first in np.unique(first_visitor[ranks]):
                here = replace(plain, name=f"state on {path.name}", ranks=ranks[first_visitor[ranks] == first])
                groups.append(_visited(here, paths[first], path, style))
    outline = style.ink if font else style.paper
    start = Nodes("start", starts, "circle", sizes.end_radius, style.ink, outline, 0.8, font, style.paper)
    if shading or sizes.kind == "pictures":  # the inside has something to show
        start = replace(start, fill=style.paper, outline=style.ink, outline_width=start.radius / 8 + 0.9, ink=style.ink)
    goal = replace(start, name="goal", ranks=goals, shape="square", radius=SQUARE_RADIUS * start.radius)
    groups += [goal, start]  # where the two overlap, the square's corners still show

    if shading and not radius:
        shaded = np.flatnonzero(shading.shades >= 0)
        few = len(shaded) <= _FEW_SHADED
        size = max(0.6 * sizes.unit, 1.6 * few)
        specks = Nodes("state", shaded, "circle", size, style.dot, style.dot, 0, 0, style.ink)
        # Specks would hide a path, so its states keep its colour, as beads that run together.
        beads = [
            replace(specks, name=_BEAD, ranks=np.unique(path.ends), radius=path.width / 2, fill=path.colour)
            for path in paths
        ]
        groups = [specks, *([] if few else beads), *groups]
    owner = np.full(count, -1)  # the last group to claim a state keeps it
    for index, group in enumerate(groups):
        owner[group.ranks] = index
    kept = (replace(group, ranks=np.flatnonzero(owner == index)) for index, group in enumerate(groups))
    parts = (
        part
        for group in kept
        for part in (_shaded(group, shading, sizes) if shading and group.name != _BEAD else [group])
    )
    return tuple(part for part in parts if len(part.ranks))


def _shaded(group: Nodes, shading: Shading, sizes: Sizes) -> Iterator[Nodes]:
    """Split a group by shade. A state with no value gets no colour that could pass for one."""
    shades = shading.shades[group.ranks]
    yield replace(group, ranks=group.ranks[shades < 0], fill=sizes.style.paper if group.outline_width else group.fill)
    if sizes.kind == "dots":
        group = replace(group, radius=max(group.radius, min(2 * sizes.node_radius, 0.4 * sizes.unit)))
    for shade in np.unique(shades[shades >= 0]).tolist():
        fill = shading.colours[shade]
        ranks = group.ranks[shades == shade]
        yield replace(group, name=f"{group.name} shade {shade}", ranks=ranks, fill=fill, ink=ink_on(fill))


def _visited(plain: Nodes, first: Lines, last: Lines, style: Style) -> Nodes:
    """Where paths meet, the rim shows the first and the middle shows the last."""
    if plain.outline_width:
        fill = (
            style.paper if last.colour == style.ink else tint(last.colour, 0.14 if first is last else 0.3, style.paper)
        )
        return replace(plain, fill=fill, outline=first.colour, outline_width=2 * plain.outline_width)
    if plain.radius < last.width / 2:  # the line would hide the dot
        return replace(plain, fill=last.colour, radius=last.width / 2)
    return replace(plain, fill=last.colour, outline=first.colour, outline_width=0 if first is last else 1)
