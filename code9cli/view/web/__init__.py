"""A position as an SVG picture, and games as one offline web page."""
