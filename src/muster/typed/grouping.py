"""The third stage: lines are grouped into characters, and prose and secrets are held back.

A character starts at `Name:`, at a name with evidence (a UPP, characteristics or skills) beside
or below it, or at a UPP that cannot be the last character's.
"""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from muster.typed.labels import opening_label
from muster.typed.names import with_late_name
from muster.typed.patterns import SENTENCE
from muster.typed.pieces import DOUBTFUL, EVIDENCE, SCORES, Group, Line, Piece, fields, kinds, piece
from muster.typed.secrets import is_only_a_mark, is_secret
from muster.typed.words import is_heading, is_name, split_styles

_FARTHEST = 48  # How many lines below a name its evidence may be.
_UNPLACED = ("words", "sentence", "prose", "secret")


class _Candidate(Struct):
    """A name that starts the next character if evidence follows it."""

    line: Line
    after_prose: bool
    below: set[str] = set()  # The kinds of the pieces that have followed it.

    def reaches(self, line: Line) -> bool:
        """Whether the name is near enough to own a line. A prominent one may cross blank lines."""
        stands_out = self.line.apart or self.line.number <= 2
        near = line.number - self.line.number <= _FARTHEST
        return near and (not line.apart or (stands_out and not self.below & EVIDENCE))


def grouped(lines: Iterable[Line]) -> Iterator[Group]:
    group = _Grouper([])
    for line in lines:
        if line.pieces or not (first := group.start_for(line)):
            group.take(line)
            continue
        before, own = group.lines, [line]
        while own[-1] is not first:
            own.append(before.pop())
        if group.first:
            yield before, group.first
        group = _Grouper([] if group.first else before)
        group.open(own[::-1])
    yield group.lines, group.first


