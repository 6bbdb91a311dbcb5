"""The figures of a match or a tournament, as plain text that suits a CI log."""

from collections.abc import Iterator

from code9cli.collection.scoreboard import Scoreboard
from code9cli.collection.sprt import BOUND, Sprt
from code9cli.collection.statistics import POINT
from code9cli.game.referee import QUIET_ROUNDS
from code9cli.game.wording import counted
from code9cli.view.safe_text import visible
from code9cli.view.terminal.layout import table, texts, trimmed
from code9cli.view.terminal.theme import Theme

_DRAWS = {
    "": "as nobody could move",
    "repetition": "by repetition",
    "move-limit": f"by the move limit ({QUIET_ROUNDS} rounds in which no card left the grid)",
    "adjudication": "by adjudication",
}


def scoreboard_text(board: Scoreboard, seed: str | None = None) -> str:
    """Call `board.close` first."""
    is_tournament = len(board.tables) > 1
    where = f"at {len(board.tables)} tables" if is_tournament else f"on {counted(board.samples, 'deal')}"
    lines = [f"{counted(board.games, 'game')} {where}" + (f", seed {visible(seed)}" if seed else "")]
    if board.games:
        columns = _crosstable(board) if is_tournament else _scores(board)
        rows = table(
            {heading: texts(cells) for heading, cells in columns.items()}, Theme(width=500), names="bot"
        )
        lines += ["".join(segment.text for segment in trimmed(row)) for row in rows]
        lines += _remarks(board)
    return "".join(f"{line}\n" for line in lines)


def _scores(board: Scoreboard) -> dict[str, list[str]]:
    """A name ends its row, so that no script can shift the columns."""
    entries = board.entries.values()
    estimates = [entry.score.estimate() for entry in entries]
    return {
        " score": [f"{each.value:.1%}" for each in estimates],
        "95% interval": [f"{each.low:.1%} to {each.high:.1%}" for each in estimates],
        "won": [str(entry.score.standing.wins) for entry in entries],
        "shared": [str(entry.score.standing.draws) for entry in entries],
        "lost": [str(entry.score.standing.losses) for entry in entries],
        "forfeits": [str(entry.forfeits) for entry in entries],
        "bot": [visible(name) for name in board.entries],
    }


def _crosstable(board: Scoreboard) -> dict[str, list[str]]:
    ratings = board.ratings()
    names = sorted(board.entries, key=lambda name: -round(ratings[name].value, 3))
    entries = [board.entries[name] for name in names]
    against = [
        [f"{each.points / POINT / each.games:.0%}" if each else "-" for each in row]
        for row in board.tally.against(names)
    ]
    return {
        "#": [str(rank) for rank in range(1, len(names) + 1)],
        "rating": [f"{ratings[name].value:.0f}" for name in names],
        "95% interval": [f"{ratings[name].low:.0f} to {ratings[name].high:.0f}" for name in names],
        "score": [f"{entry.score.estimate().value:.1%}" for entry in entries],
        **{f"v {rival + 1}": [row[rival] for row in against] for rival in range(len(names))},
        "forfeits": [str(entry.forfeits) for entry in entries],
        "bot": [visible(name) for name in names],
    }


def _remarks(board: Scoreboard) -> Iterator[str]:
    name, entry = next(iter(board.entries.items()))
    if elo := board.elo():
        ends = ("+inf" if entry.score.standing.points else "-inf", "-inf", "+inf")
        lead, low, high = (
            end if at is None else f"{round(at):+d}" for at, end in zip(elo, ends, strict=True)
        )
        yield f"Elo difference: {lead} ({low} to {high}) for {visible(name)}"
    if board.draws:
        causes = (f"{games} {_DRAWS.get(cause, cause)}" for cause, games in board.draws.most_common())
        yield f"Shared as draws: {', '.join(causes)}"
    if sprt := board.sprt:
        deals = counted(sprt.scores.total(), "deal")
        failing = board.failing_bot()
        verdict = (
            f"no verdict, as {visible(failing)} can't play" if failing else _verdict(sprt, visible(name))
        )
        yield f"SPRT: {_llr(sprt)} after {deals}: {verdict}"
        if sprt.is_stalled:
            yield (
                "note: every deal was tied, as between bots that always choose alike, and a tie favours"
                " neither bound: more games would not settle it"
            )
    if board.uneven:
        size = len(next(iter(board.tables)))
        yield f"note: a deal takes {size} games, so not every deal was played from every seat"
    if board.repeats and 2 * board.repeats >= board.samples / len(board.tables):
        yield (
            f"note: {board.repeats} of {board.games} games only repeat another move for move, with the seats"
            " changed: bots that always choose alike can't be told apart"
        )


def _llr(sprt: Sprt) -> str:
    return f"LLR {sprt.llr:+.2f} of {BOUND:.2f}"


def progress_text(board: Scoreboard) -> str:
    """The scores so far, in a few words."""
    scores = [(name, entry.score) for name, entry in board.entries.items() if entry.score.deals]
    shares = [f"{visible(name)[:16]} {score.estimate().value:.0%}" for name, score in scores[:4]]
    return "  ".join([_llr(board.sprt), *shares[:1]] if board.sprt else shares)


def _verdict(sprt: Sprt, name: str) -> str:
    if sprt.is_better is None:
        return f"not settled whether {name} is {sprt.elo0:+g} or {sprt.elo1:+g} Elo"
    if sprt.is_better:
        return f"{name} is accepted as better ({sprt.elo1:+g} Elo, not {sprt.elo0:+g})"
    return f"{name} is not better ({sprt.elo0:+g} Elo, not {sprt.elo1:+g})"
