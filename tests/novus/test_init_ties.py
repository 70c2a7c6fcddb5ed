import pytest

from tests.novus.cast import duel, novus, rats, troll, wren


def test_the_dice_are_plain():
    assert novus(troll()).given("Troll: initiative 10 10").show("Troll")["initiative"] == 20


@pytest.mark.parametrize(("spd", "first"), [(14, "Troll"), (13, "Wren")])
def test_a_tie_goes_to_spd_and_then_to_who_joined_first(spd, first):
    fight = novus(wren(), troll(spd=spd)).given("*: initiative total 9", "start")
    assert fight.play("next", "next")["acting"] == first


def test_minions_share_one_roll():
    fight = novus(rats()).given("start")
    assert len({fight.show(f"Rat {n}")["initiative"] for n in (1, 2, 3)}) == 1


def test_a_latecomer_rolls_on_joining(tmp_path):
    (tmp_path / "rats.toml").write_text(rats())
    fight = duel().given(f'join "{tmp_path / "rats.toml"}"')
    assert fight.show("Rat 3")["initiative"] == fight.show("Rat 1")["initiative"] is not None
