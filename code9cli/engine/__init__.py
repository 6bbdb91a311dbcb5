"""The engine: best moves, chances, leads and proven wins. `engine.Engine` is the way in."""
