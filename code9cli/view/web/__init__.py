"""A position as an SVG picture, and games as one offline web page.

The page's scripts know no rules: `game_data` works out every position, race and arrow for them.
"""
