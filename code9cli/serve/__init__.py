"""`code9 serve`: the game in a browser. The routes are private, and the C9N files are the only state."""
