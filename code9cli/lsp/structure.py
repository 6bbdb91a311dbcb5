"""A document's shape: its outline, what can be folded, and the colour of each word."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from lsprotocol import types
from pygments.token import Comment, Keyword, Name, Number, Operator, Punctuation, String, _TokenType

from code9cli.language import _
from code9cli.lsp.document import GameText, read_alone
from code9cli.notation.splitter import Piece
from code9cli.view.lexer import C9nLexer
from code9cli.view.web.page import game_label

_SEMANTIC_TYPES = {
    Name.Tag: "property",
    String: "string",
    Comment.Multiline: "comment",
    Comment.Single: "comment",
    Comment.Preproc: "macro",
    Name.Function: "function",
    Number: "number",
    Operator: "operator",
    Keyword: "keyword",
}
TOKEN_TYPES = list(dict.fromkeys(_SEMANTIC_TYPES.values()))
_GAMES_REMEMBERED = 20_000


def _tokens(text: str) -> Iterator[tuple[int, _TokenType, str]]:
    return C9nLexer().get_tokens_unprocessed(text)


@lru_cache(maxsize=_GAMES_REMEMBERED)
def _label(text: str) -> str:
    record = read_alone(Piece("", text, 1, 1)).good_part
    return game_label(record) if record else ""


def symbols(games: Sequence[GameText]) -> list[types.DocumentSymbol]:
    symbols = []
    for number, game in enumerate(games, 1):
        label = "" if game.piece.is_json else _label(game.text)
        name = f"{number}. {label}" if label else _("Game {number}", number=number)
        symbols.append(types.DocumentSymbol(name, types.SymbolKind.Object, game.whole(), game.range(0, 0)))
    return symbols


@lru_cache(maxsize=_GAMES_REMEMBERED)
def _brackets(text: str) -> list[tuple[int, int]]:
    """The offsets of each pair that spans lines: variations, and comments with their reviews."""
    if "(" not in text and "{" not in text:
        return []
    pairs, openings = [], {"(": list[int](), "{": list[int]()}
    for at, kind, word in _tokens(text):
        if kind in (Punctuation, Comment.Multiline) and word in openings:
            openings[word].append(at)
        elif kind in (Punctuation, Comment.Multiline) and (
            opened := openings.get({")": "(", "}": "{"}.get(word, ""))
        ):
            pairs.append((opened.pop(), at))
    return [(start, end) for start, end in pairs if text.find("\n", start, end) >= 0]


def folds(games: Sequence[GameText]) -> list[types.FoldingRange]:
    ranges = (
        each
        for game in games
        for each in [game.whole(), *(game.range(*pair) for pair in _brackets(game.text))]
    )
    return [
        types.FoldingRange(each.start.line, each.end.line)
        for each in ranges
        if each.start.line < each.end.line
    ]


def semantic_tokens(games: Sequence[GameText]) -> types.SemanticTokens:
    """No token spans lines, since not every editor can draw one that does."""
    data, last = list[int](), types.Position(0, 0)
    for game in games:
        for name, run in groupby(
            () if game.piece.is_json else _tokens(game.text), lambda token: _SEMANTIC_TYPES.get(token[1])
        ):
            tokens = list(run)
            at = tokens[0][0]
            for part in "".join(word for _at, _kind, word in tokens).split("\n") if name else ():
                place, at = game.range(at, at + len(part)), at + len(part) + 1
                start, lines = place.start, place.start.line - last.line
                if part and name:
                    along = start.character - (0 if lines else last.character)
                    data += [lines, along, place.end.character - start.character, TOKEN_TYPES.index(name), 0]
                    last = start
    return types.SemanticTokens(data)
