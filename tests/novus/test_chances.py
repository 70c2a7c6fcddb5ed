from collections import Counter
from itertools import product

import pytest

from phasekeeper.domain.novus.chances import chance
from tests.novus.cast import duel, odds, troll


def by_brute_force(depth=7):
    """Every roll whose chains are no longer than `depth`, as totals and their chances."""

    def die(face):
        if face not in (1, 10):
            return {face: 1.0}
        found = Counter()
        for repeats, last in product(range(depth), set(range(1, 11)) - {face}):
            chain = repeats * face + last
            found[face + chain if face == 10 else face - chain] += 0.1 ** (repeats + 1)
        return found

    totals = Counter()
    for faces in product(range(1, 11), repeat=2):
        if sorted(faces) == [1, 10]:
            totals[11] += 0.01
        else:
            for (one, first), (other, second) in product(*(die(face).items() for face in faces)):
                totals[one + other] += 0.01 * first * second
    return totals


TOTALS = by_brute_force()


def test_the_chance_of_every_need_matches_brute_force():
    for need in [*range(-30, 70), -500, 5000]:
        assert float(chance(need)) == pytest.approx(sum(p for total, p in TOTALS.items() if total >= need), abs=1e-6)


@pytest.mark.parametrize(("defense", "ar"), [(15, 5), (25, 0), (10, 22), (-5, 3)])
def test_expected_damage_matches_brute_force(defense, ar):
    fight = duel(foe=troll(ar=ar, **{"def": defense}))
    hits = {total + 10 - defense: p for total, p in TOTALS.items() if total + 10 >= defense}
    expected = sum(p * max(0, 10 + margin - ar) for margin, p in hits.items())
    assert odds(fight, "Troll")["expected"] == pytest.approx(expected, abs=1e-4)
    cut = sum(p for total, p in TOTALS.items() if total + 11 >= defense)
    assert odds(fight, "Troll as Cut")["expected"] == pytest.approx(10 * cut, abs=1e-4)
