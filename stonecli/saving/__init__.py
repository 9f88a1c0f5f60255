"""The files that the table keeps games in.

`files` writes them and finds them again, `reopening` reads one that is to be written back, and
`seats` is what their tags say of the computer.
"""
