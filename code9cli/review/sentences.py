"""The kinds of reason, each with its sentence.

Records store the English sentence beside the data. One that differs from ours is shown as it stands, and is
not translated: so a better sentence gets a new kind, and the old kind is retired.
"""

from collections.abc import Iterator
from typing import NamedTuple

from code9cli.game.wording import Phrase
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
        "comes-back move card square": Phrase(
            "{move} leads nowhere: with best play, {card} has to come back to {square}."
        ),
        "no-progress move": Phrase("{move} brings no card nearer the edge."),
        "missed-exit move best": Phrase("{move} brings no card nearer the edge; {best} takes one off."),
        "idle move best": Phrase("{move} brings no card nearer the edge; {best} does."),
    },
    "order": {
        "can-wait move": Phrase("{move} could have waited."),
        "missed-edge card best": Phrase(
            "{best} would have put {card} on the edge, where nobody can block it."
        ),
        "missed-advance card best": Phrase("{card} is still inside, and {best} brings it nearer the edge."),
        "missed-round card best": Phrase(
            "{card} has to go the long way round, and {best} is a step along it."
        ),
        "then-reaches best card square": Phrase("{best} starts {card} on its way to the edge at {square}."),
        "strays move card": Phrase("{move} takes {card} off its shortest way out."),
        "missed-step card best": Phrase("{best} would have taken {card} a step along its shortest way out."),
    },
    "blocked": {
        "shuts-in move card walls": Phrase("{move} leaves {card} shut in by {walls}."),
        "closes move card": Phrase("{move} closes the last way out for {card}."),
        "hinders move card": Phrase("After {move}, {card} has to take a longer way out."),
        "can-shut rival square card": Phrase("Now {rival} can go to {square} and shut in {card}."),
        "can-block rival square card": Phrase("Now {rival} can go to {square}, in the way of {card}."),
        "can-trap rival square card": Phrase("Now {rival} can go to {square} and leave {card} with no move."),
        "vacated-shut moved rival square card": Phrase(
            "{moved} has left {square}. Now {rival} can go there and shut in {card}."
        ),
        "vacated-block moved rival square card": Phrase(
            "{moved} has left {square}. Now {rival} can go there, in the way of {card}."
        ),
        "will-shut rival square card": Phrase("Now {rival} can head for {square}, to shut in {card}."),
        "will-block rival square card": Phrase("Now {rival} can head for {square}, to block {card}."),
    },
    "unopened": {
        "then-clears card best own wall": Phrase(
            "{card} is shut in. After {best}, {own} can go on to capture {wall}, which stands in its way."
        ),
        "then-opens card best later": Phrase(
            "{card} is shut in. After {best}, {later} can open a way out for it."
        ),
        "gives-up-wall moved wall card": Phrase(
            "{moved} stood ready to capture {wall}, which shuts in {card}. Now it can't."
        ),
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
    },
    "release": {
        "lets-out moved card square": Phrase(
            "{moved} was keeping {card} in. Now it can get out by {square}."
        ),
        "lets-out-later moved card square": Phrase(
            "{moved} was keeping {card} in. Now it can go to {square}, and get out from there later."
        ),
        "lets-move moved card square": Phrase(
            "{moved} was keeping {card} in. Now it can get moving, by {square}."
        ),
        "makes-way moved card square": Phrase(
            "{moved} stood in the way of {card}. Now it has a shorter way out, by {square}."
        ),
        "vacated-step moved square card": Phrase(
            "{moved} has left {square}, and now {card} can use that square."
        ),
        "spares-capture moved square card": Phrase(
            "{moved} has left {square}, so {card} can go there without capturing it. "
            "Being captured would have taken it off for free."
        ),
        "vacated-open moved rival square card": Phrase(
            "{moved} has left {square}. Now {rival} can go there, which opens a way out for {card}."
        ),
        "vacated-room moved rival square card": Phrase(
            "{moved} has left {square}. Now {rival} can go there, and make room for {card}."
        ),
        "vacated-attack moved rival square wall card": Phrase(
            "{moved} has left {square}. From there {rival} can go after {wall}, which shuts in {card}."
        ),
    },
    "no-block": {
        "gives-up-guard moved card": Phrase("{moved} stood ready to block {card}. Now it can't."),
        "can-reach card square": Phrase("Now {card} can reach the edge at {square}."),
        "can-step card square": Phrase("Now {card} can go to {square}, on its way out."),
        "can-move card square": Phrase("Now {card} can get moving, by {square}."),
        "can-leave-later card square": Phrase("Now {card} can go to {square}, and get out from there later."),
        "missed-offer best square": Phrase(
            "After {best} it could go to {square} only by capturing, which would take a card off for free."
        ),
        "can-open rival card": Phrase("Now {rival} can move, and open a way out for {card}."),
        "can-clear rival wall card": Phrase("Now {rival} can capture {wall}, which shuts in {card}."),
        "will-reach card square": Phrase("Now {card} can head for the edge at {square}."),
        "will-clear rival wall card": Phrase(
            "Now {rival} has time to capture {wall}, which shuts in {card}."
        ),
        "will-open rival card": Phrase("Now {suit} have time to open a way out for {card}, with {rival}."),
        "missed-shut best card": Phrase("{best} would have shut in {suit}' {card}."),
        "missed-trap best card": Phrase("{best} would have left {suit}' {card} with no move."),
        "missed-hinder best card": Phrase("{best} would have stood in the way of {suit}' {card}."),
        "missed-threat best card": Phrase("{best} would have been one move from shutting in {suit}' {card}."),
        "missed-guard best card": Phrase("{best} would have been one move from blocking {suit}' {card}."),
        "plan-block best later card": Phrase("{best} and later {later} would have blocked {suit}' {card}."),
        "missed-square best square": Phrase("{best} would have taken {square} first."),
        "missed-delay best": Phrase("After {best} that would have taken longer."),
        "line-blocker best own square card": Phrase(
            "{best} starts a plan to block {card}, with {own} on {square}."
        ),
    },
    "other": {
        "line-offer best card": Phrase(
            "After {best}, expect {card} to be captured, so that it need not be taken off."
        ),
        "missed-help best card leader": Phrase("{best} would have helped {suit} to catch up with {leader}."),
        "matters card best": Phrase(
            "Watch {card} in the play that follows, and compare the play after {best}."
        ),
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
        "supports move card": Phrase("{move} brings a higher card nearer to {card}, which is shut in."),
        "waits move": Phrase("{move} is a waiting move. It leaves every way out as long as it was."),
        "least-harm move": Phrase("{move} gains nothing at once, but it does the least harm."),
        "passes move": Phrase("You have no move, so pass."),
        "sways card": Phrase("{suit} are far behind, but what they do may decide who wins."),
    },
}
_IDEAS_OF_OTHER_FAULTS = {"line-offer": "no capture", "missed-help": "leader"}

