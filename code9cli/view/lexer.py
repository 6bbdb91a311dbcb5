"""A Pygments lexer for C9N. It colours `fmt`, the language server's semantic tokens, and `c9n` fences.

tools/vscode/make_grammar.py writes the TextMate grammar from the same patterns.
"""

import re
from typing import ClassVar

from pygments.lexer import RegexLexer, bygroups
from pygments.token import Comment, Keyword, Name, Number, Operator, Punctuation, String, Text

from code9cli.notation.grammar import MOVE, QUOTE, RESULT, SPACE
from code9cli.record.tags import TAG_NAME

TAG = rf"(\[{SPACE}*)({TAG_NAME})({SPACE}*{QUOTE}(?:\\.|[^\\\n])*?{QUOTE})({SPACE}*\])"
VALUE = r"\[%[a-z]\w*(?:\\.|[^\\\]{}])*\]"
ESCAPE = r"\\u\{[0-9a-f]{1,8}\}|\\."
# In the order in which they are tried.
WORDS = {
    "line comment": r";.*",
    "result": rf"\*|(?<!\w){RESULT}(?!\w)",
    "move": rf"(?<![^\W\d])(?:{MOVE}|pass(?!\w))#?",
    "round": r"(?<!\w)[0-9]{1,7}[.)…]+",
    "mark": r"[!?‼⁇⁉⁈]+|\$[1-6]",
    "bracket": r"[()]",
}
_TOKENS = (Comment.Single, Keyword, Name.Function, Number, Operator, Punctuation)


class C9nLexer(RegexLexer):
    name = "C9N"
    aliases = ("c9n",)
    filenames = ("*.c9n",)
    flags = re.IGNORECASE

    tokens: ClassVar = {
        "root": [
            (r"\s+", Text.Whitespace),
            (TAG, bygroups(Punctuation, Name.Tag, String, Punctuation)),  # type: ignore[no-untyped-call]
            (r"\{", Comment.Multiline, "comment"),
            *zip(WORDS.values(), _TOKENS, strict=True),
            (r"\w+|.", Text),
        ],
        "comment": [
            (r"\}", Comment.Multiline, "#pop"),
            (VALUE, Comment.Preproc),
            (rf"{ESCAPE}|[^\\\[}}]+|[\\\[]", Comment.Multiline),
        ],
    }


def in_colour(text: str) -> str:
    """With the terminal's own 16 colours, so that it suits a light background and a dark one."""
    from pygments import highlight
    from pygments.formatters import TerminalFormatter

    return highlight(text, C9nLexer(stripnl=False), TerminalFormatter())
