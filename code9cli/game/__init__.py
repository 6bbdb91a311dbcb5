"""Cards, moves, the board with its rules, the seeded deal and adjudication."""
