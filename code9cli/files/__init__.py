"""Finding, decoding and safely rewriting files."""
