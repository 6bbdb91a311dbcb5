"""A move written down wrongly shows some plies later, so an illegal move says what its cards last did."""

from collections.abc import Sequence

from code9cli.game.cards import CARD_NAMES


def card_history(cards: Sequence[int], trail: Sequence[str], players: int) -> list[str]:
    """A sentence for each of the cards that the moves in `trail` touched."""
    sentences = []
    for name in dict.fromkeys(CARD_NAMES[card] for card in cards):
        for index in reversed(range(len(trail))):
            move = trail[index]
            if name in (move[:2], move[3:]):
                deed = "was captured" if move[3:] == name else "left" if move[3:] == "off" else "last moved"
                sentences.append(
                    f"{name} {deed} in round {index // players + 1}, with {move} (ply {index + 1})"
                )
                break
    return sentences
