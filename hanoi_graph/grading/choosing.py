"""Which runs of moves form a list, and which list is the answer."""

import re
from collections import deque
from dataclasses import dataclass, field, replace

from hanoi_graph.grading.conventions import Conventions
from hanoi_graph.grading.formats import Format
from hanoi_graph.grading.lines import Kind
from hanoi_graph.grading.replay import Break, Replay, Step, Stop
from hanoi_graph.grading.runs import Run, counts_on
from hanoi_graph.model.errors import HanoiError, option
from hanoi_graph.model.task import Task

WORDING_ADVICE = f"Word all moves alike, as in 'Move disk 1 from A to C', or pass {option('move_format', 'FORMAT')}."
_MOST_IN_A_PLAN = 3  # single moves


@dataclass(eq=False)
class _List:
    replay: Replay
    first: Run
    is_recap: bool
    """Whether each of its runs repeats part of an earlier list."""
    steps: list[Step] = field(default_factory=list)
    formats: set[Format | None] = field(default_factory=set)
    last_run: Run = field(default_factory=Run)
    doubt: int | None = None
    """The first line reached that may have been misread."""

    def add(self, run: Run) -> None:
        was_stopped, played = self.replay.stop, self.replay.play(run.steps, run.lines)
        if self.doubt is None and not was_stopped and run.doubt is not None and run.doubt <= played:
            self.doubt = run.lines[run.doubt]
        self.steps += run.steps
        self.formats |= run.formats
        self.last_run, self.replay.wording = run, self.replay.wording or run.first.wording or None

    @property
    def names_disks(self) -> bool:
        return "{disk}" in (self.replay.wording or "")

    def is_weak(self, proved: set[Format | None]) -> bool:
        """Whether it may be no list at all: a mention, an odd line, a step of a plan, or numbers that line up."""
        line, format = self.first.first, self.first.first.format
        if self.replay.legal_moves:
            return False
        if not self.replay.wording or line.kind is Kind.MENTION or (self.first.is_planned and len(self.steps) == 1):
            return True
        if format in proved:
            return False
        has_no_cue = format and format.is_learned and not re.search(r"->|\}.* to |^\W*\{", line.wording)
        return bool(has_no_cue or (format and format.is_bare and len(self.steps) == 1))


def chosen_replay(task: Task, runs: list[Run], *, takes_last: bool) -> Replay:
    """The replay of the answer. It is ``unreadable`` if it fails and another list, or another reading, would pass."""
    steps = {step for run in [run for run in runs if run.is_marked] or runs for step in {*run.steps}}
    conventions = Conventions.proved(task, [step for step in steps if not isinstance(step, Break)])
    if not (lists := _Joiner(task, conventions).lists(runs)):
        return Replay(conventions, task.start)
    passing = [one.replay.lines for one in lists if one.replay.solves(task.goal)]
    # A recap that passes is a correction, unless it only leaves out the disks that were named wrongly.
    is_misnamed = any(one.names_disks and one.replay.stop and one.replay.legal_moves for one in lists)
    lists = [
        one for one in lists if not one.is_recap or (one.replay.solves(task.goal) and one.names_disks >= is_misnamed)
    ]
    # A format that gave several legal moves is one of moves, wherever else it is met.
    proved = {format for one in lists if one.replay.legal_moves > 1 for format in one.formats}
    answer = max(reversed(lists), key=lambda one: (one.first.is_marked, not one.is_weak(proved)))
    replay, cause = answer.replay, None
    if replay.solves(task.goal):
        return replay
    is_unread = replay.stop and replay.stop.status == "unreadable"
    if passing and not takes_last:
        good, bad = ("lines {:,} to {:,}".format(*lines or ()) for lines in (passing[-1], replay.lines))
        way_out = f"Mark the answer with <answer>, or pass {option('answer', 'last')}."
        cause = f"The list on {good} solves the task, but the one on {bad} does not. {way_out}"
    elif advice := _other_reading(task, answer):
        cause = f"It fails as it is read, but {advice}"
    elif not is_unread and (doubt := answer.doubt or _may_continue(answer, lists)):
        cause = f"It fails as it is read, but line {doubt:,} may mean something else. {WORDING_ADVICE}"
    replay.stop = Stop("unreadable", None, cause) if cause else replay.stop
    return replay


def _may_continue(answer: _List, lists: list[_List]) -> int | None:
    """Its first line, if nothing shows that it is a new try and not the rest of a list that went wrong."""
    before = lists[lists.index(answer) - 1]
    if answer is lists[0] or answer.first.is_marked or answer.first.first.number == 1:
        return None
    if not before.replay.stop:  # one move is too little for a new try
        return answer.first.lines[0] if len(answer.steps) == 1 else None
    is_plan = len(before.steps) <= _MOST_IN_A_PLAN and before.replay.legal_moves < min(answer.replay.legal_moves, 2)
    return None if is_plan and answer.first.is_headed else answer.first.lines[0]


def _other_reading(task: Task, answer: _List) -> str | None:
    read, wording = answer.replay.conventions, answer.replay.wording or ""
    moves = [step for step in {*answer.steps} if not isinstance(step, Break)]
    others = list(read.others(moves))
    if "{from}" in wording and not re.search(r"->|<-|\b(?:from|to)\b(?!\})", wording):
        swapped = re.sub(r"\{(from|to)\}", lambda end: "{to}" if end[1] == "from" else "{from}", wording)
        advice = f"if the target is named first. Pass {option('move_format', swapped)}."
        others.append((replace(read, is_reversed=True), advice))
    if len({move[0] for move in moves}) == 1 and re.match(r"(?!.*dis[kc])\w.*\{disk\}.*\{from\}", wording):
        others.append((replace(read, checks_disks=False), f"if its number is no disk's. {WORDING_ADVICE}"))
    for other, advice in others:
        played = (trial := Replay(other, task.start)).play(answer.steps, [0] * len(answer.steps))
        if trial.solves(task.goal):
            return f"it solves the task {advice}"
        is_from_1 = other.puzzle.first_peg > read.puzzle.first_peg and not any("0" in move[1:] for move in moves)
        if is_from_1 and played > answer.replay.legal_moves:
            return f"it never names peg 0, and gets further {advice}"
    return None


