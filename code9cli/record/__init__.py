"""The record tree, its values and diagnostics, and the one walker that checks moves."""
