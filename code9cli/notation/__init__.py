"""Splitting, reading and writing C9N text and its JSON form. Start with reader.py."""
