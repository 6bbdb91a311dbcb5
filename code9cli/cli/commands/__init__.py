"""One module a command. Each has `command`, whose docstring is its help, and `EXAMPLES`."""

GROUPS = {
    "Learn and play": ("serve", "rules", "train", "play"),
    "Keep your games": ("new", "move", "moves", "edit", "lsp"),
    "Study them": ("review", "annotate", "show", "replay", "analyse", "puzzles"),
    "Run a club or a collection": ("pair", "stats", "validate", "fmt", "filter", "convert"),
    "Test bots": ("match", "tournament", "bot"),
}
ALIASES = {"analyze": "analyse"}
EXAMPLES = ("code9 serve", "code9 train", "code9 play game.c9n", "code9 review game.c9n")
