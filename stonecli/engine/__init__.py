"""The computer player and coach: search, review and matches. Nothing here prints."""
