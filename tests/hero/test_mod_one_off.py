from tests.hero.ring import odds, ring, told


def test_it_goes_on_the_ocv_the_dcv_or_the_damage_under_its_label():
    words = 'mod +2 "high ground" mod dcv -1 "mud" mod dc +1 "rage"'
    assert odds(ring(), words, "ocv", "dcv", "damage") == (9, 3, "9d6")
    assert "2 high ground" in told(ring(), f"odds Birch {words}")


def test_it_goes_on_a_block_and_a_skill_roll():
    assert (
        ring().given("Birch: abort block").play("attack Birch with Punch mod block +3 block 11 roll 3")["hit"] is False
    )
    assert ring().play('skill Climbing 11 mod -2 "wet" roll 10')["success"] is False


def test_the_engine_adds_it_to_a_called_hit():
    assert ring().play("attack Birch mod -2 hits 5")["hit"] is False
