"""The reasons that a review, hint or puzzle gives, as data (`[%reason saves 5C 3]`).

A reason has one part, or two joined by `+`: what the move allowed, and what the better move would have done.
"""

from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from typing import NamedTuple

from code9cli.game.cards import CARD_BY_NAME, SQUARE_BY_NAME
from code9cli.game.moves import MOVE_BY_NAME
from code9cli.game.patterns import lazy_pattern
from code9cli.game.wording import Phrase, all_of, suit_phrase, turns_phrase
from code9cli.language import _, worded
from code9cli.record.tree import Note
from code9cli.record.values import short_value, why_in
from code9cli.review.ideas import MISTAKES
from code9cli.review.move_words import card_in_words, rank_in_words
from code9cli.review.sentences import KINDS, RETIRED

_LEAD_INS = ("wastes", "no-progress", "can-wait", "comes-back", "stays-in", "goes-round")
"""Before a remedy, these only lead in to it."""
_TURNS = [str(turns) for turns in range(1, 20)]
# Stored reviews have these for advice that was given before. It is shown in full.
_AGAIN_PREFIX = lazy_pattern(r"^\s*again\s+[0-9]{1,6}\s")
_AGAIN_SENTENCE = "The advice is the same as in round "


class Reason(NamedTuple):
    kind: str
    words: tuple[str, ...]
    """Cards, moves and numbers in written form, one for each slot. `walls` takes all the rest."""
    remedy: "Reason | None" = None
    """What the better move would have done about it, as a second sentence."""

    @staticmethod
    def of(kind: str, named: Mapping[str, str]) -> "Reason":
        """From words by their slots, of which it takes those that the kind has."""
        return Reason(kind, tuple(word for slot in KINDS[kind].slots for word in named[slot].split()))

    @property
    def parts(self) -> list["Reason"]:
        """One for each sentence."""
        return [self._replace(remedy=None), *([self.remedy] if self.remedy else [])]

    @property
    def point(self) -> "Reason":
        """The part that says what the reason is about."""
        return self.remedy if self.remedy and self.kind in _LEAD_INS else self.parts[0]

    @property
    def mistake(self) -> str:
        """One of MISTAKES, or empty if the reason is not for a mistake."""
        return KINDS[self.point.kind].mistake

    @property
    def idea(self) -> str | None:
        """The key in IDEAS of what the course teaches about it. None if nothing shows on the grid."""
        return KINDS[self.point.kind].idea

    @property
    def cards(self) -> list[str]:
        """All that it names, those of its moves too."""
        # The last word of these stands for a suit.
        words = (
            word
            for part in self.parts
            for word in (part.words[:-1] if part.kind in ("sways", "helps-chaser") else part.words)
        )
        halves = (half for word in words for half in (word[:2], word[3:]))
        return list(dict.fromkeys(half for half in halves if _fits("card", half)))

    @property
    def named(self) -> dict[str, str]:
        """The words, by their slots."""
        return dict(zip(KINDS[self.kind].slots, self.words, strict=False))

    @property
    def card(self) -> str | None:
        """The card whose way out it is about."""
        return self.point.named.get("card")

    @property
    def exit(self) -> str | None:
        """The square by which that card gets out, in the line that is good for it."""
        return self.parts[-1].named.get("exit", self.named.get("exit"))

    @property
    def is_about_the_better_move(self) -> bool:
        """Whether its first part tells of the better line, and not of the refutation."""
        return "best" in self.named and "move" not in self.named

    @property
    def is_only_a_clue(self) -> bool:
        """Whether it holds back what the better move would have done."""
        return self.kind.startswith("clue-")

    @property
    def clue(self) -> "Reason | None":
        """The same, for someone who is still looking for the better move. None if it would give that away."""
        point = self.point
        if "best" not in point.named:
            return point
        kind = "no-progress" if point.mistake == "idle" else f"clue-{point.mistake}"
        slots = KINDS[kind].slots if kind in KINDS else None
        # To get a card moving need not bring it nearer the edge.
        if slots is None or point.kind == "gets-moving" or not set(slots) <= point.named.keys():
            return None
        return Reason.of(kind, point.named)

    def phrase(self) -> Phrase:
        """Its sentences, in notation."""
        first, *second = (part.sentence(lambda slot, word: word) for part in self.parts)
        return Phrase("{first} {second}", first=first, second=second[0]) if second else first

    def in_words(self, suit: str, move: str, better: str = "") -> str:
        """For the player of `suit`, who may not read notation.

        `move` stands for the move that the reason is about, and `better` for the better one.
        """

        def card(name: str) -> str:
            words = card_in_words(name)
            return _("your {card}", card=words) if name[1] == suit else _("the {card}", card=words)

        def spell(template: str, slot: str, word: str) -> str:
            if slot in ("move", "best"):
                return move if slot == "move" else better or _("the better move")
            if slot == "card" and "{suit}' {card}" in template:
                return rank_in_words(word)
            return card(word[:2])

        texts = (
            worded(part.sentence(partial(spell, KINDS[part.kind].sentence.template))) for part in self.parts
        )
        return " ".join(text[0].upper() + text[1:] for text in texts)

    def sentence(self, spell: Callable[[str, str], str]) -> Phrase:
        """The first part's. `spell` words each card or move, given its slot."""
        named = self.named
        values: dict[str, object] = {
            slot: word if slot in ("turns", "square", "exit") else spell(slot, word)
            for slot, word in named.items()
        }
        if "card" in named:
            values["suit"] = suit_phrase(named["card"][1])
        if "leader" in named:
            values["leader"] = suit_phrase(named["leader"][1])
        if "turns" in named:
            values["turns"] = turns_phrase(int(named["turns"]))
        if "walls" in named:
            values["walls"] = all_of([spell("wall", wall) for wall in self.words[len(named) - 1 :]])
        return Phrase(KINDS[self.kind].sentence.template, **values)

    def as_values(self) -> dict[str, str]:
        """As a record stores it."""
        return {"reason": str(self), "why": str(self.phrase())}

    def __str__(self) -> str:
        return " + ".join(" ".join((part.kind, *part.words)) for part in self.parts)


