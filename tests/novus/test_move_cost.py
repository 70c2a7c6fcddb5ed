from tests.novus.cast import duel, wren


def test_learning_spends_character_points():
    assert duel().given("Wren: learn Cut for Knives").show("Wren")["points"] == 5


def test_a_move_that_he_cannot_afford_is_refused():
    assert duel(wren(points=4)).refused("Wren: learn Cut for Knives") == "MOVE-COST"


def test_a_move_is_not_paid_for_twice():
    assert duel().refused("Wren: learn Cut for Swords") == "MOVE-SKILL"


def test_a_gift_of_the_gm_takes_what_he_has_and_no_more():
    assert duel(wren(points=4)).given('Wren: learn Cut for Knives allow "a gift"').show("Wren")["points"] == 0
