"""Random attempts, legal and not, in random wordings. A plain replay on lists gives the true verdict."""

# ruff: noqa: RUF001
import random

import pytest

import hanoi_graph as hg

VERBS = ["Move", "Déplacer", "Bewege", "Переместить", "Sposta il", "Flytta", "Mova o", "put", ""]
NOUNS = ["disk", "disque", "Scheibe", "диск", "disco", "ring", "plate no.", "원반"]
LINKS = [
    ("from", "to"),
    ("de", "vers"),
    ("von", "nach"),
    ("с", "на"),
    ("da", "a"),
    (":", "-->"),
    ("|", "=>"),
    ("-", ">"),
]
PEG_WORDS = ["", "", "peg ", "Turm ", "tige ", "Peg", "стержня "]
NUMBERINGS = ["", "", "{i}. ", "{i}) ", "Step {i}: ", "- ", "[{i}] ", "Zug {i}: ", "{i}: ", "#{i} "]
TERSE = ["{a}{b}", "{a} {b}", "{a}->{b}", "({a}, {b})", "[{d}, {a}, {b}]", "{d}:{a}->{b}", "{a} -> {b} (disk {d})"]
TERSE += ['{{"from": "{a}", "to": "{b}", "disk": {d}}}', "move({d}, {a}, {b}).", "将{d}号盘从{a}移到{b}", "{b} <- {a}"]
REMARKS = ["Good.", "That frees the next one.", "Weiter geht es", "Now the hard part:", "State: [[3], [2, 1], []]", ""]
REMARKS += ["We must not move disk 2 from A to B yet.", "(2 disks to go)", "Peg A: 3 1", "Total so far: 3 moves"]
TAILS = [" (good)", " - done", ", as planned.", " # 2 to go", " -> [[3], [2, 1], []]", " (frees the larger one)"]


def random_moves(chance, puzzle):
    moves = list(hg.recursive_path(puzzle))
    place = chance.randrange(len(moves))
    stray = chance.randint(1, puzzle.disks), *chance.sample(range(puzzle.pegs), 2)
    return chance.choice(
        [
            moves,
            moves[: max(place, 3)],
            [*moves[:place], stray, *moves[place:]],
            [*moves[:place], stray, *moves[place + 1 :]],
            [*moves[:place], (stray[0], *moves[place][1:]), *moves[place + 1 :]],
            [*moves, stray],
        ]
    )


def true_verdict(puzzle, moves, names_disks):
    stacks = [list(range(puzzle.disks, 0, -1)), *([] for _ in range(puzzle.pegs - 1))]
    for count, (disk, source, target) in enumerate(moves):
        top = stacks[source][-1] if stacks[source] else None
        if top is None or (names_disks[count] and top != disk) or (stacks[target] and stacks[target][-1] < top):
            return "illegal", count
        stacks[target].append(stacks[source].pop())
    if len(stacks[-1]) < puzzle.disks:
        return "unfinished", len(moves)
    return "optimal" if len(moves) == hg.frame_stewart(puzzle.disks, puzzle.pegs) else "solved", len(moves)


def random_wording(chance, names):
    if chance.random() < 0.4:
        return chance.choice(TERSE[names.isdigit() :])
    (source, target), peg = chance.choice(LINKS), chance.choice(PEG_WORDS[: -2 if names.isalpha() else None])
    return f"{chance.choice(VERBS)} {chance.choice(NOUNS)} {{d}} {source} {peg}{{a}} {target} {peg}{{b}}".strip()


def random_case(seed, *, is_uniform):
    chance = random.Random(seed)
    puzzle = hg.Puzzle(chance.randint(3, 5), pegs=chance.choice([3, 3, 4]))
    names, moves = chance.choice(["ABCD", "ABCD", "0123"]), random_moves(chance, puzzle)
    numbering, usual, lines = chance.choice(NUMBERINGS), random_wording(chance, names), []
    wordings = [usual if is_uniform or chance.random() < 0.9 else random_wording(chance, names) for _ in moves]
    for i, (wording, (d, a, b)) in enumerate(zip(wordings, moves, strict=True), 1):
        lines.append((numbering + wording).format(i=i, d=d, a=names[a], b=names[b]))
        if not is_uniform and chance.random() < 0.15:
            lines[-1] += chance.choice([*TAILS, *(f"\n{remark}" for remark in REMARKS)])
    text = chance.choice(["\n", "\r\n", "\n\n"]).join(lines)
    text = chance.choice(["{}", "Here you go:\n{}\n\nDone!", "```\n{}\n```", "<answer>{}</answer>"]).format(text)
    return puzzle, text, true_verdict(puzzle, moves, ["{d}" in wording for wording in wordings])


@pytest.mark.parametrize("is_uniform", [True, False])
def test_the_verdict_is_true_or_else_unreadable_and_always_true_in_one_wording(is_uniform):
    unread = 0
    for seed in range(400):
        puzzle, text, expected = random_case(seed, is_uniform=is_uniform)
        verdict = hg.check(puzzle, text)
        unread += verdict.status == "unreadable"
        assert verdict.status == "unreadable" or (verdict.status, verdict.legal_moves) == expected, text
    assert unread <= (0 if is_uniform else 200)


@pytest.mark.parametrize(
    "text",
    [
        "AB\nAC, as planned.\nBC",
        "A->B\nA->C\nThat frees the next one.\nDéplacer 원반 1 - Turm B > Turm C",
        "0->1\n\n0->2\n\nGood.\n\n1->2\n\nDéplacer диск 2 - Peg2 > Peg0",
        "<answer>A->B\nA->C\nB->C\nGood.\nC->A</answer>",
    ],
)
def test_a_line_that_may_be_a_move_is_not_passed_over(text):
    assert hg.check(hg.Puzzle(2), text).status == "unreadable"
