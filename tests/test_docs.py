"""Runs the examples in the README and docs/.

In a `console` block, each `$ ` line is a command and the lines below are its output, in which
`...` matches anything. `pycon` blocks are doctests. A `stones` block is a record that must verify.
"""

import doctest
import os
import re
import shlex
import shutil
import subprocess

import pytest

from support import COMMAND, ROOT, verdicts

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    text = page.read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def pages_with(language):
    pages = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "games", tmp_path / "work" / "games")
    monkeypatch.chdir(tmp_path / "work")
    launcher = tmp_path / "stones"
    launcher.write_text(f'#!/bin/sh\nexec {shlex.join(COMMAND)} "$@"\n')
    launcher.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setenv("STONES_DATA_DIR", str(tmp_path / "saved"))


@pytest.mark.skipif(os.name != "posix" or not shutil.which("bash"), reason="needs bash")
@pages_with("console")
def test_console_examples(page, scratch):
    for block in blocks(page, "console"):
        for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
            command, expected = re.match(r"((?:\\\n|[^\n])*)\n(.*)", example, re.DOTALL).groups()
            pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE}
            ran = subprocess.run(
                ["bash", "-c", command], stderr=subprocess.STDOUT, timeout=120, **pipes
            )
            output = re.sub(r" +\n", "\n", ran.stdout.decode())
            matches = doctest.OutputChecker().check_output(
                expected.strip(), output.strip(), doctest.ELLIPSIS
            )
            assert matches, f"$ {command}\n{output}"


@pages_with("pycon")
def test_python_examples(page, scratch):
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, "", "", 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert (failed, attempted > 0) == (0, True)


@pages_with("stones")
def test_example_records(page):
    for block in blocks(page, "stones"):
        assert {game["valid"] and not game["notes"] for game in verdicts(block)} == {True}, block


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)[^)]*\)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [
        page for page in PAGES[1:] if f"({page.relative_to(ROOT).as_posix()})" not in readme
    ] == []
