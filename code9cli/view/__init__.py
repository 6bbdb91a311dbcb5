"""Pictures of positions, records and diagnostics: for a terminal, as HTML and as SVG."""
