"""Finds where a comment or a mark ends, for the scanner to pass over it. It is compiled.

Each function takes the offset of the first byte, and gives NOWHERE for anything that the grammar
might read in another way, or give a note.
"""

from stonecli.batch.fast import scanning

# Two tables with an entry for each byte: whether it is ordinary text in a comment, and whether it
# may touch the end of a turn or a mark.
_IN_COMMENT = [byte >= ord(" ") and byte not in b"{}[" for byte in range(scanning.BYTE_VALUES)]
_ENDS_WORD = [byte <= ord(" ") or byte in b"{()" for byte in range(scanning.BYTE_VALUES)]


def end_of_comment(text: bytes, position: int, size: int) -> tuple[int, int]:
    """The offset after a `{comment}`, or `size` if it is still open there; and its line breaks."""
    lines = 0
    while position + 1 < size:
        position += 1
        byte = text[position]
        if _IN_COMMENT[byte]:
            continue
        if byte == ord("}"):
            return position + 1, lines
        if byte == ord("\n"):
            lines += 1
        elif byte == ord("[") and not lines:  # on a later line it may be the next game's tag
            continue
        elif byte != ord("\r") or text[position + 1] != ord("\n"):
            return scanning.NOWHERE, lines
    return size, lines


def end_of_line_comment(text: bytes, position: int) -> int:
    """The end of the line, for a `;` or `#` that has a word and then a space before it."""
    if starts_line(text, position) or text[position - 1] != ord(" "):
        return scanning.NOWHERE
    start = position
    has_point = False
    while text[position] >= ord(" "):
        has_point |= text[position] > ord("9") and ord("0") <= text[position + 1] <= ord("9")
        position += 1
    if has_point and _holds_only_turns(text[start + 1 : position]):
        return scanning.NOWHERE
    return position


def _holds_only_turns(comment: bytes) -> bool:
    from stonecli.notation.prose import holds_only_turns  # which most runs never need

    return holds_only_turns(comment.decode(errors="replace"))


def end_of_mark(text: bytes, position: int) -> int:
    """The offset after a mark such as `!?` or `$2`."""
    start = position
    if text[position] == ord("$"):
        position += 1
        while ord("0") <= text[position] <= ord("9") and position < start + 4:
            position += 1
        is_mark = position > start + 1
    else:
        while text[position] == ord("!") or text[position] == ord("?"):
            position += 1
        is_mark = position > start
    return position if is_mark and _ENDS_WORD[text[position]] else scanning.NOWHERE


def ends_turn(text: bytes, position: int) -> bool:
    """Whether a turn may end just before this offset."""
    return _ENDS_WORD[text[position]] or end_of_mark(text, position) != scanning.NOWHERE


def starts_line(text: bytes, position: int) -> bool:
    """Whether only spaces stand before this offset on its line."""
    while position > 0 and text[position - 1] == ord(" "):
        position -= 1
    return position == 0 or text[position - 1] == ord("\n")
