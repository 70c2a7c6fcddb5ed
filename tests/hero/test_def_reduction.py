from tests.hero.ring import ring, taken


def test_it_takes_its_share_of_what_passes_defences_of_its_kind():
    assert taken(ring(birch={"ed": 3, "energy_reduction": 50}), "stun 28 body 8") == (12, 2)
    assert taken(ring(birch={"physical_reduction": 50}), "stun 28 body 8") == (28, 8)


def test_only_the_resistant_kind_works_on_killing_damage():
    shot = "with Rifle dice 4 4 stundie 3"
    assert taken(ring(birch={"physical_reduction": 75}), shot) == (16, 8)
    assert taken(ring(birch={"resistant_physical_reduction": 75}), shot) == (4, 2)
