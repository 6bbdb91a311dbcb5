"""Changes to a record: editing its moves and variations, correcting slips, and merging."""
