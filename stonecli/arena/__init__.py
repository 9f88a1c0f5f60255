"""Matches between engines, and the Go Text Protocol that they speak."""
