"""The course: lessons, puzzles and their solutions, and what each learner has done."""
