"""What a club's member should practise. The reading and the searching are done in workers."""

import asyncio

from code9cli.club.rounds import round_of
from code9cli.notation.text_writer import write_text
from code9cli.record.identity import game_key
from code9cli.record.names import suits_named
from code9cli.record.record import Record
from code9cli.serve.limits import no_such_page
from code9cli.serve.listing import every_game
from code9cli.serve.site import Site
from code9cli.view.reports import practice_in_words

_GAMES_PRACTISED, _PUZZLES_SET = 8, 12
_STUDIES_KEPT = 500

Study = tuple[Record, list[Record]]
"""A reviewed game, and the puzzles made of one player's mistakes in it."""
_studies: dict[tuple[str, str], Study] = {}
"""By the game's text and the player, the least recently asked for first."""


def recent_games(root: str, name: str) -> tuple[str, ...]:
    """The text of the last games in which the player's moves were recorded, at the club or not."""
    games = [record for _id, record in every_game(root) if record.moves and suits_named(record, name)]
    once_each = {game_key(record): record for record in games}.values()
    return tuple(map(write_text, sorted(once_each, key=round_of)[-_GAMES_PRACTISED:]))


def _study(text: str, name: str) -> Study:
    from code9cli.api import loads
    from code9cli.learn.practice import homework_from, reviewed

    game = reviewed(loads(text))
    return game, homework_from(game, name)


async def study_recent_games(site: Site, name: str) -> list[Study]:
    """The member's games, oldest first. Those that are not remembered are shared among the workers."""
    texts = await site.files.run(recent_games, str(site.folder.root), name)
    # One member at a time, or a coach who taps down the list would fill the workers' queue.
    async with site.practice_lock:
        known = {text: _studies.pop((text, name)) for text in texts if (text, name) in _studies}
        new = [text for text in texts if text not in known]
        found = await asyncio.gather(*(site.reviews.run(_study, text, name) for text in new))
        known.update(zip(new, found, strict=True))
        _studies.update({(text, name): study for text, study in known.items()})
        for old in list(_studies)[:-_STUDIES_KEPT]:
            del _studies[old]
    return [known[text] for text in texts]


def _practice(studies: list[Study], name: str) -> tuple[tuple[str, int] | None, list[Record]]:
    """The idea behind most mistakes, and the puzzles: that idea's first, and the newest first."""
    from code9cli.learn.practice import commonest_idea

    commonest = commonest_idea([game for game, _puzzles in studies], name)
    puzzles = [puzzle for _game, puzzles in reversed(studies) for puzzle in puzzles]
    puzzles.sort(key=lambda puzzle: not commonest or puzzle.tags["Idea"] != commonest[0])
    return commonest, puzzles[:_PUZZLES_SET]


def practice_summary(studies: list[Study], name: str) -> dict[str, object]:
    commonest, puzzles = _practice(studies, name)
    return {"advice": practice_in_words(name, len(studies), commonest), "puzzles": len(puzzles)}


def practice_page(studies: list[Study], name: str, answers: bool) -> str:
    from code9cli.view.web.page import homework_html

    if not (puzzles := _practice(studies, name)[1]):
        raise no_such_page()
    return "".join(homework_html(puzzles, answers or None, name))
