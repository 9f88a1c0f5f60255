"""A person solves puzzles against the computer's best defence.

`controller` is everything that the solver can do, `presenter` shows it and reads what is typed, and
`records` turns puzzles into records and games into puzzles. The puzzles themselves are `puzzles`.
"""
