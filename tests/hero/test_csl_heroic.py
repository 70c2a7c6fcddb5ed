from tests.hero.cast import duel, level, uses


def test_a_superheroic_campaign_has_no_damage_use():
    assert duel(level(8)).refused("levels damage 2") == "CSL-HEROIC"


def test_a_heroic_campaign_has():
    assert uses(duel(level(8), options=["heroic"]).given("levels damage 2")) == {"damage": 2}


def test_the_gm_may_permit_it_and_the_dice_are_added():
    assert duel(level(8)).play('levels damage 2 allow "all out"', "odds Slag with Gale")["damage"] == "9d6"
