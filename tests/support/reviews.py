"""An analysis that does not depend on the clock, for the tests of reviews."""

from stonecli.engine import analysis
from stonecli.engine.search.root import RootSearch

from support import ROOT

# For `Terminal`: the program, with its reviews using that analysis.
WITH_SHALLOW_REVIEWS = [
    "-c",
    f"import sys; sys.path.append({str(ROOT / 'tests')!r});"
    "from stonecli import cli; from stonecli.engine import review; from support import reviews;"
    "review.analyse = reviews.shallow_analysis; cli.main()",
]


def shallow_analysis(game, seconds, stop, use_book=True):
    if game.outcome:
        return analysis.Analysis(())
    search = RootSearch(game, 1000, seconds=600)
    if proof := search.find_win(9999, 2) or search.find_loss(9999, 1):
        return analysis._proved(search, proof)
    return analysis.Analysis((next(game.legal_turns()),), score=0)
