from tests.hero.cast import attack, level
from tests.hero.ring import BOLT, odds, ring, sixth, taken, told, value

STING = attack("Sting", "mental", "2d6", linked="Bolt")
MIST = {"name": "Mist", "power": "other", "end": 1}


def test_it_works_only_with_the_other_whatever_its_kind():
    fight = ring(BOLT, STING)
    assert "`with Bolt and Sting`" in fight.refusal("attack Birch with Sting").message
    assert taken(fight, "with Bolt and Sting stun 20 body 8 stun 7") == (27, 8)


def test_the_other_may_be_used_alone_with_a_reminder():
    assert "`and Sting` adds it" in told(ring(BOLT, STING), "attack Birch with Bolt roll 3")


def test_it_is_used_in_proportion():
    assert "and Sting 1d6" in told(ring(BOLT, STING), "odds Birch with Bolt points 20 and Sting")


def test_it_fails_when_the_other_does():
    fight = ring(BOLT | {"activation": 8}, STING)
    assert not fight.play("attack Birch with Bolt and Sting activation 9 roll 3")["hit"]


def test_in_a_multiple_attack_it_goes_with_each_blow():
    fight = sixth(BOLT, STING).given('attack Birch, Cedar with Bolt and Sting as "Multiple Attack" rolls 3 3')
    assert value(fight, "end", "Ash") == 100 - 2 * (4 + 2)


def test_a_defence_comes_on_and_goes_off_with_its_power():
    fight = ring(powers=[MIST], defenses=[{"name": "Veil", "pd": 3, "linked": "Mist"}])
    assert fight.refused("switch Veil on") == "POWER-LINKED"
    assert fight.given("switch Mist on").show("Ash")["defenses"] == {"Veil": True}
    assert fight.given("switch Mist off").show("Ash")["defenses"] == {"Veil": False}


ECHO = attack("Echo", "ranged", "6d6", linked="Bolt")


def test_naming_it_first_changes_neither_its_proportion_nor_the_ocv():
    fight = ring(BOLT, ECHO, levels=[level(2, ["Bolt"])]).given("levels ocv 2")
    assert odds(fight, "with Echo and Bolt points 20", "damage", "ocv") == ("3d6", 9)


def test_it_weakens_as_the_other_is_drained():
    fight = ring(BOLT, ECHO, birch={"attacks": [attack("Wane", "hth", "4d6", power="drain", affects="Bolt")]})
    fight.given('Birch: attack Ash with Wane roll 3 total 20 allow "now"')
    assert "and Echo 3d6" in told(fight, "odds Birch with Bolt and Echo")
