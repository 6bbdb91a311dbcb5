"""The reasons that a review, hint or puzzle gives, as data (`[%reason gift 5C 3]`), and their sentences.

Records store the English sentence beside the data. One that differs from ours is shown as it stands, and is
not translated: so a better sentence gets a new kind, and the old kind is retired.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from code9cli.game.cards import CARD_BY_NAME
from code9cli.game.moves import MOVE_BY_NAME
from code9cli.game.patterns import lazy_pattern
from code9cli.game.wording import Phrase, all_of, suit_phrase, turns_phrase
from code9cli.record.tree import Note
from code9cli.record.values import short_value, why_in
from code9cli.review.ideas import MISTAKES

# By the keys of MISTAKES: each kind with the names of its words, and its sentence.
_FAULTS = {
    "ending": {
        "missed-win best": Phrase("{best} would have won at once."),
        "deadlock move": Phrase("After {move} nobody can move, and the game is drawn."),
        "repeats move": Phrase("{move} goes back to an earlier position, which heads for a draw."),
        "missed-repeat best": Phrase("{best} would have repeated a position, and headed for a draw."),
    },
    "gift": {
        "gift card turns": Phrase("Capturing {card} takes {turns} off {suit}' race."),
        "rescue card": Phrase("Capturing {card} rids {suit} of a card that was shut in."),
    },
    "retreat": {"retreat move": Phrase("{move} steps away from the edge, and the card has to come back.")},
    "idle": {
        "missed-exit move best": Phrase("{move} brings no card nearer the edge; {best} takes one off."),
        "idle move best": Phrase("{move} brings no card nearer the edge; {best} does."),
    },
    "order": {
        "early-exit move card best": Phrase(
            "{move} could have waited. {card} is still inside, and {best} brings it nearer the edge."
        ),
        "missed-edge card best": Phrase(
            "{best} would have put {card} on the edge, where nobody can block it."
        ),
        "missed-advance card best": Phrase("{card} is still inside, and {best} brings it nearer the edge."),
        "missed-step card best": Phrase("{best} would have taken {card} a step along its shortest way out."),
        "line-advance best card": Phrase("{best} starts a plan that brings {card} nearer the edge."),
    },
    "blocked": {
        "shuts-in move card walls": Phrase("{move} leaves {card} shut in by {walls}."),
        "closes move card": Phrase("{move} closes the last way out for {card}."),
        "hinders move card": Phrase("After {move}, {card} has to take a longer way out."),
        "threat-shut reply card": Phrase("Now {reply} can shut in {card}."),
        "threat-hinder reply card": Phrase("Now {reply} can get in the way of {card}."),
    },
    "unopened": {
        "missed-opening best card": Phrase("{best} would have opened a way out for {card}."),
        "missed-shortcut best card": Phrase("{best} would have given {card} a shorter way out."),
        "missed-wall card wall best": Phrase(
            "{card} is shut in, and {best} would have cleared {wall} from its way."
        ),
        "missed-approach card wall best": Phrase(
            "{card} is shut in by {wall}, which {best} would have gone after."
        ),
        "plan-opening best later card": Phrase(
            "{best} and later {later} would have cleared a way for {card}."
        ),
        "missed-support card best": Phrase(
            "{card} is shut in, and {best} would have brought a higher card nearer to it."
        ),
        "line-wall best card wall": Phrase("{card} is shut in, and {best} starts a plan to capture {wall}."),
        "line-opening best card": Phrase("{best} starts a plan that opens a way out for {card}."),
    },
    "release": {
        "frees move card": Phrase("{move} opens a way out for {suit}' {card}, which was shut in."),
        "eases move card": Phrase("{move} gives {suit}' {card} a shorter way out."),
        "allows-opening reply card": Phrase("Now {reply} opens a way out for {card}."),
    },
    "no-block": {
        "missed-shut best card": Phrase("{best} would have shut in {suit}' {card}."),
        "missed-hinder best card": Phrase("{best} would have stood in the way of {suit}' {card}."),
        "missed-threat best card": Phrase("{best} would have been one move from shutting in {suit}' {card}."),
        "missed-guard best card": Phrase("{best} would have been one move from blocking {suit}' {card}."),
        "missed-stop best reply card": Phrase(
            "Now {reply} shortens the way out for {card}, which {best} would have prevented."
        ),
        "plan-block best later card": Phrase("{best} and later {later} would have blocked {suit}' {card}."),
        "line-block best card": Phrase("{best} starts a plan that blocks {suit}' {card}."),
    },
    "other": {
        "line-offer best card": Phrase(
            "After {best}, expect {card} to be captured, so that it need not be taken off."
        ),
        "missed-help best card leader": Phrase("{best} would have helped {suit} to catch up with {leader}."),
        "general best": Phrase("Nothing shows on the grid yet, but {best} leads to a better game."),
    },
}
# The same for what a good move does, by the keys of IDEAS.
_MERITS = {
    "race": {
        "wins move": Phrase("{move} wins."),
        "exits move": Phrase("{move} takes your lowest card off."),
        "only-step move": Phrase("{move} is the only one that shortens your race."),
        "advances move": Phrase("{move} brings a card nearer the edge."),
    },
    "no capture": {
        "declines move card turns": Phrase(
            "{move} leaves {card} alone. Capturing it would take {turns} off {suit}' race."
        ),
    },
    "way out": {
        "opens move card": Phrase("{move} opens a way out for {card}."),
        "shortens move card": Phrase("{move} gives {card} a shorter way out."),
        "clears move wall card": Phrase("{move} clears {wall} from the way of {card}."),
        "approaches move wall card": Phrase("{move} goes after {wall}, which shuts in {card}."),
    },
    "block": {
        "shuts move card": Phrase("{move} shuts in {suit}' {card}."),
        "blocks move card": Phrase("{move} stands in the way of {suit}' {card}."),
        "threatens move card": Phrase("{move} is one move from shutting in {suit}' {card}."),
        "guards move card": Phrase("{move} is one move from blocking {suit}' {card}."),
    },
    "shut in": {
        "holds move card": Phrase("{move} waits, and keeps {suit}' {card} shut in."),
        "keeps move wall card": Phrase("{move} leaves {wall} where it keeps {suit}' {card} shut in."),
    },
    "order": {
        "escapes move card": Phrase("{move} gets away before {card} can be blocked."),
        "parries move reply card": Phrase("{move} is in time: otherwise {reply} could block {card}."),
        "reaches move card": Phrase("{move} puts {card} on the edge, where nobody can block it."),
        "steps move card": Phrase("{move} takes {card} a step along its shortest way out."),
    },
    "leader": {
        "blocks-leader move card": Phrase(
            "{suit} have the shortest race, and {move} gets in the way of {card}."
        ),
        "guards-leader move card": Phrase(
            "{suit} have the shortest race, and {move} is one move from blocking {card}."
        ),
        "declines-leader move card": Phrase(
            "{suit} have the shortest race. Capturing {card} would shorten it, and {move} does not."
        ),
    },
    None: {
        "quiet move": Phrase("Nothing shows on the grid yet, but the computer would play {move}."),
        "sways card": Phrase("{suit} are far behind, but what they do may decide who wins."),
    },
}
_IDEAS_OF_OTHER_FAULTS = {"line-offer": "no capture", "missed-help": "leader"}

# What someone who is still looking for the better move is told, in place of a sentence that names it.
_CLUES = {
    "ending": Phrase("Another move wins at once."),
    "idle": Phrase("That move brings no card nearer the edge."),
    "order": Phrase("Another move does more to get {card} to the edge."),
    "unopened": Phrase("Another move does more to clear a way out for {card}."),
    "no-block": Phrase("Another move does more to hold up {suit}' {card}."),
}

_RETIRED = {
    **dict.fromkeys(["could-wait", "missed-detour", "still-inside"], "order"),
    **dict.fromkeys(["allows-shut", "allows-hinder"], "blocked"),
    **dict.fromkeys(["missed-chase", "allows"], "no-block"),
    "missed-capture": "unopened",
}
"""Kinds in stored reviews that we no longer write. They still count as these mistakes."""

# Stored reviews have these for advice that was given before. It is shown in full.
_AGAIN_PREFIX = lazy_pattern(r"^\s*again\s+[0-9]{1,6}\s")
_AGAIN_SENTENCE = "The advice is the same as in round "


class _Kind(NamedTuple):
    mistake: str
    idea: str | None
    slots: list[str]
    sentence: Phrase


def _kinds() -> Iterator[tuple[str, _Kind]]:
    for mistake, sentences in _FAULTS.items():
        for (kind, *slots), sentence in zip(map(str.split, sentences), sentences.values(), strict=True):
            yield kind, _Kind(mistake, _IDEAS_OF_OTHER_FAULTS.get(kind, MISTAKES[mistake]), slots, sentence)
    for idea, sentences in _MERITS.items():
        for (kind, *slots), sentence in zip(map(str.split, sentences), sentences.values(), strict=True):
            yield kind, _Kind("", idea, slots, sentence)


KINDS = dict(_kinds())


class Reason(NamedTuple):
    kind: str
    words: tuple[str, ...]
    """Cards, moves and numbers in written form, one for each slot. `walls` takes all the rest."""

    @property
    def mistake(self) -> str:
        """One of MISTAKES, or empty if the reason is not for a mistake."""
        return KINDS[self.kind].mistake

    @property
    def idea(self) -> str | None:
        """The key in IDEAS of what the course teaches about it. None if nothing shows on the grid."""
        return KINDS[self.kind].idea

    @property
    def cards(self) -> list[str]:
        """All that it names, those of its moves too."""
        # The last word of these stands for a suit.
        words = self.words[:-1] if self.kind in ("sways", "missed-help") else self.words
        parts = (part for word in words for part in (word[:2], word[3:]))
        return list(dict.fromkeys(part for part in parts if _fits("card", part)))

    @property
    def named(self) -> dict[str, str]:
        """The words, by their slots."""
        return dict(zip(KINDS[self.kind].slots, self.words, strict=False))

    @property
    def speaks_of_a_line(self) -> bool:
        """Whether a reader needs the play after the better move to see it."""
        return self.kind.startswith(("line-", "plan-"))

    @property
    def sentence(self) -> Phrase:
        """With its slots still empty."""
        return KINDS[self.kind].sentence

    @property
    def clue(self) -> Phrase | None:
        """The same as `sentence`, but it does not give the better move away."""
        return _CLUES.get(self.mistake) if "best" in self.named else self.sentence

    def phrase(
        self, sentence: Phrase | None = None, spell: Callable[[str, str], object] = lambda slot, word: word
    ) -> Phrase:
        """Fills `sentence`, by default its own. `spell` words each card or move, given its slot."""
        named = self.named
        values = {slot: spell(slot, word) for slot, word in named.items() if slot != "turns"}
        if "card" in named:
            values["suit"] = suit_phrase(named["card"][1])
        if "leader" in named:
            values["leader"] = suit_phrase(named["leader"][1])
        if "turns" in named:
            values["turns"] = turns_phrase(int(named["turns"]))
        if "walls" in named:
            values["walls"] = all_of([str(spell("wall", wall)) for wall in self.words[len(named) - 1 :]])
        return Phrase((sentence or self.sentence).template, **values)

    def as_values(self) -> dict[str, str]:
        """As a record stores it."""
        return {"reason": str(self), "why": str(self.phrase())}

    def __str__(self) -> str:
        return " ".join((self.kind, *self.words))


def _stored_words(text: str) -> list[str]:
    return _AGAIN_PREFIX.sub("", text).split() or [""]


def parse_reason(text: str) -> Reason | None:
    """None unless it is a kind that we write, with the right words."""
    kind, *words = _stored_words(text)
    slots = KINDS[kind].slots if kind in KINDS else []
    if slots[-1:] == ["walls"]:
        slots = slots + ["walls"] * (len(words) - len(slots))
    if not slots or len(slots) != len(words) or not all(map(_fits, slots, words)):
        return None
    return Reason(kind, tuple(words))


def _fits(slot: str, word: str) -> bool:
    if slot in ("move", "best", "reply", "later"):
        return word in MOVE_BY_NAME
    if slot == "turns":
        return word in ("1", "2", "3")
    return word in CARD_BY_NAME and word != ".."


def reason_in(note: Note) -> Reason | None:
    """None if its kind is retired, or someone has rewritten the `why` beside it."""
    reason, why = parse_reason(short_value(note, "reason")), why_in(note)
    is_ours = reason and (not why or why.startswith(_AGAIN_SENTENCE) or why == str(reason.phrase()))
    return reason if is_ours else None


def mistake_in(note: Note) -> tuple[str, str | None] | None:
    """The kind of mistake that a review names, from MISTAKES, and its idea."""
    text = short_value(note, "reason")
    if reason := parse_reason(text):
        return (reason.mistake, reason.idea) if reason.mistake else None
    mistake = _RETIRED.get(_stored_words(text)[0])
    return (mistake, MISTAKES[mistake]) if mistake else None
