"""Sums up a player's games in a few sentences: how one went, why it was lost, and what to practise."""

from collections import Counter

from code9cli.game.cards import RANKS
from code9cli.game.wording import Phrase, suit_phrase, turns_phrase
from code9cli.language import _, ngettext, worded
from code9cli.record.record import Record
from code9cli.record.results import winner_of
from code9cli.record.tree import note_at
from code9cli.record.values import (
    shown_mark,
)
from code9cli.review.ideas import IDEAS
from code9cli.review.move_words import card_in_words
from code9cli.view.scene import Scene
from code9cli.view.story import LEAST_SWING, Story, mover_at, race_of
from code9cli.view.ways import way_out

_LEAST_TURNS_SHUT_IN = 3


def report_on(record: Record, story: Story, suit: str) -> str:
    """A player's game in a few sentences. Empty without a review that counts turns."""
    losses, chances, leads = story.losses.get(suit), story.deal, story.leads[0]
    if not (losses and chances and leads):
        return ""
    sentences = [_start_in_words(chances[suit], leads[suit], len(record.order))]
    fall = _worst_fall(record, story, suit)
    if fall:
        sentences.append(_("Worst fall: from {old}% to {new}%.", old=fall[0], new=fall[1]))
    if losses.turns or not fall:
        moves = ngettext("{number} move", "{number} moves", losses.moves)
        sentences.append(_("Wasted {turns} in {moves}.", turns=turns_phrase(losses.turns), moves=moves))
    sentences.append(_what_decided(record, story, suit))
    for idea, times in losses.ideas.most_common(1):
        how_often = ngettext("{number} move", "{number} moves", times)
        sentences.append(_("To practise: {idea} ({moves}).", idea=IDEAS[idea].title, moves=how_often))
    return " ".join(filter(None, sentences))


def why_lost(record: Record, story: Story, suit: str) -> str:
    """What decided the game, for a player who lost it without a `?` or a `??`. Otherwise it is empty."""
    if not _lost_without_a_big_mistake(record, story, suit):
        return ""
    assert story.deal and story.leads[0]
    start = _start_in_words(story.deal[suit], story.leads[0][suit], len(record.order))
    return f"{start} {_what_decided(record, story, suit)}"


def _lost_without_a_big_mistake(record: Record, story: Story, suit: str) -> bool:
    has_lost = winner_of(record.result) not in (None, "", suit) or record.result == f"{suit}-loses"
    marks = {shown_mark(note_at(record, ply)) for ply in story.mistakes if mover_at(record, ply) == suit}
    is_reviewed = suit in story.losses and story.deal and story.leads[0] and story.chances[-1]
    return bool(has_lost and is_reviewed and marks.isdisjoint(("?", "??")))


def _what_decided(record: Record, story: Story, suit: str) -> str:
    """`why_lost`, without the figures of the start."""
    if not _lost_without_a_big_mistake(record, story, suit):
        return ""
    shares = [each[suit] for each in story.chances if each]
    outsider, turning_point = 50 // len(record.order), story.turning_point
    if shares[-1] > outsider:
        return _("The game was given up while the chances were still {share}%.", share=shares[-1])
    if max(shares) <= outsider:
        start = (
            Phrase("The start made this game very hard to win.")
            if "Position" in record.tags
            else Phrase("The deal made this game very hard to win.")
        )
        cause = worded(start)
    elif turning_point and (rival := mover_at(record, turning_point)) != suit:
        name = worded(suit_phrase(rival))
        cause = _("A mistake by {suit} at ply {ply} helped the winner most.", suit=name, ply=turning_point)
    else:
        cause = _(
            "No single move lost the game: the chances fell bit by bit from {share}%.", share=max(shares)
        )
    return f"{cause} {_longest_wait(record, suit)}".rstrip()


def _longest_wait(record: Record, suit: str) -> str:
    """The card that held the suit up for longest, by being shut in when it was the next to leave."""
    waits = Counter[str]()
    for position in record.positions():
        cards = [card for card in position.cards.values() if card[1] == suit and position.turn == suit]
        way = way_out(position, min(cards, key=lambda card: RANKS.index(card[0]))) if cards else None
        waits.update([way.card] if way and way.walls else [])
    for card, turns in waits.most_common(1):
        if turns >= _LEAST_TURNS_SHUT_IN:
            return _(
                "The {card} was shut in for {turns}, and no higher card could leave before it.",
                card=card_in_words(card),
                turns=turns_phrase(turns),
            )
    own, *others = (race_of(Scene(record.start), each) for each in [suit, *(set(record.order) - {suit})])
    needed, least = own.cards + own.steps, min(race.cards + race.steps for race in others)
    if needed <= least:
        return ""
    return _(
        "The race began at {turns}, against {number} for the quickest rival.",
        turns=turns_phrase(needed),
        number=least,
    )


def practice_in_words(name: str, games: int, commonest: tuple[str, int] | None) -> str:
    """`commonest` is an idea, and the number of mistakes that belong to it."""
    if not games:
        return _("No moves of {name} were recorded, so there is nothing to practise yet.", name=name)
    in_games = ngettext("{number} game", "{number} games", games)
    if commonest is None:
        return _("The review found no mistake of {name} in {games}.", name=name, games=in_games)
    moves = ngettext("{number} move", "{number} moves", commonest[1])
    idea = IDEAS[commonest[0]].title
    return _(
        "{name} should practise: {idea} ({moves} in {games}).",
        name=name,
        idea=idea,
        moves=moves,
        games=in_games,
    )


def _start_in_words(share: int, lead: float, players: int) -> str:
    """The lead is named only where it tells the same story as the chances."""
    if lead >= 1 and share * players > 100:
        return _("Started {turns} ahead, with chances of {share}%.", turns=turns_phrase(lead), share=share)
    if lead <= -1 and share * players < 100:
        return _("Started {turns} behind, with chances of {share}%.", turns=turns_phrase(-lead), share=share)
    return _("Started with chances of {share}%.", share=share)


def _worst_fall(record: Record, story: Story, suit: str) -> tuple[int, int] | None:
    """The suit's chances before and after the marked move of its own that lost most."""
    pairs = (story.chances[ply - 1 : ply + 1] for ply in story.mistakes if mover_at(record, ply) == suit)
    falls = [(old[suit], new[suit]) for old, new in pairs if old and new]
    falls = [(old, new) for old, new in falls if old - new >= LEAST_SWING]
    return max(falls, key=lambda fall: fall[0] - fall[1], default=None)
