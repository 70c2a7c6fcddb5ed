from tests.hero.ring import odds, sixth


def test_it_takes_classes_off_attacks_of_its_kind():
    fight = sixth(birch={"physical_negation": 2})
    assert [odds(fight, f"with {name}", "damage") for name in ("Rifle", "Punch", "Bolt")] == ["1d6+1K", "2d6", "8d6"]
