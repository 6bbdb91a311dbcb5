"""What `match` and `tournament` share: their options, their files, the run itself and its verdict."""
