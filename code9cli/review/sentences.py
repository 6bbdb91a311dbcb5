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
        "saves card turns": Phrase("Capturing {card} helps {suit}: it saves them {turns}."),
        # Only stored reviews have this one. It is their commonest, so it is still translated.
        "gift card turns": Phrase("Capturing {card} takes {turns} off {suit}' race."),
        "saves-less best turns": Phrase(
            "{best} captures one of their cards too, but saves them only {turns}."
        ),
        "saves-trapped card": Phrase(
            "Capturing {card} helps {suit}: it was shut in, and now need not get out."
        ),
    },
    "retreat": {"retreat move": Phrase("{move} steps away from the edge, and the card has to come back.")},
    "idle": {
        "comes-back move card square": Phrase(
            "{move} leads nowhere: with best play, {card} has to come back to {square}."
        ),
        "wastes move": Phrase(
            "{move} wastes a turn: it neither brings a card nearer the edge nor clears a way."
        ),
        "no-progress move": Phrase("{move} brings no card nearer the edge."),
        "missed-exit move best": Phrase("{move} brings no card nearer the edge; {best} takes one off."),
        "idle move best": Phrase("{move} brings no card nearer the edge; {best} does."),
    },
    "order": {
        "can-wait move": Phrase("{move} could have waited."),
        "goes-round move card exit": Phrase("After {move}, {card} takes longer to get out, by {exit}."),
        "stays-in move card turns": Phrase(
            "After {move}, {card} does not reach the edge for at least {turns}."
        ),
        "missed-edge card best": Phrase(
            "{best} would have put {card} on the edge, where nobody can block it."
        ),
        "to-the-edge best card": Phrase("{best} brings {card} straight to the edge."),
        "walks-out best card exit": Phrase("{best} starts {card} on its way, and it gets out by {exit}."),
        "gets-first best card square exit": Phrase(
            "{best} gets to {square} first, and {card} gets out by {exit}."
        ),
        "missed-square best square": Phrase("{best} would have got to {square} first."),
        "takes-blocker best wall": Phrase("{best} captures {wall} before it can get in the way."),
        "gets-moving best card": Phrase("{best} gets {card} moving at once."),
        "missed-step card best": Phrase("{best} would have taken {card} a step along its shortest way out."),
    },
    "blocked": {
        "own-block moved square card": Phrase("{moved} now stands on {square}, where {card} needs to go."),
        "closes move card": Phrase("{move} closes the last way out for {card}."),
        "hinders move card": Phrase("After {move}, {card} has to take a longer way out."),
        "can-shut other square card": Phrase("Now {other} can go to {square} and shut in {card}."),
        "can-block other square card": Phrase("Now {other} can go to {square}, in the way of {card}."),
        "stops-helper other square helper card": Phrase(
            "Now {other} can get to {square}, which {helper} needs in order to make room for {card}."
        ),
        "will-block other square card": Phrase(
            "Now {other} has time to get to {square}, in the way of {card}."
        ),
        "can-offer other square card": Phrase(
            "Now {other} can get to {square}, in the way of {card}. "
            "Capturing {other} would only help its owner."
        ),
        "keeps-blocking other square card": Phrase(
            "Now {other} gets to {square} and keeps stepping in the way of {card}."
        ),
    },
    "unopened": {
        "must-give move wall card": Phrase(
            "After {move}, getting {card} out means capturing {wall}, which helps its owner."
        ),
        "makes-room best card exit": Phrase("{best} makes room for {card}, which then gets out by {exit}."),
        "then-walks-out best card exit": Phrase("After {best}, {card} gets out by {exit}."),
        "then-makes-room best card other exit": Phrase(
            "After {best}, {other} makes room, and {card} gets out by {exit}."
        ),
        "digs-out best card other exit walls": Phrase(
            "After {best}, {other} clears a way for {card} by capturing {walls}. "
            "That way leads out by {exit}."
        ),
        "starts-digging best card exit": Phrase("{best} starts to clear a way for {card}, out by {exit}."),
        "missed-opening best card": Phrase("{best} would have opened a way out for {card}."),
        "missed-shortcut best card": Phrase("{best} would have given {card} a shorter way out."),
        "missed-wall card wall best": Phrase(
            "{card} is shut in, and {best} would have cleared {wall} from its way."
        ),
        "missed-approach card wall best": Phrase(
            "{card} is shut in by {wall}, which {best} would have gone after."
        ),
    },
    "release": {
        "lets-out moved card square": Phrase(
            "{moved} was keeping {card} in. Now it can get out by {square}."
        ),
        "lets-pass moved card square exit": Phrase(
            "{moved} was keeping {card} from {square}. Now it can go there, and get out by {exit}."
        ),
        "lets-move moved card square": Phrase(
            "{moved} was keeping {card} in. Now it can get moving, by {square}."
        ),
        "makes-way moved card square": Phrase(
            "{moved} stood in the way of {card}. Now it can get out by {square}."
        ),
        "spares-capture moved square card": Phrase(
            "{moved} has left {square}, where {card} would have had to capture it. "
            "A captured card need not be taken off."
        ),
        "vacated-room moved other square card": Phrase(
            "{moved} has left {square}. Now {other} can go there, and clear a way for {card}."
        ),
    },
    "no-block": {
        "can-reach card exit": Phrase("Now {card} can reach the edge at {exit}."),
        "can-move card square": Phrase("Now {card} can get moving, by {square}."),
        "can-open other square card": Phrase("Now {other} can go to {square}, which makes room for {card}."),
        "sets-off card square exit": Phrase("Now {card} can go to {square}, and get out by {exit}."),
        "will-reach card exit": Phrase("Now {card} can walk to the edge at {exit}."),
        "will-free other card exit": Phrase(
            "Now {other} can make room for {card}, which gets out by {exit}."
        ),
        "missed-shut best card": Phrase("{best} would have shut in {suit}' {card}."),
        "missed-hinder best card": Phrase("{best} would have stood in the way of {suit}' {card}."),
        "missed-threat best card": Phrase("{best} would have been one move from shutting in {suit}' {card}."),
        "missed-guard best card": Phrase("{best} would have been one move from blocking {suit}' {card}."),
        "blocks-first best square card": Phrase("{best} gets to {square} first, and so holds up {card}."),
        "then-blocks best card other square": Phrase(
            "After {best}, {other} gets to {square} in time to block {card}."
        ),
        "then-offers best card other square": Phrase(
            "After {best}, {other} gets to {square}, in the way of {card}. "
            "Capturing {other} would only help its owner."
        ),
        "keeps-guard best card other square": Phrase(
            "After {best}, {other} gets to {square} and keeps stepping in the way of {card}."
        ),
        "kept-in best card turns": Phrase("After {best}, {card} is held up for {turns} or more."),
    },
    "other": {
        "gets-captured best card other": Phrase(
            "After {best}, {other} captures {card}, which then need not be taken off."
        ),
        "must-capture best wall card": Phrase(
            "After {best}, {suit} capture {wall} to get {card} out, "
            "and a captured card need not be taken off."
        ),
        "helps-chaser best card leader": Phrase(
            "{best} captures {card}, which saves {suit} time and so helps them to catch up with {leader}."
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
            "{move} leaves {card} alone. Capturing it would save {suit} {turns}."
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
_IDEAS_OF_OTHER_FAULTS = dict.fromkeys(["must-give", "gets-captured", "must-capture"], "no capture")
_IDEAS_OF_OTHER_FAULTS["helps-chaser"] = "leader"

# What someone who is still looking for the better move is told, in place of a sentence that names it.
_CLUES = {
    "ending": {"clue-ending": Phrase("You have another move that wins at once.")},
    "order": {"clue-order card": Phrase("Another move does more to get {card} to the edge.")},
    "unopened": {"clue-unopened card": Phrase("Another move does more to clear a way out for {card}.")},
    "no-block": {"clue-no-block card": Phrase("Another move does more to hold up {suit}' {card}.")},
}

RETIRED = {
    "rescue": "gift",
    **dict.fromkeys(["could-wait", "missed-detour", "still-inside", "early-exit"], "order"),
    **dict.fromkeys(["missed-advance", "line-advance"], "order"),
    **dict.fromkeys(["shuts-in", "allows-shut", "allows-hinder", "threat-shut", "threat-hinder"], "blocked"),
    **dict.fromkeys(["missed-chase", "allows", "missed-stop", "plan-block", "line-block"], "no-block"),
    **dict.fromkeys(["missed-capture", "missed-support", "plan-opening"], "unopened"),
    **dict.fromkeys(["line-wall", "line-opening"], "unopened"),
    **dict.fromkeys(["frees", "eases", "allows-opening"], "release"),
    **dict.fromkeys(["line-offer", "missed-help"], "other"),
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
