"""Splitting, reading and writing C9N text and its JSON form. Reading knows no rules: the walker does."""
