"""The reasons that a review or a hint gives, as data (`[%reason gift 5C 3]`), and the sentence for each kind.

Records store the English sentence beside the data, and one that differs counts as a person's own. So a
released kind is never reworded or removed: a better sentence gets a new kind.
"""

from typing import NamedTuple

from code9cli.game.cards import CARD_BY_NAME
from code9cli.game.moves import MOVE_BY_NAME
from code9cli.game.patterns import lazy_pattern
from code9cli.game.wording import Phrase, all_of, suit_phrase, turns_phrase
from code9cli.record.tree import Note
from code9cli.record.values import short_value, why_in
from code9cli.review.ideas import MISTAKES

# By category, each kind with the names of its words, and its sentence. The category "" is for no mistake.
_SENTENCES = {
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
        # Only 1.1.0 wrote these.
        "could-wait move best": Phrase(
            "{move} could wait, since a card on the edge is safe; {best} was more urgent."
        ),
        "missed-detour card best": Phrase(
            "{card} has no straight way out, and {best} starts it on the way round."
        ),
        "still-inside card best": Phrase(
            "{card} is still inside the grid and should go first: {best} moves it on."
        ),
    },
    "blocked": {
        "shuts-in move card walls": Phrase("{move} leaves {card} shut in by {walls}."),
        "closes move card": Phrase("{move} closes the last way out for {card}."),
        "hinders move card": Phrase("After {move}, {card} has to take a longer way out."),
        "threat-shut reply card": Phrase("Now {reply} can shut in {card}."),
        "threat-hinder reply card": Phrase("Now {reply} can get in the way of {card}."),
        # Only 1.1.0 wrote these.
        "allows-shut reply card": Phrase("Now {reply} shuts in {card}."),
        "allows-hinder reply card": Phrase("Now {reply} gets in the way of {card}."),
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
        # Only 1.1.0 wrote this.
        "missed-capture card wall best": Phrase(
            "{card} can't get past {wall}, which {best} would have captured."
        ),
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
        # Only 1.1.0 wrote these.
        "missed-chase best card": Phrase(
            "{best} heads for {suit}' {card}, which is still inside and can be blocked."
        ),
        "allows reply best": Phrase("This allows {reply}, which {best} would have prevented."),
    },
    "other": {
        "line-offer best card": Phrase(
            "After {best}, expect {card} to be captured, so that it need not be taken off."
        ),
        "missed-help best card leader": Phrase("{best} would have helped {suit} to catch up with {leader}."),
        "general best": Phrase("Nothing shows on the grid yet, but {best} leads to a better game."),
    },
    "": {
        "wins move": Phrase("{move} wins."),
        "shuts move card": Phrase("{move} shuts in {suit}' {card}."),
        "blocks move card": Phrase("{move} stands in the way of {suit}' {card}."),
        "threatens move card": Phrase("{move} is one move from shutting in {suit}' {card}."),
        "guards move card": Phrase("{move} is one move from blocking {suit}' {card}."),
        "holds move card": Phrase("{move} waits, and keeps {suit}' {card} shut in."),
        "opens move card": Phrase("{move} opens a way out for {card}."),
        "shortens move card": Phrase("{move} gives {card} a shorter way out."),
        "clears move wall card": Phrase("{move} clears {wall} from the way of {card}."),
        "approaches move wall card": Phrase("{move} goes after {wall}, which shuts in {card}."),
        "escapes move card": Phrase("{move} gets away before {card} can be blocked."),
        "parries move reply card": Phrase("{move} is in time: otherwise {reply} could block {card}."),
        "exits move": Phrase("{move} takes your lowest card off."),
        "reaches move card": Phrase("{move} puts {card} on the edge, where nobody can block it."),
        "steps move card": Phrase("{move} takes {card} a step along its shortest way out."),
        "advances move": Phrase("{move} brings a card nearer the edge."),
        "quiet move": Phrase("Nothing shows on the grid yet, but the computer would play {move}."),
        "kingmaker card": Phrase("{suit} have almost no chance left, but what they do may decide who wins."),
        # Only 1.1.0 wrote this.
        "waits move": Phrase("{move} is safest: other moves would give more away."),
    },
}
_AGAIN = Phrase("The advice is the same as in round {round}.")
_AGAIN_PREFIX = lazy_pattern(r"\s*again\s+([0-9]{1,6})\s")


