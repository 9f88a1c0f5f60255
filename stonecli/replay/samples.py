"""The annotated games that come with the program."""

from collections.abc import Iterator
from difflib import get_close_matches
from importlib import resources
from importlib.resources.abc import Traversable
from pathlib import Path

import stonecli
from stonecli.batch.driver import Judged, judged_games
from stonecli.rules.variants import Options

_SUFFIX = ".txt"
_FIRST = "five-stones-line"  # the one to see before the others


def sample_files() -> dict[str, Traversable]:
    try:
        folder = resources.files("stonecli.samples")
    except ModuleNotFoundError:  # a checkout has them beside the package
        folder = Path(stonecli.__file__).parents[1] / "games"
    files = folder.iterdir() if folder.is_dir() else ()
    found = {file.name.removesuffix(_SUFFIX): file for file in files if file.name.endswith(_SUFFIX)}
    return {name: found[name] for name in sorted(found, key=lambda name: (name != _FIRST, name))}


def sample_names(wanted: str) -> list[str]:
    """The sample of that name, or else all that have it in theirs. ValueError if there is none."""
    names = list(sample_files())
    part = "-".join(wanted.lower().removesuffix(_SUFFIX).split())
    found = [part] if part in names else [name for name in names if part in name]
    if found:
        return found
    close = get_close_matches(part, names, n=1)
    advice = (
        f"did you mean {close[0]}?" if close else f"there are {', '.join(names) or 'none here'}"
    )
    raise ValueError(f"no sample is called {wanted!r}; {advice}")


def sample_games(names: list[str], flags: Options) -> Iterator[Judged]:
    files = sample_files()
    for name in names:
        with resources.as_file(files[name]) as path:
            events = list(judged_games([str(path)], flags))
        yield from (event._replace(file=name) for event in events if isinstance(event, Judged))
