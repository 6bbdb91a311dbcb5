"""The engine: best moves, chances and proven wins. `engine.Engine` is the way in."""
