"""Styles, their palettes and their fonts."""

import io
from itertools import combinations

import matplotlib.style
import numpy as np
import pytest
from matplotlib.colors import to_hex, to_rgb
from matplotlib.figure import Figure
from PIL import Image

import hanoi_graph as hg
from hanoi_graph.drawing.compose import compose
from hanoi_graph.drawing.fonts import families

TWO = hg.Puzzle(2)
# Machado, Oliveira and Fernandes (2009), at full severity, for linear RGB.
SIGHTS = {
    "usual": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}


def lab(colour, sight):
    linear = (SIGHTS[sight] @ np.array(to_rgb(colour)) ** 2.2).clip(0, 1)
    xyz = [[0.434, 0.376, 0.190], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]] @ linear  # as shares of white
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def texts(puzzle, style):
    return [caption.text for caption in compose(puzzle, None, {"style": style}).captions]


def written(format, **look):
    hg.save_figure(TWO, stream := io.BytesIO(), format=format, **look)
    return stream


@pytest.mark.parametrize("sight", SIGHTS)
@pytest.mark.parametrize("name", ["light", "dark", "print"])
def test_colours_stay_apart_for_colour_blind_readers(name, sight):
    style = hg.Style.named(name)
    for palette, least in (style.paths, 18), (style.disks[:6], 12):
        for one, other in combinations([*palette, style.paper], 2):
            assert np.linalg.norm(lab(one, sight) - lab(other, sight)) > least, (one, other)


@pytest.mark.parametrize("disks", [3, 5, 8])
def test_print_is_black_and_white_with_a_heavy_path(disks):
    scene = compose(hg.Puzzle(disks), None, {"style": "print"})
    used = {one.colour for one in scene.edges + scene.paths + scene.captions}
    used |= {one.fill for one in scene.nodes + scene.polygons} | {one.outline for one in scene.nodes}
    assert used <= {"#000000", "#ffffff"}
    assert scene.paths[0].width > 4 * scene.edges[0].width


def test_every_format_has_the_background_or_none():
    clear = hg.Style.named("dark", transparent=True)
    corners = [Image.open(written("png", style=style, dpi=30)).getpixel((0, 0)) for style in ("dark", clear)]
    assert (corners[0], corners[1][3]) == ((0x14, 0x18, 0x1D, 255), 0)
    for format, sign in ("tex", rb"\fill[hanoiPaper]"), ("dot", b'bgcolor="#14181d"'):
        assert [sign in written(format, style=style).getvalue() for style in ("dark", clear)] == [True, False]


def test_captions_leave_out_what_labels_say_unless_told():
    every = ["all on A", "all on B", "all on C", "start AA", "goal CC", "3 moves"]
    assert texts(TWO, None) == ["3 moves"]
    assert texts(TWO, hg.Style(key=True, corners=True)) == every
    assert len(texts(hg.Puzzle(5), None)) == 6
    assert texts(hg.Puzzle(5), hg.Style(key=False, corners=False)) == []


def test_a_file_changes_a_named_style(tmp_path):
    file = tmp_path / "talk.toml"
    lines = ['base = "dark"', "key = true", 'pegs = ["Un", "{peg}", "$3"]', "[words]", 'corner = "sur {peg}"']
    file.write_text("\n".join([*lines, 'moves = "{count} déplacements"', 'goal = ""']), encoding="utf-8-sig")
    assert texts(TWO, file) == ["sur Un", "sur {peg}", "sur $3", "start AA", "3 déplacements"]
    assert compose(TWO, None, {"style": str(file)}).style.paper == hg.Style.named("dark").paper


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("ink = #000", "not TOML"),
        ('base = "sepia"', "light, dark, print"),
        ('colour = "#000000"', "no field 'colour'"),
        ('ink = "#000000}"', "colours such as"),
        ('paths = ["#000000"]', "2 or more"),
        ('paper = "#101010"', 'base = "dark"'),
        ('key = "no"', "true or false"),
        ("path_weight = 0", "0.2 to 4"),
        ("font = 'a\"b'", "a name"),
        ('font = "No Such Face"', "not installed"),
        ('colour_map = "none"', "no colour map"),
        ('pegs = ["a", "b"]', "names 2 pegs"),
        ('words = {top = "x"}', "no words for 'top'"),
        ('words = {corner = "{disk}"}', "all on {peg}"),
    ],
)
def test_bad_styles_are_refused(tmp_path, text, cause):
    (file := tmp_path / "bad.toml").write_text(text)
    with pytest.raises(hg.InputError, match=cause):
        written("svg", style=file, distance_from="AA")


def test_letters_come_from_any_font_that_has_them_or_are_refused():
    assert families("DejaVu Sans", "plain") == ["DejaVu Sans"]
    assert len(families("cmr10", "Ханой")) == 2
    with pytest.raises(hg.InputError, match=r"No installed font has .* \(U\+0378\)"):
        written("png", title="unassigned: \u0378")


def test_draw_follows_the_users_font_and_darkness_unless_given_a_style():
    with matplotlib.style.context(["dark_background", {"font.family": "DejaVu Serif"}]):
        followed, own = Figure().subplots(1, 2)
    key = hg.draw(TWO, ax=followed).texts[-1]
    assert (key.get_fontfamily(), key.get_color()) == (["DejaVu Serif"], hg.Style.named("dark").ink)
    assert not followed.patches
    assert [to_hex(paper.get_facecolor()) for paper in hg.draw(TWO, ax=own, style="light").patches] == ["#ffffff"]


def test_a_name_may_have_capitals():
    assert hg.Style.named("Dark") == hg.Style.named("dark") != hg.Style()