class _Grouper:
    def __init__(self, lines: list[Line]) -> None:
        self.lines, self.given = lines, set[str]()
        self.first: Line | None = None
        self.candidate: _Candidate | None = None
        # The kind of text that is being held back, if it goes on below, and the line that began it.
        self._hiding, self._hider = "", Line("", (), 0, "")

    def open(self, lines: list[Line]) -> None:
        self.first = first = lines[0]
        self._keep(first, first.named or with_late_name(first))
        for line in lines[1:]:
            self.take(line)
        self.candidate = None

    def take(self, line: Line) -> None:
        """Add a line that starts no character: read it, or hold it back whole."""
        if not (pieces := line.plain):
            self.lines.append(line)
            return
        self._note_candidate(line)
        inside = self._hiding and not self._ends_at(line)
        lead = next((p.kind for p in pieces if p.kind not in ("remark", "hidden")), "")
        if self.first and not inside and lead not in _UNPLACED:
            self._keep(line, pieces)
            return
        begins = _begins(line, kinds(pieces))
        if not inside or self._hiding == "sentence" or begins == "secret" != self._hiding:
            self._hiding, self._hider = begins or (self._hiding if inside else ""), line
        line.in_prose = self._hiding in ("prose", "secret")
        kind = "secret" if self._hiding == "secret" else "words"
        kept = ("secret",) if kind == "secret" else ("remark", "hidden")
        line.pieces = [each for each in pieces if each.kind in kept] or [piece(line.text, kind)]
        self.lines.append(line)

    def _keep(self, line: Line, pieces: Sequence[Piece]) -> None:
        line.pieces, line.in_prose = pieces, False
        self.lines.append(line)
        self.given |= fields(pieces)
        last = pieces[-1].kind if pieces and pieces[-1].end >= len(line.text) else ""
        last = "prose" if last == "hidden" and _is_unfinished(line) else last
        self._hiding, self._hider = last if last in ("prose", "sentence") else "", line

    @property
    def _had(self) -> set[str]:
        return self.given | SCORES if "upp" in self.given else self.given

    @property
    def _is_named(self) -> bool:
        return bool(self.first and self.first.named) or "name" in self.given

    @property
    def _in_prose(self) -> bool:
        """Whether lines are being held back. Prose above the first character is only a title."""
        return self._hiding == "secret" or (self._hiding == "prose" and self.first is not None)

    def _ends_at(self, line: Line) -> bool:
        """Whether a line is the end of prose. Only the next character ends a secret."""
        if self._hiding == "secret":
            return False
        label = opening_label(line.text) or line.field
        given = (fields(line.plain) | {label}) - {"", "section"}
        had = self._had | {"alive", "name"}
        had |= {"rank", "rank_title"} if had & {"rank", "rank_title"} else set()
        lacking = not kinds(line.plain) & {"error", "sentence"} and not given & had
        if self._hiding == "sentence":
            carried = not line.apart and _is_unfinished(self.lines[-1])
            return bool(label or not given) or (lacking and not carried)
        return bool(label and given) and lacking and not self._encloses(line)

    def _encloses(self, line: Line) -> bool:
        """Whether a line is indented or has a lesser heading than the start of the prose."""
        hider = self._hider
        if hider.heading:
            return line.heading > hider.heading or (line.bullet and self._hiding == "secret")
        return line.indent > hider.indent or (line.depth > hider.depth and not line.above)

    def _may_start(self, line: Line) -> bool:
        """Whether a character may start here. In prose or a secret, that needs a gap or heading."""
        if not self._in_prose:
            return True
        next_item = line.bullet and self.first and line.depth == self.first.depth
        under_heading = self._hiding == "prose" and self.lines[-1].heading
        apart = line.apart or next_item or under_heading
        return bool(line.heading or (apart and not self._encloses(line)))

    def _note_candidate(self, line: Line) -> None:
        earlier = self.candidate if self.candidate and self.candidate.reaches(line) else None
        given = fields(line.named)
        career = "terms" in given and "age" not in given  # `Entertainer (5 terms)` is no name.
        alone = line.named and not (given & EVIDENCE or career)
        sure = alone and line.named[0].level != DOUBTFUL and _is_name(line, not self.lines)
        if sure and self._may_start(line):
            # The first name of a paragraph is taken, and `Major Jo Kay` before a `Cook` below it.
            above = earlier and earlier.line is self.lines[-1] and _is_titled(earlier.line)
            if not earlier or (line.apart and (_is_titled(line) or not above)):
                earlier = _Candidate(line, self._in_prose)
        elif earlier:
            earlier.below |= kinds(line.plain)
        self.candidate = earlier

    def start_for(self, line: Line) -> Line | None:
        """Return the line at which a new character starts, if this line shows that one does."""
        if line.opens or (line.opens is False and self.first):
            return line if line.opens else None
        beside = fields(line.named) & EVIDENCE
        if beside and _is_name(line, any_case=not self._in_prose):
            return line if self._starts_beside(line) else None
        given, label = fields(line.plain), opening_label(line.text.removeprefix("† ")) or line.field
        if "name" in given and (label == "name" or not self._in_prose):
            return self._labelled_start(line)
        if not given or (line.plain[0].kind in _UNPLACED and "upp" not in given):
            return None
        name = self.candidate
        if name and given & EVIDENCE and self._starts_above(name, line, given, bool(label)):
            return name.line
        if self.first:
            return line if self._starts_nameless(self.first, line, given, label) else None
        return self._back_from(line) if given & EVIDENCE and not self._in_prose else None

    def _labelled_start(self, line: Line) -> Line | None:
        name = next((str(p.value).lower() for p in line.plain if p.kind == "name"), "\n")
        if self._in_prose and self._encloses(line):
            return None
        if self.candidate and name in self.candidate.line.text.lower():  # It repeats a heading.
            return self.candidate.line
        if not self.first:
            return self._back_from(line)
        repeated = self.first.named and "name" not in self.given and name in self.first.text.lower()
        return line if not repeated and (self._is_named or line.apart or self._in_prose) else None

    def _back_from(self, line: Line) -> Line:
        """Return where the first character starts, with any game values above its evidence."""
        for earlier in reversed(self.lines):
            if earlier.in_prose or kinds(earlier.plain[:1]).intersection(_UNPLACED):
                break
            line = earlier if fields(earlier.plain) else line
        return line

    def _starts_beside(self, line: Line) -> bool:
        """Whether a name with evidence on its own line starts a character."""
        name, given, first = str(line.named[0].value), fields(line.named), self.first
        wordy = self._in_prose and "sentence" in kinds(line.named) and len(given) < 2
        if wordy or not self._may_start(line) or ("upp" not in given and is_secret(name)):
            return False
        doubtful, several = line.named[0].level == DOUBTFUL, len(given) > 1
        if not first:  # `Perfil: 787A62` is one more label of a form.
            labels = not line.apart and ": " in line.text and ": " in self.lines[-1].text
            return not (doubtful and labels) or several
        if doubtful and not (first.named and first.named[0].level == DOUBTFUL):
            return "upp" in given and several and (line.apart or " " in name)
        set_off = not doubtful and (line.apart or line.bullet or "(" in line.text)
        return "upp" in given or "upp" not in self.given or set_off

    def _starts_above(self, name: _Candidate, line: Line, given: set[str], labelled: bool) -> bool:
        """Whether this line's evidence is that of the name above it."""
        top, first, scores = name.line, self.first, given & SCORES
        if not name.reaches(line) or (name.below & {"prose", "secret"} and not labelled):
            return False
        if not first or (not scores and is_secret(top.text)):
            return bool(scores) or not is_secret(top.text)
        if top.heading and not (scores and (self.given & SCORES or not first.heading)):
            return top.heading <= first.heading
        if "upp" in given:
            return top.apart or "upp" in self.given or name.after_prose
        told = not scores and name.below & {"prose", "secret", "sentence"}
        return top.apart and not told and (name.after_prose or bool(given & self._had & EVIDENCE))

    def _starts_nameless(self, first: Line, line: Line, given: set[str], label: str) -> bool:
        if self._in_prose and (self._is_named or not line.apart or "sentence" in kinds(line.plain)):
            return False
        if line.apart and label and self.given & SCORES and label == opening_label(first.text):
            return label not in ("skills", "section")  # A form has begun again.
        again = len(given & SCORES) == 6 and "Str" in self.given
        whole = "upp" in given and self.given & (EVIDENCE if len(given) > 1 else {"upp"})
        return bool(again or whole) and (line.apart or not self._is_named)


def _begins(line: Line, found: set[str]) -> str:
    """Return "secret", "prose" or "sentence" if a held-back line holds back more below it."""
    if "secret" in found or (line.heading and is_secret(line.text)):
        return "secret"
    if "prose" in found or (line.heading and "label" not in found):
        return "prose"
    return "sentence" if "sentence" in found or ("words" in found and ":" not in line.text) else ""


def _is_unfinished(line: Line) -> bool:
    return line.text[-1] in ",:" or bool(SENTENCE.fullmatch(line.text.split()[-1]))


def _is_name(line: Line, any_case: bool) -> bool:
    name = split_styles(str(line.named[0].value)).rest
    sure = "upp" in kinds(line.named) and line.named[0].level != DOUBTFUL
    any_case = any_case and (sure or (line.number == 1 and len(name.split()) < 4))
    return is_name(name, any_case) and not is_only_a_mark(name) and (sure or not is_heading(name))


def _is_titled(line: Line) -> bool:
    return line.heading > 1 or bool(split_styles(str(line.named[0].value)).values)
