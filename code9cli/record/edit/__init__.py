"""Changes to a record: editing its moves and variations, mending slips, and merging."""
