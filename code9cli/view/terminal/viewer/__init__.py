"""The replay viewer, without its terminal."""
