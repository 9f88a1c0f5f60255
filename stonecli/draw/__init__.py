"""Boards as text and as pictures.

A `scene` says what a board shows, and `text` prints it. A picture is drawn once, as SVG: `figure`
lays out the page round an `svg_board`, and `raster` turns that SVG into PNG or GIF.
"""
