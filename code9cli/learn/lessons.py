"""The lessons: the rules, and then each idea that wins games, in positions with few cards."""

from dataclasses import replace
from typing import NamedTuple

from code9cli.game.cards import SQUARE_NAMES
from code9cli.game.position import Position
from code9cli.game.wording import Phrase
from code9cli.record.record import Record, deal
from code9cli.record.tree import Line, Note

RULES = Phrase("The rules")


class Lesson(NamedTuple):
    name: str
    """Progress files hold it, so it never changes."""
    idea: str | None
    """A key of `review.ideas.IDEAS`, or None for the rules."""
    cards: str
    """The order of play, and each card with its square."""
    solution: str
    """The solver's moves, with the replies between them. `|` parts moves that are as good as each other."""
    task: Phrase
    moral: Phrase
    """Why the solution is right."""
    card: str | None = None
    """The card whose way out the lesson is about. A wrong move is told what it does to that card."""

    def puzzle(self) -> Record:
        order, _colon, places = self.cards.partition(":")
        on = {place[3:]: place[:2] for place in places.split()}
        start = deal(Position(f"{order}:{''.join(on.get(square, '..') for square in SQUARE_NAMES)}"))
        main, *others = self.solution.split("|")
        also_right = tuple(Line((move,), {1: Note(mark="!")}) for move in others)
        return replace(start.play(*main.split()), notes={1: Note(variations=also_right)} if others else {})


