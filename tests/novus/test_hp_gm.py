import pytest

from tests.novus.cast import duel, troll, wren


@pytest.mark.parametrize(("words", "damage"), [("7", 2), ("7 direct", 7), ("3", 0), ('9 "a torch" fire direct', 4)])
def test_damage_meets_armour_unless_it_is_direct_and_a_resistance_if_its_kind_is_named(words, damage):
    assert duel(wren(), troll(resists=["fire"])).play(f"hurt Troll {words}")["damage"] == damage


def test_it_fells_like_any_other_and_its_label_is_told():
    fight = duel()
    assert "(a fall)" in fight.play('hurt Troll 61 direct "a fall"')["story"]
    assert fight.show("Troll")["conditions"] == ["dying"]


def test_healing_stops_at_full_and_raises_the_dying():
    fight = duel().given("set Wren hp -3")
    assert fight.play('heal Wren 99 "a potion"')["healed"] == 53
    assert fight.show("Wren")["conditions"] == []


def test_the_dead_are_not_healed():
    assert duel().given("set Wren hp -40").refused("heal Wren 5") == "HP-GM"


def test_the_audit_lists_both():
    fight = duel()
    entries = [fight.play(command)["entry"] for command in ("hurt Wren 9", "heal Wren 2")]
    lines = "\n".join(fight.session.send("audit").lines)
    assert all(f"{entry} " in lines for entry in entries)
    assert "regains 2" in lines
