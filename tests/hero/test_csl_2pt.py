import pytest

from tests.hero.cast import attack, dcvs, duel, level, ocv, purchase_refused


def test_it_raises_ocv_with_its_one_attack():
    fight = duel(level(2, ["Sabre"])).given("levels ocv 2")
    assert (ocv(fight, "Sabre"), ocv(fight, "Foil")) == (9, 7)


def test_one_bought_for_swords_helps_with_any_sword():
    blades = [attack(name, "hth", "1d6K", tags=["Sabres"]) for name in ("Heirloom", "Spare")]
    fight = duel(level(2, ["Sabres"]), attacks=blades).given("levels ocv 2")
    assert (ocv(fight, "Heirloom"), ocv(fight, "Spare")) == (9, 9)


def test_a_weapon_level_works_with_any_maneuver_made_with_it():
    fight = duel(level(2, ["Sabre"])).given("levels ocv 2", "block with Sabre", "next")
    assert not fight.play("attack Wren block 16 roll 3")["hit"]  # 11 + 9 - 4


@pytest.mark.parametrize("weapon", ["", "with Sabre", "with Cudgel"])
def test_a_maneuver_level_works_whatever_the_maneuver_is_made_with(weapon):
    fight = duel(level(2, ["Block"])).given("levels ocv 2", f"block {weapon}", "next")
    assert not fight.play("attack Wren block 16 roll 3")["hit"]


def test_with_a_mental_attack_it_raises_oecv():
    assert ocv(duel(level(2, ["Dread"])).given("levels oecv 2"), "Dread") == 6


@pytest.mark.parametrize(("covering", "use"), [("Sabre", "dcv"), ("Sabre", "damage"), ("Dread", "decv")])
def test_it_has_no_other_use(covering, use):
    assert duel(level(2, [covering]), options=["heroic"]).refused(f"levels {use} 2") == "CSL-2PT"


@pytest.mark.parametrize("covering", [["Strike"], ["Sabre", "Foil"], "hth", "dcv", None])
def test_it_cannot_be_bought_for_anything_but_one_thing(covering):
    assert purchase_refused(level(2, covering)) == "CSL-2PT"


def test_a_named_strike_is_narrow_enough():
    assert ocv(duel(level(2, ["Punch"])).given("levels ocv 2"), "Punch") == 9


def test_the_gm_may_let_it_go_on_dcv():
    assert dcvs(duel(level(2, ["Sabre"])).given('levels dcv 2 allow "a parrying blade"')) == (9, 7, 4)


def test_its_maneuver_may_be_spelt_with_other_spaces_or_hyphens():
    fight = duel(level(2, ["Snapshot"])).given("levels ocv 2")
    assert ocv(fight, 'Gale as "Snap Shot"') == 8
