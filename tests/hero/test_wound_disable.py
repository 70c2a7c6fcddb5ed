from tests.hero.ring import has
from tests.hero.wounds import effects, shot


def test_more_than_his_body_disables_it_for_the_fight():  # X-WOUND-1
    assert effects(shot("arms", 22).until("Ash", turn=3)) == {("Disabled arm", "ocv", -3)}


def test_a_later_impairment_adds_nothing():
    fight = shot("arms", 22).given("set Birch body 10", 'attack Birch at arms roll 3 stun 12 body 12 allow "at once"')
    assert effects(fight) == {("Disabled arm", "ocv", -3)}


def test_without_the_option_it_is_only_impaired():
    assert effects(shot("arms", 22, options=["impairing"])) == {("Impaired arm", "ocv", -3)}


def test_with_knockdown_he_falls():
    assert has(shot("thighs", 11, "knockback 18 dex 3", options=["disabling", "knockdown"]), "prone")
