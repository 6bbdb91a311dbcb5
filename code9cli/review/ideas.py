"""The ideas that the course teaches. Every mistake and every good move is told as a case of one of them."""

from typing import NamedTuple

from code9cli.game.wording import Phrase


class Idea(NamedTuple):
    title: Phrase
    hint: Phrase
    wider_hint: Phrase | None = None
    """For a position in which the question of `hint` has no answer."""


IDEAS = {
    "race": Idea(
        Phrase("Counting the race"),
        Phrase("Count the turns that each player needs."),
    ),
    "no capture": Idea(
        Phrase("Leaving a rival's card alone"),
        Phrase("Which captures would help a rival?"),
        Phrase("A card that is captured need not leave. Could a rival have to capture one of yours?"),
    ),
    "way out": Idea(
        Phrase("Opening a way out"),
        Phrase("Which of your cards is shut in?"),
        Phrase("Which of your cards needs a shorter way out?"),
    ),
    "block": Idea(
        Phrase("Blocking"),
        Phrase("Can you stand in the way of a rival's card?"),
        Phrase("Which of a rival's cards is still inside, and how could you hold it up?"),
    ),
    "shut in": Idea(
        Phrase("Keeping a card shut in"),
        Phrase("Which of your cards is keeping a rival's in?"),
        Phrase("Which of your cards stands on a square that a rival needs?"),
    ),
    "order": Idea(
        Phrase("Which card to move first"),
        Phrase("Which of your cards could be blocked next?"),
        Phrase("Which of your cards is still inside, and what is its shortest way out?"),
    ),
    "leader": Idea(Phrase("Watching the leader"), Phrase("Who has the shortest race?")),
}
"""By their `Idea` tags, in the order in which they are taught."""

MISTAKES = {
    "gift": "no capture",
    "retreat": "race",
    "idle": "race",
    "order": "order",
    "blocked": "order",
    "unopened": "way out",
    "release": "shut in",
    "no-block": "block",
    "ending": "race",
    "other": None,
}
"""The kinds of mistake in JSON and CSV, each with its idea. People are told only the idea."""
