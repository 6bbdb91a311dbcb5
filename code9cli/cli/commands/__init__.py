"""One module a command. Each has `command`, whose docstring is its help, and `EXAMPLES`."""

from importlib.util import find_spec

GROUPS = {
    "Learn and play": ("rules", "play", "train", "serve"),
    "Keep your games": ("new", "move", "moves", "edit"),
    "Study them": ("review", "annotate", "show", "replay", "analyse", "puzzles"),
    "Run a club or a collection": ("validate", "fmt", "filter", "stats", "convert"),
    "Test bots": ("match", "tournament", "bot"),
}
ALIASES = {"analyze": "analyse"}
EXAMPLES = ("code9 train", "code9 play game.c9n", "code9 annotate game.c9n | code9 replay")
GROUPS = {
    group: tuple(name for name in names if find_spec(f"{__name__}.{name}")) for group, names in GROUPS.items()
}
