"""The window, canvas, board and panels that the table and the replayer share."""
