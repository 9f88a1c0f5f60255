"""Fuzzes one reader with atheris (docs/dev/contributing.md). Further arguments go to libFuzzer.

Use an uncompiled checkout, since only Python code is traced. A finding is saved in the corpus
folder's `findings`, one for each way of failing, and the run goes on.
"""

import sys
import traceback
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["stonecli", "zipfile"]):
    from fuzz import targets
    from fuzz.seeds import SEEDS, WORDS


def main(reader, folder, *options):
    corpus = Path(folder)
    findings = corpus / "findings"
    findings.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(SEEDS[reader]):
        (corpus / f"seed-{number}").write_bytes(seed)
    words = corpus.with_suffix(".dict")
    escaped = ("".join(f"\\x{byte:02x}" for byte in word) for word in WORDS[reader])
    words.write_text("".join(f'"{word}"\n' for word in escaped))
    check = getattr(targets, f"check_{reader}")

    def try_one(data):
        try:
            check(data)
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            ending = "".join(filter(str.isalpha, str(error)))[-12:]
            saved = findings / f"{Path(place.filename).stem}-{place.lineno}-{ending}"
            if not saved.exists() or len(data) < saved.stat().st_size:
                saved.write_bytes(data)
                print(f"FINDING {saved}: {error!r:.200}", file=sys.stderr)

    limits = ["-max_len=2048", "-timeout=10", "-rss_limit_mb=1024", f"-artifact_prefix={findings}/"]
    atheris.Setup([sys.argv[0], str(corpus), f"-dict={words}", *limits, *options], try_one)
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
