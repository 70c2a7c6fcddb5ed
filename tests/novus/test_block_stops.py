from tests.novus.cast import clash


def test_a_blocked_attack_earns_no_boons():
    assert clash("attack Troll", "block").play("resolve total 40 block 19")["boons"] == 0


def test_it_is_not_rolled_against_a_miss_or_a_missile():
    assert "blocked" not in clash("attack Troll", "block").play("resolve total 14")
    assert "blocked" not in clash('attack Troll with "Long Bow"', "block").play("resolve total 20")


def test_it_is_rolled_once_a_round():
    fight = clash("attack Troll, attack Troll with Dagger", "block").given("resolve total 20 block 19", "next", "next")
    assert fight.play("resolve total 20 block 19")["hit"]


def test_the_prone_cannot_block():
    assert clash("attack Troll", "block").given("mark Troll prone").play("resolve total 20 block 19")["hit"]
