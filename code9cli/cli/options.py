"""The arguments and options that several commands share."""

from typing import Annotated

import typer

from code9cli.cli.failure import Failure
from code9cli.cli.output import warn
from code9cli.game.errors import Code9Error
from code9cli.game.position import Position
from code9cli.game.wording import quoted
from code9cli.language import _
from code9cli.record.names import NearNames, name_key
from code9cli.record.tags import STRUCTURAL_TAGS, TRAILING_TAGS, check_tag, check_text

Repeated = list[str] | None
"""An option that may be given more than once."""
Files = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[FILE]...", help="Files or folders; - or nothing for standard input.", show_default=False
    ),
]
Encoding = Annotated[
    str | None,
    typer.Option(
        "--encoding", metavar="NAME", help="The input's encoding, such as cp1252, if it is misread."
    ),
]
GamesAtOnce = Annotated[
    int | None,
    typer.Option(min=1, metavar="N", help="Work on this many games at once: one for each core by default."),
]
GameNumber = Annotated[
    int | None, typer.Option("--game", metavar="N", min=1, help="Use only the Nth record of the input.")
]
Ply = Annotated[
    str | None,
    typer.Option(
        "--ply",
        metavar="N",
        help="The position after N moves, counting every player's. "
        "0 is the deal, -1 the end, and 7.1.9 a place in a variation.",
    ),
]
PositionWord = Annotated[
    str | None,
    typer.Option(
        "--position",
        metavar="WORD",
        help="A position, written without spaces as in JSON, in place of a file.",
    ),
]
SkipUnfenced = Annotated[
    bool, typer.Option("--skip-unfenced", help="Skip a Markdown file that has no c9n fence.")
]
Write = Annotated[bool, typer.Option("--write", help="Change the files in place.")]

Output = Annotated[
    str | None,
    typer.Option("--output", "-o", metavar="FILE", help="Write the result to this file."),
]


def parse_position_option(word: str) -> Position:
    try:
        return Position(word)
    except Code9Error as error:
        raise Failure.of(error, "--position") from None


def parse_tag_option(pair: str) -> tuple[str, str]:
    name, equals, value = pair.partition("=")
    if not equals:
        raise Failure(
            _("--tag takes NAME=VALUE, not {text}", text=quoted(pair)), _('as in --tag Event="Club night"')
        )
    check_tag(name, value)
    return name, value


def parse_tag_options(pairs: list[str]) -> dict[str, str]:
    tags: dict[str, str] = {}
    for name, value in map(parse_tag_option, pairs):
        if name.lower() in map(str.lower, STRUCTURAL_TAGS + TRAILING_TAGS):
            raise Failure(
                _("--tag can't set {name}", name=name),
                _("give names as arguments, and see --seed, --deal, --order and --winner"),
            )
        if tags.setdefault(name, value) != value:
            raise Failure(_("--tag {name} is given twice", name=name))
    return tags


def parse_seed_option(seed: str | None) -> str | None:
    if seed == "":
        raise Failure(_("the seed is empty"), _("give it some text, or leave it out"))
    return seed and check_text(seed)


def at_most_one(**given: object) -> None:
    """Refuses options that exclude each other. One counts as given unless it is None or False."""
    names = [
        f"--{name.replace('_', '-')}"
        for name, value in given.items()
        if value is not None and value is not False
    ]
    if len(names) > 1:
        raise Failure(_("{one} and {other} can't be used together", one=names[0], other=names[1]))


def parse_name_option(option: str, name: str) -> str:
    if not name_key(name):
        raise Failure(_("{option} needs a name", option=option))
    return name


def offer_near_names(names: NearNames, *, always: bool = True) -> None:
    for wanted, near in names.offers():
        if near or always:
            warn(*nobody_called(wanted, near))


def nobody_called(name: str, guess: str) -> tuple[str, str]:
    """The message for an unknown name, and its advice."""
    advice = guess and _("did you mean {guess}?", guess=quoted(guess, 100))
    return _("nobody is called {name}", name=quoted(name)), advice
