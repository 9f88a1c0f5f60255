"""Bytes to records and back. Nothing here judges a move."""
