"""One name means one thing in the whole project."""

import ast
from collections import Counter

from support import ROOT


def test_no_two_classes_share_a_name():
    names = Counter(
        node.name.lstrip("_")
        for path in (ROOT / "stonecli").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.ClassDef)
    )
    assert names["Board"] == 1
    assert [name for name, count in names.items() if count > 1] == []
