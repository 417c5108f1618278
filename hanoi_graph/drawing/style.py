"""The colours, and the sizes that suit the room between two neighbouring states."""

from dataclasses import dataclass, replace
from typing import Literal

from hanoi_graph.drawing.scene import LETTER_WIDTH

PAPER = "#ffffff"
INK = "#1c2128"
EDGE = "#9aa3ad"
DOT = "#6b7580"
FINE_EDGE = "#4d5661"
DETOUR = "#ffe14d"
PATH_COLOURS = ("#e2620a", "#12408f", "#6cc0f0", "#00694d", "#e8b800", "#8a2a6b")
"""Neighbours differ in lightness as well as hue, for colour-blind readers and grey print."""

DISK_COLOURS = ("#56b4e9", "#009e73", "#e69f00", "#cc79a7", "#0072b2", "#d55e00", "#6a3d9a", "#8c8c00", "#7f3b08", INK)
"""From disk 1 on, and then again."""

PAGE_SIDE = 480
_SMALLEST_FONT = 5.0
_MOST_LETTERS = 4
_LEAST_UNIT_FOR_DOTS = 6.0
_SMALLEST_DOT = 0.7
_SMALLEST_END = 2.5
_NODE_SHARE = {"labels": 0.345, "pictures": 0.4}  # the radius, in units

NodeKind = Literal["auto", "labels", "dots", "pictures"]


def natural_side(span: float, disks: int, nodes: NodeKind, clearance: float) -> float:
    """The width in points for a graph that is `span` edges across.

    That is at most a page's, and less if it is simple, unless labels or pictures that were asked for need more.
    """
    return max(min(130 + 36 * span, PAGE_SIDE), legible_side(span, disks, nodes, clearance))


def legible_side(span: float, disks: int, nodes: NodeKind, clearance: float) -> float:
    """The width in points at which labels or pictures are easy to read; 0 for other kinds of node."""
    radius = {"labels": 6.5 * _radius_in_ems(disks), "pictures": 13}.get(nodes, 0)
    return span * radius / _share(nodes, clearance) if radius else 0


def _radius_in_ems(disks: int) -> float:
    return max(disks, 2) * LETTER_WIDTH / 2 + (0.25 if disks > 2 else 0.4)


def _share(nodes: str, clearance: float) -> float:
    return min(_NODE_SHARE.get(nodes, 0.17), 0.8 * clearance)


@dataclass(frozen=True)
class Style:
    """Sizes in points. A `font_size` of 0 means no labels, and a `node_radius` of 0 bare lines."""

    kind: Literal["labels", "dots", "pictures", "lines"]
    unit: float
    font_size: float
    node_radius: float
    end_radius: float
    edge_width: float
    edge_colour: str
    path_width: float
    caption_size: float


def choose_style(disks: int, unit: float, side: float, nodes: NodeKind, clearance: float) -> Style:
    """Unless told otherwise: labels where they are legible, else dots where they stay apart, else bare lines."""
    caption = _clamp(side / 22, 6.5, 10)
    font = min(_share("labels", clearance) * unit / _radius_in_ems(disks), 11 if unit < 100 else 14)
    if disks and nodes == "pictures":
        radius = min(_share(nodes, clearance) * unit, 30)
        return Style("pictures", unit, 0, radius, radius, 0.8, EDGE, 0.27 * caption, caption)
    if disks and (nodes == "labels" or (nodes == "auto" and disks <= _MOST_LETTERS and font >= _SMALLEST_FONT)):
        radius = font * _radius_in_ems(disks)
        return Style("labels", unit, font, radius, radius, font / 10, EDGE, 0.29 * font, caption)
    dot = min(_share("dots", clearance) * unit, 3.2)
    if nodes != "dots" and (unit < _LEAST_UNIT_FOR_DOTS or dot < _SMALLEST_DOT):
        dot = 0
    edge_width = _clamp(0.18 * unit, 0.12, 0.8) * (1 if clearance >= 0.5 else 0.55)
    edge_colour = EDGE if dot or unit > 3 else FINE_EDGE  # hairlines look paler than they are
    end = min(max(0.6 * caption, 1.7 * dot), 0.85 * clearance * unit if dot else 99)
    return Style("dots" if dot else "lines", unit, 0, dot, end, edge_width, edge_colour, 0.27 * caption, caption)


def with_ends_clear_of_path(style: Style, reach: float) -> Style:
    """Marks for the start and goal that leave room between them, where paths are only `reach` points across."""
    radius = max(reach / 4, _SMALLEST_END, 1.3 * style.node_radius)
    return replace(style, end_radius=min(radius, style.end_radius))


def disk_colour(disk: int) -> str:
    """The colour of a disk, and of its moves."""
    return DISK_COLOURS[(disk - 1) % len(DISK_COLOURS)]


def ink_on(fill: str) -> str:
    """Dark or light, whichever is easier to read on a colour."""
    red, green, blue = bytes.fromhex(fill[1:])
    return INK if 0.3 * red + 0.59 * green + 0.11 * blue > 125 else PAPER


def tint(colour: str, strength: float) -> str:
    """A pale form of a colour, to lie behind dark text.

    >>> tint("#000000", 0.2)
    '#cccccc'
    """
    return "#" + bytes(round(255 - strength * (255 - part)) for part in bytes.fromhex(colour[1:])).hex()


def _clamp(value: float, least: float, most: float) -> float:
    return max(least, min(value, most))
