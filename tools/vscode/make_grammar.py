"""Writes the TextMate grammar from the lexer's patterns: python tools/vscode/make_grammar.py"""

import json
import re
from pathlib import Path

from code9cli.view.lexer import ESCAPE, TAG, VALUE, WORDS

SCOPES = {
    "line comment": "comment.line.semicolon",
    "result": "keyword.control",
    "move": "entity.name.function",
    "round": "constant.numeric",
    "mark": "keyword.operator",
    "bracket": "punctuation.section",
}


def oniguruma(pattern: str) -> str:
    """Without the surrogates that stand for undecoded bytes, which an editor never holds."""
    return "(?i)" + re.sub(r"\\udc\w\w|[\ud800-\udfff]", "", pattern)


def grammar() -> str:
    tag_parts = {"2": {"name": "entity.name.tag.c9n"}, "3": {"name": "string.quoted.double.c9n"}}
    in_comments = [{"name": "support.type.c9n", "match": oniguruma(VALUE)}, {"match": oniguruma(ESCAPE)}]
    patterns = [
        {"match": oniguruma(TAG), "captures": tag_parts},
        {"name": "comment.block.c9n", "begin": r"\{", "end": r"\}", "patterns": in_comments},
        *({"name": f"{SCOPES[name]}.c9n", "match": oniguruma(pattern)} for name, pattern in WORDS.items()),
        {"match": r"\w+"},
    ]
    return json.dumps({"name": "C9N", "scopeName": "source.c9n", "patterns": patterns}, indent=1) + "\n"


if __name__ == "__main__":
    Path(__file__).with_name("c9n.tmLanguage.json").write_text(grammar())
