"""Keeps a spreadsheet from running a user's text as a formula, and reads such text back."""

import re

_FORMULA = re.compile(r"[\s\u200b-\u200d\u2060]*[-=+@＝＋－＠]|\n")


def escape_formula(text: str) -> str:
    """The text, with an apostrophe before it if a spreadsheet would take it for a formula."""
    return "'" + text if _FORMULA.match(text.lstrip("'")) else text


def unescape_formula(cell: str) -> str:
    return cell.removeprefix("'") if _FORMULA.match(cell.lstrip("'")) else cell
