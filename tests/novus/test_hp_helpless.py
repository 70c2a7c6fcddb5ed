from tests.novus.cast import clash, duel, troll


def test_at_nothing_he_is_dying_and_loses_what_he_declared():
    fight = clash("attack Troll", "attack Wren", foe=troll(hp=5)).given("resolve total 15")
    assert fight.show("Troll")["conditions"] == ["dying"]
    assert fight.refused("Troll: resolve") == "HP-HELPLESS"
    reply = fight.play("next")
    assert (reply["round"], reply["acting"]) == (2, "Wren")


def test_the_stunned_cannot_declare():
    assert duel().given("mark Troll stunned").refused("Troll: declare dodge") == "HP-HELPLESS"


def test_healing_brings_him_back():
    assert duel().given("set Troll hp -12", "set Troll hp 1").show("Troll")["conditions"] == []


def test_time_passes_although_nobody_can_act():
    reply = duel().play("mark * stunned", "next")
    assert (reply["round"], reply["acting"]) == (2, None)
