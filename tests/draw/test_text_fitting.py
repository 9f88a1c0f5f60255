from stonecli.draw.figure import fitted, text_width, wrapped


def test_long_text_is_cut_to_its_room():
    assert text_width(fitted("W" * 500, 200, 16), 16) <= 200
    assert fitted("Ana", 200, 16) == "Ana"


def test_wrapping_keeps_together_what_no_break_spaces_join():
    lines = wrapped("12\xa0at\xa0K10, " * 100, 300, 13, most_lines=3)
    assert [line[:9] for line in lines] == ["12 at K10"] * 3
    assert lines[-1].endswith("...")
    assert all(text_width(line, 13) <= 300 for line in lines)
