"""Moved to corrections.py."""

from code9cli.record.edit.corrections import swap_cards, with_layout

__all__ = ["swap_cards", "with_layout"]