LESSONS = (
    Lesson(
        "leave",
        None,
        "HS:9H@a3 9S@c4",
        "9H-off",
        Phrase(
            "You are Hearts. A card on the edge can leave the grid, and the first 9 off wins. Take yours off."
        ),
        Phrase("Your 9 is off first, so you win."),
    ),
    Lesson(
        "step",
        None,
        "HS:9H@b3 8S@d4 9S@c4",
        "9H-a3 8S-d5 9H-off",
        Phrase(
            "A card steps one square at a time: up, down, left or right. Step to the nearest edge, and leave."
        ),
        Phrase("Each step takes a turn, and so does leaving."),
    ),
    Lesson(
        "lowest first",
        None,
        "HS:AH@a1 4H@f6 9H@a4 8S@d4 9S@c4",
        "AH-off 8S-d5 4H-off 8S-d6 9H-off",
        Phrase("Your cards must leave in order, the lowest first. The ace is low. Take all three off."),
        Phrase("Any of your cards may step, but only your lowest may leave."),
    ),
    Lesson(
        "capture",
        None,
        "HS:9H@b5 3C@a5 9D@b6 8S@d3 9S@e3",
        "9Hx3C 8S-d2 9H-off",
        Phrase(
            "A card can capture a lower card of another suit, by stepping onto it. Get your 9 out that way."
        ),
        Phrase("Your 9 could capture the 3, but not the other 9."),
    ),
    Lesson(
        "rival's card",
        None,
        "HS:9H@b5 2S@a5 3C@b6 9S@f1",
        "9Hx3C 2S-off 9H-off",
        Phrase(
            "Capturing a rival's card saves them a turn. Your 9 has two ways to the edge, and only one wins."
        ),
        Phrase("Nobody plays Clubs, so capturing their 3 helped nobody but you."),
    ),
    Lesson(
        "make room",
        None,
        "HS:AH@b5 9H@b6 9D@c6 8D@a5 9C@c5 8C@b4 7S@d3 8S@d2 9S@e3",
        "9H-a6",
        Phrase("An ace captures nothing, so yours is shut in. Move your 9 to open a way out for it."),
        Phrase("Now your ace can step up to the edge."),
        card="AH",
    ),
    Lesson(
        "stand in the way",
        None,
        "HS:6H@f5 7H@f4 8H@f3 9H@a6 AS@b5 9S@f1 9D@a5 9C@c5 8C@b4",
        "9H-b6",
        Phrase("Spades' ace has one way out. Stand in it with a card that the ace can't capture."),
        Phrase("The ace is shut in, and Spades' 9 can't leave before it."),
        card="AS",
    ),
    Lesson(
        "race 1",
        "race",
        "HS:9H@c5 8S@a1 9S@f1",
        "9H-c6 8S-off 9H-off",
        Phrase(
            "Count a turn for each card, and one for each step to the edge. Spades need two turns. "
            "You are Hearts, and move first: find the way that needs only two."
        ),
        Phrase("When both need the same number of turns, whoever moves first wins."),
    ),
    Lesson(
        "race 2",
        "race",
        "HS:3H@b4 9H@f6 7S@a1 8S@b1 9S@f1",
        "3H-a4 7S-off 3H-off 8S-off 9H-off",
        Phrase("Spades need three turns, and so do you. Don't waste one."),
        Phrase("Each of your moves took one turn off your race."),
    ),
    Lesson(
        "race 3",
        "race",
        "HS:2H@e3 9H@a6 5S@f6 6S@f1 9S@a1 3C@f4 9D@e2 AD@f3",
        "2HxAD",
        Phrase("You both need three turns. Which move shortens your race?"),
        Phrase("A capture is a step like any other. Your 2 is on the edge, and you need two more turns."),
    ),
    Lesson(
        "no capture 1",
        "no capture",
        "HS:9H@e2 4S@e1 2C@f2 9S@a6",
        "9Hx2C 4S-off 9H-off",
        Phrase(
            "A captured card no longer has to leave, so its owner gains. Which card should your 9 capture?"
        ),
        Phrase("Spades had to spend a turn on their 4, and that turn won you the game."),
    ),
    Lesson(
        "no capture 2",
        "no capture",
        "HS:7H@e5 9H@a1 5S@e6 9S@c1 8S@f1 2D@f5",
        "7Hx2D",
        Phrase("You both need three turns. Reach the edge without helping Spades."),
        Phrase("Spades still need three turns. Capturing their 5 would have made that two."),
    ),
    Lesson(
        "way out 1",
        "way out",
        "HS:AH@b2 9H@b1 6D@a2 7C@b3 8D@c2 6S@f6 7S@f5 8S@f4 9S@f3",
        "9H-c1|9H-a1",
        Phrase(
            "Nothing of yours can leave before your ace, and it is shut in. One of your own cards is to "
            "blame."
        ),
        Phrase("Your 9 moved along the edge, so it is still ready to leave, and your ace has a way out."),
        card="AH",
    ),
    Lesson(
        "way out 2",
        "way out",
        "HS:2H@e2 5H@f2 9H@a6 8D@e1 7C@d2 6D@e3 6S@a1 7S@b1 8S@c1 9S@a3 5S@a2",
        "5H-f3|5H-f1",
        Phrase("Your 2 can capture none of the cards round it. Open a way out."),
        Phrase("Your 5 has made room, and your 2 can step to the edge."),
        card="2H",
    ),
    Lesson(
        "way out 3",
        "way out",
        "HS:3H@b5 8H@a4 9H@f1 5D@a5 9D@b6 7C@c5 6C@b4 5S@f6 6S@f5 7S@f4 8S@f3 9S@e3",
        "8Hx5D",
        Phrase("Your 3 is shut in by higher cards. Let a stronger card of yours capture one of them."),
        Phrase("The 5 is gone. When your 8 moves on, your 3 has a way out."),
        card="3H",
    ),
    Lesson(
        "block 1",
        "block",
        "HS:6H@a1 7H@b1 8H@c1 9H@f6 5S@e5 9S@a6 8D@e6 7C@d5 6D@e4",
        "9H-f5",
        Phrase("You need four turns and Spades only three, so racing loses. Stop their 5 instead."),
        Phrase("The 5 can't capture your 9. Block with your highest card, since it leaves last."),
        card="5S",
    ),
    Lesson(
        "block 2",
        "block",
        "HS:5H@f1 7H@e1 8H@a3 9H@f2 3S@b2 9S@f6 9D@b1 6C@c2 7D@b3",
        "8H-a2",
        Phrase("Spades are ahead again. Find the square that their 3 needs."),
        Phrase("The 3 is shut in, and your lower cards can leave while your 8 stays there."),
        card="3S",
    ),
    Lesson(
        "shut in 1",
        "shut in",
        "HS:5H@b6 7H@e4 9H@f1 AS@b5 9S@a1 9D@a5 9C@c5 8C@b4",
        "7H-f4",
        Phrase(
            "Your 5 keeps Spades' ace shut in. It could leave now, but have you something better to do first?"
        ),
        Phrase("While the ace is shut in, bring your other cards to the edge. Then let it out."),
        card="AS",
    ),
    Lesson(
        "shut in 2",
        "shut in",
        "HS:7H@b2 8H@e5 9H@f1 4S@b3 9S@f6 9D@a3 9C@c3 8C@b4",
        "8H-f5|8H-e6",
        Phrase("Both your 7 and your 8 are a step from the edge. One of them is keeping a card shut in."),
        Phrase("Your 7 still keeps the 4 shut in, and your 8 is ready to leave."),
        card="4S",
    ),
    Lesson(
        "order 1",
        "order",
        "HS:AH@a1 4H@b5 9H@c1 9S@a4 8S@f1 7S@f2 6S@f3 9D@b6 9C@c5 8C@b4",
        "4H-a5",
        Phrase("Your ace could leave now. But nobody can block a card on the edge: which card is in danger?"),
        Phrase("Spades' 9 could have shut your 4 in. Your ace can leave at any time."),
        card="4H",
    ),
    Lesson(
        "order 2",
        "order",
        "HS:2H@e5 9H@b2 8S@f6 7S@a6 6S@a5 9S@a4 9D@e6 9C@d5 8C@e4",
        "2H-f5",
        Phrase("Both your cards are a step from the edge. Which one could Spades block?"),
        Phrase("Your 2 had only one way out, and Spades' 8 stood next to it."),
        card="2H",
    ),
    Lesson(
        "order 3",
        "order",
        "HS:3H@b2 6H@e5 9H@f6 7S@c1 5S@a6 6S@b6 8S@c6 9S@d6 9D@a2 8C@b3 7D@c2",
        "3H-b1",
        Phrase("One of your cards has two short ways out, and another has only one. Which goes first?"),
        Phrase("Spades' 7 could have shut your 3 in. Your 6 has two short ways out, so it can wait."),
        card="3H",
    ),
    Lesson(
        "leader 1",
        "leader",
        "HSD:9H@b2 4D@a2 9D@f6 2S@b1 7S@c6 8S@d6 9S@e6",
        "9Hx2S",
        Phrase(
            "Three are playing. You must capture to reach the edge, so count whose race you can afford to "
            "shorten."
        ),
        Phrase("Spades were far behind. Without their 4, Diamonds would have won at once."),
    ),
    Lesson(
        "leader 2",
        "leader",
        "HSD:6H@f3 7H@f1 8H@f2 9H@a6 AS@b5 9S@f6 9C@a5 8C@c5 7C@b4 6D@c1 7D@d1 8D@e1 9D@d3",
        "9H-b6",
        Phrase("Count all three races. Who gets out first if nobody stops them?"),
        Phrase("Spades needed only three turns. With their ace shut in, you are ahead of Diamonds."),
        card="AS",
    ),
    Lesson(
        "leader 3",
        "leader",
        "HSD:8H@a3 9H@f6 7H@f5 6H@f4 2D@b2 9D@f1 9C@b1 8C@c2 7C@b3 6S@c6 7S@d6 8S@e6 9S@d4",
        "8H-a2",
        Phrase("The leader is not always the next to move. Find the leader, and stop them."),
        Phrase("Diamonds needed only three turns. With their 2 shut in, you are ahead of Spades."),
        card="2D",
    ),
)
