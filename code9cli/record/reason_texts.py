"""The reasons that a review or a hint gives, as data: `[%reason gift 5C 3]`, and how each kind is worded."""

from typing import NamedTuple

from code9cli.game.cards import CARD_BY_NAME
from code9cli.game.moves import MOVE_BY_NAME
from code9cli.game.wording import Phrase, all_of, suit_phrase, turns_phrase

MISTAKES = {
    "gift": Phrase("capturing a rival's card"),
    "retreat": Phrase("stepping away from the edge"),
    "idle": Phrase("making no progress"),
    "order": Phrase("moving the wrong card first"),
    "blocked": Phrase("letting a card be blocked"),
    "unopened": Phrase("leaving a card shut in"),
    "release": Phrase("letting a rival's card out"),
    "no-block": Phrase("missing a block"),
    "ending": Phrase("missing a win or a draw"),
    "other": Phrase("other"),
}
"""The kinds of mistake, as `stats` counts them."""


class _Kind(NamedTuple):
    mistake: str
    """One of MISTAKES, or empty for what is good about a move."""
    slots: str
    """What its words are: those of _MOVE_SLOTS are moves, and `walls` takes all the rest."""
    sentence: Phrase


_KINDS = {
    "missed-win": _Kind("ending", "best", Phrase("{best} would have won at once.")),
    "deadlock": _Kind("ending", "move", Phrase("After {move} nobody can move, and the game is drawn.")),
    "repeats": _Kind(
        "ending", "move", Phrase("{move} goes back to an earlier position, which heads for a draw.")
    ),
    "missed-repeat": _Kind(
        "ending", "best", Phrase("{best} would have repeated a position, and headed for a draw.")
    ),
    "gift": _Kind("gift", "card turns", Phrase("Capturing {card} takes {turns} off {suit}' race.")),
    "rescue": _Kind("gift", "card", Phrase("Capturing {card} rids {suit} of a card that was shut in.")),
    "retreat": _Kind(
        "retreat", "move", Phrase("{move} steps away from the edge, and the card has to come back.")
    ),
    "missed-exit": _Kind(
        "idle", "move best", Phrase("{move} brings no card nearer the edge; {best} takes one off.")
    ),
    "idle": _Kind("idle", "move best", Phrase("{move} brings no card nearer the edge; {best} does.")),
    "could-wait": _Kind(
        "order",
        "move best",
        Phrase("{move} could wait, since a card on the edge is safe; {best} was more urgent."),
    ),
    "missed-detour": _Kind(
        "order", "card best", Phrase("{card} has no straight way out, and {best} starts it on the way round.")
    ),
    "still-inside": _Kind(
        "order",
        "card best",
        Phrase("{card} is still inside the grid and should go first: {best} moves it on."),
    ),
    "shuts-in": _Kind("blocked", "move card walls", Phrase("{move} leaves {card} shut in by {walls}.")),
    "closes": _Kind("blocked", "move card", Phrase("{move} closes the last way out for {card}.")),
    "hinders": _Kind("blocked", "move card", Phrase("After {move}, {card} has to take a longer way out.")),
    "allows-shut": _Kind("blocked", "reply card", Phrase("Now {reply} shuts in {card}.")),
    "allows-hinder": _Kind("blocked", "reply card", Phrase("Now {reply} gets in the way of {card}.")),
    "plan-opening": _Kind(
        "unopened", "best later card", Phrase("{best} and later {later} would have cleared a way for {card}.")
    ),
    "missed-capture": _Kind(
        "unopened",
        "card wall best",
        Phrase("{card} can't get past {wall}, which {best} would have captured."),
    ),
    "missed-opening": _Kind(
        "unopened", "best card", Phrase("{best} would have opened a way out for {card}.")
    ),
    "missed-shortcut": _Kind(
        "unopened", "best card", Phrase("{best} would have given {card} a shorter way out.")
    ),
    "missed-wall": _Kind(
        "unopened",
        "card wall best",
        Phrase("{card} is shut in, and {best} would have cleared {wall} from its way."),
    ),
    "missed-approach": _Kind(
        "unopened",
        "card wall best",
        Phrase("{card} is shut in by {wall}, which {best} would have gone after."),
    ),
    "frees": _Kind(
        "release", "move card", Phrase("{move} opens a way out for {suit}' {card}, which was shut in.")
    ),
    "eases": _Kind("release", "move card", Phrase("{move} gives {suit}' {card} a shorter way out.")),
    "allows-opening": _Kind("release", "reply card", Phrase("Now {reply} opens a way out for {card}.")),
    "plan-block": _Kind(
        "no-block", "best later card", Phrase("{best} and later {later} would have blocked {suit}' {card}.")
    ),
    "missed-chase": _Kind(
        "no-block",
        "best card",
        Phrase("{best} heads for {suit}' {card}, which is still inside and can be blocked."),
    ),
    "missed-shut": _Kind("no-block", "best card", Phrase("{best} would have shut in {suit}' {card}.")),
    "missed-hinder": _Kind(
        "no-block", "best card", Phrase("{best} would have stood in the way of {suit}' {card}.")
    ),
    "missed-threat": _Kind(
        "no-block", "best card", Phrase("{best} would have been one move from shutting in {suit}' {card}.")
    ),
    "allows": _Kind(
        "no-block", "reply best", Phrase("This allows {reply}, which {best} would have prevented.")
    ),
    "general": _Kind(
        "other", "best", Phrase("Nothing shows on the grid yet, but {best} leads to a better game.")
    ),
    "wins": _Kind("", "move", Phrase("{move} wins.")),
    "shuts": _Kind("", "move card", Phrase("{move} shuts in {suit}' {card}.")),
    "blocks": _Kind("", "move card", Phrase("{move} stands in the way of {suit}' {card}.")),
    "opens": _Kind("", "move card", Phrase("{move} opens a way out for {card}.")),
    "escapes": _Kind("", "move card", Phrase("{move} gets away before {card} can be blocked.")),
    "clears": _Kind("", "move wall card", Phrase("{move} clears {wall} from the way of {card}.")),
    "approaches": _Kind("", "move wall card", Phrase("{move} goes after {wall}, which shuts in {card}.")),
    "threatens": _Kind("", "move card", Phrase("{move} is one move from shutting in {suit}' {card}.")),
    "exits": _Kind("", "move", Phrase("{move} takes your lowest card off.")),
    "advances": _Kind("", "move", Phrase("{move} brings a card nearer the edge.")),
    "holds": _Kind("", "move card", Phrase("{move} waits, and keeps {suit}' {card} shut in.")),
    "waits": _Kind("", "move", Phrase("{move} is safest: other moves would give more away.")),
}
_MOVE_SLOTS = ("move", "best", "reply", "later")