def _stored_words(text: str) -> list[str]:
    return _AGAIN_PREFIX.sub("", text).split() or [""]


def parse_reason(text: str) -> Reason | None:
    """None unless each of its parts is a kind that we write, with the right words."""
    first, plus, second = text.partition(" + ")
    reason, remedy = _parse_part(first), _parse_part(second)
    if plus:
        return reason._replace(remedy=remedy) if reason and remedy else None
    return reason


def _parse_part(text: str) -> Reason | None:
    kind, *words = _stored_words(text)
    slots = KINDS[kind].slots if kind in KINDS else []
    if slots[-1:] == ["walls"]:
        slots = slots + ["walls"] * (len(words) - len(slots))
    if not slots or len(slots) != len(words) or not all(map(_fits, slots, words)):
        return None
    return Reason(kind, tuple(words))


def _fits(slot: str, word: str) -> bool:
    if slot in ("move", "best", "reply"):
        return word in MOVE_BY_NAME and (word != "pass" or slot in ("move", "best"))
    if slot in ("square", "exit"):
        return word in SQUARE_BY_NAME
    if slot == "turns":
        return word in _TURNS
    return word in CARD_BY_NAME and word != ".."


def reason_in(note: Note) -> Reason | None:
    """None if its kind is retired, or someone has rewritten the `why` beside it."""
    return _reason_of(short_value(note, "reason"), why_in(note))


@lru_cache(maxsize=64)
def _reason_of(data: str, why: str) -> Reason | None:
    """Cached, since a viewer asks several things of each note."""
    reason = parse_reason(data)
    is_ours = reason and (not why or why.startswith(_AGAIN_SENTENCE) or why == str(reason.phrase()))
    return reason if is_ours else None


def mistake_in(note: Note) -> tuple[str, str | None] | None:
    """The kind of mistake that a review names, from MISTAKES, and its idea."""
    text = short_value(note, "reason")
    if reason := parse_reason(text):
        return (reason.mistake, reason.idea) if reason.mistake else None
    mistake = RETIRED.get(_stored_words(text)[0])
    return (mistake, MISTAKES[mistake]) if mistake else None
