"""Code 9 Attack."""