class _Kind(NamedTuple):
    mistake: str
    slots: list[str]
    sentence: Phrase


_KINDS = {
    key.split()[0]: _Kind(mistake, key.split()[1:], sentence)
    for mistake, sentences in _SENTENCES.items()
    for key, sentence in sentences.items()
}


class Reason(NamedTuple):
    kind: str
    words: tuple[str, ...]
    """Cards, moves and numbers in written form, one for each slot. `walls` takes all the rest."""
    first_round: int = 0
    """If the player was told this before, the round in which that was. It is not spelt out again."""

    @property
    def mistake(self) -> str:
        """One of MISTAKES, or empty if the reason is not for a mistake."""
        return _KINDS[self.kind].mistake

    @property
    def idea(self) -> str | None:
        """The key in IDEAS of what the course teaches about it. None if nothing shows on the grid."""
        return MISTAKES.get(self.mistake)

    @property
    def cards(self) -> list[str]:
        """All that it names, those of its moves too."""
        # The last word of these stands for a suit.
        words = self.words[:-1] if self.kind in ("kingmaker", "missed-help") else self.words
        parts = (part for word in words for part in (word[:2], word[3:]))
        return list(dict.fromkeys(part for part in parts if _fits("card", part)))

    @property
    def advice(self) -> str:
        """The same for two reasons that tell a player the same thing."""
        named = self._named()
        return named["best"] if "best" in named else " ".join((self.kind, *self.words[:2]))

    def _named(self) -> dict[str, str]:
        return dict(zip(_KINDS[self.kind].slots, self.words, strict=False))

    def phrase(self) -> Phrase:
        if self.first_round:
            return Phrase(_AGAIN.template, round=self.first_round)
        named = self._named()
        values: dict[str, object] = dict(named)
        if "card" in named:
            values["suit"] = suit_phrase(named["card"][1])
        if "leader" in named:
            values["leader"] = suit_phrase(named["leader"][1])
        if "turns" in named:
            values["turns"] = turns_phrase(int(named["turns"]))
        if "walls" in named:
            values["walls"] = all_of(self.words[len(named) - 1 :])
        return Phrase(_KINDS[self.kind].sentence.template, **values)

    def is_worded_as(self, why: str) -> bool:
        """Whether `why` is the English sentence that we write for the reason."""
        return why == str(self.phrase())

    def __str__(self) -> str:
        text = " ".join((self.kind, *self.words))
        return f"again {self.first_round} {text}" if self.first_round else text


def parse_reason(text: str) -> Reason | None:
    """None unless it is a kind that we know, with the right words."""
    again = _AGAIN_PREFIX.match(text)
    first_round, text = (int(again[1]), text[again.end() :]) if again else (0, text)
    kind, *words = text.split() or [""]
    slots = _KINDS[kind].slots if kind in _KINDS else []
    if slots[-1:] == ["walls"]:
        slots = slots + ["walls"] * (len(words) - len(slots))
    if not slots or len(slots) != len(words) or not all(map(_fits, slots, words)):
        return None
    return Reason(kind, tuple(words), first_round)


def _fits(slot: str, word: str) -> bool:
    if slot in ("move", "best", "reply", "later"):
        return word in MOVE_BY_NAME
    if slot == "turns":
        return word in ("1", "2", "3")
    return word in CARD_BY_NAME and word != ".."


def reason_in(note: Note) -> Reason | None:
    """None if someone has rewritten the `why` beside it."""
    reason = parse_reason(short_value(note, "reason"))
    return reason if reason and (not why_in(note) or reason.is_worded_as(why_in(note))) else None


def purpose(board, move):  # type: ignore[no-untyped-def]
    from code9cli.review.explainer import purpose

    return purpose(board, move)
