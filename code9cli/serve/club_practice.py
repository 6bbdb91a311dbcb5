"""What a club's member should practise. These run in a worker, since they read many records or search."""

from functools import lru_cache

from code9cli.club.rounds import round_of
from code9cli.language import _
from code9cli.learn.exercises import seats_of
from code9cli.notation.text_writer import write_text
from code9cli.record.identity import game_key
from code9cli.record.record import Record
from code9cli.serve.limits import Refusal
from code9cli.serve.listing import every_game
from code9cli.view.story import practice_in_words

_GAMES_PRACTISED, _PUZZLES_SET = 8, 12


def recent_games(root: str, name: str) -> tuple[str, ...]:
    """The text of the last games in which the player's moves were recorded, at the club or not."""
    games = [record for _id, record in every_game(root) if record.moves and seats_of(record, name)]
    once_each = {game_key(record): record for record in games}.values()
    return tuple(map(write_text, sorted(once_each, key=round_of)[-_GAMES_PRACTISED:]))


@lru_cache(maxsize=64)
def _practice(texts: tuple[str, ...], name: str) -> tuple[tuple[str, int] | None, list[Record]]:
    from code9cli.api import loads
    from code9cli.learn.practice import commonest_idea, homework_from, reviewed

    games = [reviewed(loads(text)) for text in texts]
    commonest, puzzles = (
        commonest_idea(games, name),
        [each for game in games[::-1] for each in homework_from(game, name)],
    )
    puzzles.sort(key=lambda puzzle: not commonest or puzzle.tags["Idea"] != commonest[0])
    return commonest, puzzles[:_PUZZLES_SET]


def practice_summary(texts: tuple[str, ...], name: str) -> dict[str, object]:
    commonest, puzzles = _practice(texts, name)
    return {"advice": practice_in_words(name, len(texts), commonest), "puzzles": len(puzzles)}


def practice_page(texts: tuple[str, ...], name: str, answers: bool) -> str:
    from code9cli.view.web.page import homework_html

    if not (puzzles := _practice(texts, name)[1]):
        raise Refusal(404, _("There is no such page."))
    return "".join(homework_html(puzzles, answers or None, name))
