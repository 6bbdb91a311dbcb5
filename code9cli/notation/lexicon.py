"""The patterns that the splitter, the reader and the writer must agree on."""

import re

from code9cli.game.patterns import lazy_pattern
from code9cli.game.spelling import DASHES, INVISIBLE, SUIT_SIGNS
from code9cli.record.header import TAG_NAME

# Records are split before their encoding is settled, so these hold Windows-1252's undecoded forms too.
QUOTE = '["“”„‟\udc84\udc93\udc94]'
SPACES = " \t\f\v\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a"
LINE_SPACES = SPACES + "\u202f\u205f\u3000\udca0" + INVISIBLE
SPACE = f"[{LINE_SPACES}]"

TAG_OPENING = lazy_pattern(rf"\[{SPACE}*({TAG_NAME}){SPACE}*{QUOTE}")
BLANK = lazy_pattern(rf"[\s{INVISIBLE}]*")
FENCE = r"(?:`{3,}|~{3,})(?:\w+[ \t]*$)?"

_DASH = f"[-{DASHES}\udc96\udc97]"
_SIGN = f"[{SUIT_SIGNS}][\ufe0e\ufe0f]?"
_PIECE = f"(?:[a1-9](?:[shdc]|{_SIGN})|{_SIGN}[a1-9]|[a-f][1-6])"
_WORD_END = r"(?![\w'’])"
_MOVE = rf"{_PIECE}(?:{_DASH}|[x×\udcd7])?(?:{_PIECE}|off|up|down|left|right){_WORD_END}"
_SUIT = f"(?:[shdc]|{_SIGN}|spades|hearts|diamonds|clubs)"
RESULT = rf"(?:\*|draw|{_SUIT}{_DASH}(?:wins|loses)|1{_DASH}0|0{_DASH}1|1/2{_DASH}1/2|½{_DASH}½)"
MOVE_OR_RESULT = rf"\*|(?<!\w)(?:{_MOVE}|(?:{RESULT}|pass){_WORD_END})"

_ROUND = rf"[0-9]+(?:[.)…]+(?![0-9.])|[.)…]+(?={_PIECE}))"
_MISTYPED_MOVE = rf"(?:[0-9]{{1,2}}[a-z]|[a-z][0-9])(?:{_DASH}|[x×])\w"
# "As expected" and "9D was the key" are sentences, but "9D left" and "9D lefft" are slips.
_OTHER_WORD = rf"[,:]? +(?!(?:off|up|down|left|right|to|takes|x|pass|a[shdc])\b|{_MOVE})[^\W\d_]+{_WORD_END}"
_SENTENCE = rf"a[shdc]{_OTHER_WORD}|{_PIECE}(?:{_OTHER_WORD}){{2}}"
NEVER_PROSE = (
    rf"(?:{_ROUND}|{_MOVE}|(?!{_SENTENCE}){_PIECE}(?:{_WORD_END}|[x×])|{_MISTYPED_MOVE}"
    rf"|(?:{RESULT}|pass){SPACE}*(?=[\r\n{{;(!?,`]|\Z|{_ROUND}|{_MOVE}))"
)
"""The start of a line of moves, even where prose may stand."""
STARTS_MOVES = lazy_pattern(rf"(?:\({SPACE}*)?{NEVER_PROSE}", re.IGNORECASE)

ONLY_MOVES = lazy_pattern(rf"(?:(?:{_ROUND} *)?{_MOVE}[ ;,]*){{1,200}}", re.IGNORECASE)

JSON_OPENING = r'\{\s*"(?:c9n|tags|order|players|start|comment|values|moves|result)"\s*:'


def unify_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
