"""Starting values for the arrays of compiled classes."""


def filled(length: int, value: int) -> list[int]:
    """`[value] * length`. Cython fills a C array from a call, but not from that expression."""
    return [value] * length
