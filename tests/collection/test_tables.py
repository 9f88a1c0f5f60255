import csv
import io

from stonecli.collection.tables import aligned, csv_text


def test_csv_quotes_only_what_needs_it():
    row = ["Ann Lee", "Lee, Ann", 'A "B"', 2, 0.5, None, True]
    assert csv_text([row]) == 'Ann Lee,"Lee, Ann","A ""B""",2,0.5,,true\n'


def test_csv_keeps_a_semicolon_inside_quotes():
    assert csv_text([[1, "a;=1", 2], [3, "b", 4]]) == '1,"a;=1",2\n3,b,4\n'


def test_csv_holds_no_formula_and_no_control_character():
    (row,) = csv.reader(io.StringIO(csv_text([[" =1", "＠A", "a\nb", -1]])))
    assert row == ["' =1", "'＠A", "a\\nb", "-1"]


def test_text_is_set_left_by_its_width_on_screen_and_numbers_right():
    rows = [["1", "石田", "5"], ["10", "Ana", "100"]]
    assert aligned(rows, text_column=1) == [" 1  石田    5", "10  Ana   100"]
