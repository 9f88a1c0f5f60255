"""The rules of each game, explained in words and diagrams."""
