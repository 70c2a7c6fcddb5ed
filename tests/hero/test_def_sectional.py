import pytest

from tests.hero.ring import ring, taken

ARMOUR = {"defenses": [{"name": "Helm", "rpd": 5, "locations": "3-5"}, {"name": "Vest", "rpd": 2, "locations": "9-13"}]}


@pytest.mark.parametrize(("roll", "body"), [(4, 2), (10, 4), (14, 6)])
def test_only_the_piece_that_is_struck_counts(roll, body):
    assert taken(ring(birch=ARMOUR, options=["hit-locations"]), f"with Rifle dice 3 3 location {roll}")[1] == body


def test_with_no_location_the_chest_counts():
    assert taken(ring(birch=ARMOUR), "with Rifle dice 3 3")[1] == 4
