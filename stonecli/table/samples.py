"""Finds the annotated games that come with the program."""

from collections.abc import Iterator
from difflib import get_close_matches
from importlib import resources
from importlib.resources.abc import Traversable
from pathlib import Path

from stonecli.batch.driver import Judged, judged_games
from stonecli.rules.variants import OptionError, Options

_SUFFIX = ".txt"
_FIRST = "five-stones-line"  # the one to see before the others


def sample_files() -> dict[str, Traversable]:
    """Every sample by its name, in the order in which they are listed."""
    try:
        folder = resources.files("stonecli.samples")
    except ModuleNotFoundError:  # a checkout has them beside the package
        folder = Path(__file__).parents[2] / "games"
    files = folder.iterdir() if folder.is_dir() else ()
    found = {file.name.removesuffix(_SUFFIX): file for file in files if file.name.endswith(_SUFFIX)}
    return {name: found[name] for name in sorted(found, key=lambda name: (name != _FIRST, name))}


def sample_names(wanted: str) -> list[str]:
    """The sample with this name, or else all whose names contain it. OptionError if none does."""
    names = list(sample_files())
    part = "-".join(wanted.lower().removesuffix(_SUFFIX).split())
    found = [part] if part in names else [name for name in names if part in name]
    if found:
        return found
    if close := get_close_matches(part, names, n=1):
        advice = f"did you mean {close[0]}?"
    else:
        advice = f"there are {', '.join(names) or 'none here'}"
    raise OptionError("sample", f"no sample is called {wanted!r}; {advice}")


def sample_games(names: list[str], flags: Options) -> Iterator[Judged]:
    """The games of these samples, each with the sample's name in place of its file's."""
    files = sample_files()
    for name in names:
        with resources.as_file(files[name]) as path:
            events = list(judged_games([str(path)], flags))
        yield from (event._replace(file=name) for event in events if isinstance(event, Judged))