class Reason(NamedTuple):
    kind: str
    words: tuple[str, ...]
    """Cards, moves and numbers in written form, one for each of the kind's slots."""

    @property
    def mistake(self) -> str:
        return _KINDS[self.kind].mistake

    @property
    def cards(self) -> list[str]:
        """All that it names, those of its moves too."""
        parts = (part for word in self.words for part in (word[:2], word[3:]))
        return list(dict.fromkeys(part for part in parts if _is_card(part)))

    def phrase(self) -> Phrase:
        _, slots, sentence = _KINDS[self.kind]
        named = dict(zip(slots.split(), self.words, strict=False))
        values: dict[str, object] = dict(named)
        if "card" in named:
            values["suit"] = suit_phrase(named["card"][1])
        if "turns" in named:
            values["turns"] = turns_phrase(int(named["turns"]))
        if "walls" in named:
            values["walls"] = all_of(self.words[len(named) - 1 :])
        return Phrase(sentence.template, **values)

    def is_worded_as(self, why: str) -> bool:
        """Whether `why` is the English sentence that this or an earlier release writes for the reason."""
        return why == str(self.phrase())

    def __str__(self) -> str:
        return " ".join((self.kind, *self.words))


def parse_reason(text: str) -> Reason | None:
    """None unless it is a kind that we know, with the right words."""
    kind, *words = text.split() or [""]
    slots = _KINDS[kind].slots.split() if kind in _KINDS else []
    if slots[-1:] == ["walls"]:
        slots += ["walls"] * (len(words) - len(slots))
    if not slots or len(slots) != len(words):
        return None
    for slot, word in zip(slots, words, strict=True):
        fits = (
            word in MOVE_BY_NAME
            if slot in _MOVE_SLOTS
            else word in ("1", "2", "3")
            if slot == "turns"
            else _is_card(word)
        )
        if not fits:
            return None
    return Reason(kind, tuple(words))


def _is_card(word: str) -> bool:
    return word in CARD_BY_NAME and word != ".."
