from concurrent.futures import ThreadPoolExecutor

from code9cli.game.cards import SUIT_NAMES
from code9cli.learn.practice import commonest_idea, homework_from, reviewed
from code9cli.view.reports import practice_in_words
from support import played


def test_games_shared_among_workers_give_the_practice_of_one_process(start_server):
    server = start_server(MAX_WAITING_JOBS=8)
    games = [played(seed, plies=8) for seed in range(3)]
    games = [game.with_tags(**{SUIT_NAMES[game.order[0]]: "Ana"}) for game in games]
    for number, game in enumerate(games):
        server.save(f"{number}.c9n", game)
    # Four requests at once would overfill the queue if each sent its games to it.
    with ThreadPoolExecutor(4) as threads:
        replies = list(threads.map(server.host.get, ["/api/club/practice?name=Ana"] * 4))
    games = [reviewed(game) for game in games]
    puzzles = sum(len(homework_from(game, "Ana")) for game in games)
    expected = {"advice": practice_in_words("Ana", 3, commonest_idea(games, "Ana")), "puzzles": puzzles}
    assert [reply.json() for reply in replies] == [expected] * 4
