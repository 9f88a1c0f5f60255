"""Questions about a whole collection: its figures, and the games in it that fit a query."""