class _Joiner:
    """Each run continues the last list or begins a new one, by rule."""

    def __init__(self, task: Task, conventions: Conventions) -> None:
        self._start, self._goal, self._conventions = task.start, task.goal, conventions
        self._lists: list[_List] = []
        self._earlier: deque[tuple[bool, str, str]] = deque(maxlen=3)  # whether marked, and both spellings

    def lists(self, runs: list[Run]) -> list[_List]:
        for run in runs:
            if run.first.kind is Kind.MENTION and run.doubt is not None:
                self._take_mention(run)
            elif not self._lists or self._begins_anew(run, self._lists[-1]):
                self._begin(run)
            else:
                self._continue(run, self._lists[-1])
        return self._lists

    def _take_mention(self, run: Run) -> None:
        """It is a move if it can be played next, or if it stands among the items."""
        replay = self._lists[-1].replay if self._lists else Replay(self._conventions, self._start)
        is_next = not replay.solves(self._goal) and self._trial(run, replay.state).legal_moves
        if is_next or run.touches:
            if not self._lists:
                self._begin(run)
            elif not self._lists[-1].first.is_marked:
                self._lists[-1].add(run)

    def _begins_anew(self, run: Run, current: _List) -> bool:
        last, replay = current.last_run, current.replay
        if run.is_marked or last.is_marked:
            return True
        if counts_on(last.last_number, run.first.number) or (last.touches and not replay.wording and not run.is_headed):
            return False
        if not replay.legal_moves and (run.is_headed or (last.first.kind is Kind.MENTION and not last.touches)):
            return True
        is_solved, follows_words = replay.solves(self._goal), run.above < Kind.BLANK
        if len(run.steps) == 1 and run.first.number != 1:
            return is_solved and (run.is_headed or (follows_words and len(last.steps) > 1))
        onward, anew = self._trial(run, replay.state), self._trial(run, self._start)
        if not replay.stop and onward.solves(self._goal):
            return False
        if is_solved or not follows_words or (replay.stop and not run.is_headed and len(current.steps) > 1):
            return anew.solves(self._goal) or (is_solved and follows_words)
        by_chance = (
            1 if len(run.steps) > 1 else 0
        )  # of a run's moves, so many may fit the start though it is no new try
        if anew.legal_moves <= max(by_chance, 0 if replay.stop else onward.legal_moves) and not anew.solves(self._goal):
            return False
        if len(current.steps) == 1 and not run.is_headed and (last.touches or last.first.format is run.first.format):
            current.doubt = last.lines[0]  # one move is too little for a draft
            return False
        return True

    def _continue(self, run: Run, current: _List) -> None:
        replay, last_number = current.replay, current.last_run.last_number
        if run.first.number and last_number:
            is_apart = not counts_on(last_number, run.first.number)
        else:
            is_apart = len(run.steps) > 1 and run.above is Kind.HEADING
        is_ending = "first" in current.last_run.heading and re.search(r"\b(?:last|final) \w+ moves", run.heading)
        if is_apart and not replay.stop:
            onward = self._trial(run, replay.state)
            if not onward.legal_moves or (is_ending and not onward.solves(self._goal)):
                replay.play([Break.GAP], run.lines[:1])
        current.is_recap = current.is_recap and self._repeats(run)
        current.add(run)

    def _begin(self, run: Run) -> None:
        if self._lists and not (last := self._lists[-1]).is_recap and last.replay.legal_moves:
            self._earlier.append((last.first.is_marked, *self._spelled(last.steps)))
        self._lists.append(_List(Replay(self._conventions, self._start), run, run.is_headed and self._repeats(run)))
        self._lists[-1].add(run)

    def _trial(self, run: Run, state: int) -> Replay:
        (trial := Replay(self._conventions, state)).play(run.steps, run.lines)
        return trial

    def _repeats(self, run: Run) -> bool:
        """Whether a run only repeats parts of an earlier list. One that merely lacks the last moves is no recap."""
        spellings = self._spelled(run.steps if self._earlier else [])
        for is_marked, *texts in self._earlier:
            names_disks = not any("None" in text for text in (spellings[1], texts[1]))
            text, pieces = texts[names_disks], spellings[names_disks].split("…")
            is_cut_short = len(pieces) == 1 and text.startswith(pieces[0]) and 0.75 < len(pieces[0]) / len(text) < 1
            if is_marked >= run.is_marked and not is_cut_short and all(piece in text for piece in pieces):
                return True
        return False

    def _spelled(self, steps: list[Step]) -> tuple[str, str]:
        """Without disks and with them, so that finding moves among others is finding text."""
        spellings: dict[Step, tuple[str, str]] = {Break.GAP: ("…", "…")}
        for step in {*steps} - {Break.GAP}:
            try:
                disk, source, target = (0, 9, 9) if isinstance(step, Break) else self._conventions.move(*step, 0)
            except HanoiError:
                disk, source, target = 0, 9, 9
            spellings[step] = f"<{source}{target}", f"<{source}{target}{disk}>"
        bare, whole = ("".join([spellings[step][which] for step in steps]) for which in (0, 1))
        return bare, whole