# What someone who is still looking for the better move is told, in place of a sentence that names it.
_CLUES = {
    "ending": {"clue-ending": Phrase("Another move wins at once.")},
    "idle": {"clue-idle move": Phrase("{move} brings no card nearer the edge.")},
    "order": {"clue-order card": Phrase("Another move does more to get {card} to the edge.")},
    "unopened": {"clue-unopened card": Phrase("Another move does more to clear a way out for {card}.")},
    "no-block": {"clue-no-block card": Phrase("Another move does more to hold up {suit}' {card}.")},
}

RETIRED = {
    **dict.fromkeys(["could-wait", "missed-detour", "still-inside", "early-exit", "line-advance"], "order"),
    **dict.fromkeys(["allows-shut", "allows-hinder", "threat-shut", "threat-hinder"], "blocked"),
    **dict.fromkeys(["missed-chase", "allows", "missed-stop", "line-block"], "no-block"),
    **dict.fromkeys(["missed-capture", "line-wall", "line-opening"], "unopened"),
    **dict.fromkeys(["frees", "eases", "allows-opening"], "release"),
}
"""Kinds in stored reviews that we no longer write. They still count as these mistakes."""


class _Kind(NamedTuple):
    mistake: str
    idea: str | None
    slots: list[str]
    sentence: Phrase


def _kinds() -> Iterator[tuple[str, _Kind]]:
    for mistake, sentences in [*_FAULTS.items(), *_CLUES.items()]:
        for (kind, *slots), sentence in zip(map(str.split, sentences), sentences.values(), strict=True):
            yield kind, _Kind(mistake, _IDEAS_OF_OTHER_FAULTS.get(kind, MISTAKES[mistake]), slots, sentence)
    for idea, sentences in _MERITS.items():
        for (kind, *slots), sentence in zip(map(str.split, sentences), sentences.values(), strict=True):
            yield kind, _Kind("", idea, slots, sentence)


KINDS = dict(_kinds())
