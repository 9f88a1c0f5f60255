"""The names that may make a batch's standings wrong, though every game in them is valid."""

from typing import NamedTuple

from stonecli.collection.figures import Standing
from stonecli.collection.scoring import Scorer
from stonecli.collection.similar import has_initial, similar_pairs


class Doubts(NamedTuple):
    """The matter of the warnings under the standings."""

    similar_names: list[tuple[str, str]]  # each a name, and the one that it probably stands for
    own_opponents: list[str]  # people who have two seats in one game
    unused_aliases: list[str]


def doubts_of(standings: list[Standing], scorer: Scorer) -> Doubts:
    by_person = {standing.person: standing for standing in standings}
    pairs = similar_pairs(by_person)
    if pairs:
        pairs.difference_update(scorer.opponents())  # two who played each other are two people
    own_opponents = scorer.own_opponents & by_person.keys()
    similar = [sorted(map(by_person.__getitem__, pair), key=_how_usual) for pair in sorted(pairs)]
    return Doubts(
        similar_names=[(other.name, usual.name) for other, usual in similar],
        own_opponents=[by_person[person].name for person in sorted(own_opponents)],
        unused_aliases=scorer.aliases.unused(scorer.names()),
    )


def _how_usual(standing: Standing) -> tuple[bool, bool, int, int]:
    name = standing.person
    return not has_initial(name), "," not in name, standing.score.games, len(name.encode())
