"""Players, the bot protocol, and the game loop that `match` and `play` share."""
