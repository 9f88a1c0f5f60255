"""The playing table: a controller with no terminal in it, under line mode and the full screen."""
