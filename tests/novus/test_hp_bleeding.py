from tests.novus.cast import clash, duel, hit, next_round


def test_the_loss_comes_each_round_and_armour_does_not_help():
    fight = duel().given("set Troll bleeding 2")
    assert next_round(next_round(fight)).show("Troll")["hp"] == 56


def test_wounds_add_up():
    assert hit(2).given("mark Troll bleeding", "boon Bleeder 2").show("Troll")["bleeding"] == 3


def test_unmarking_stops_it():
    assert next_round(duel().given("set Troll bleeding 2", "unmark Troll bleeding")).show("Troll")["hp"] == 60


def test_the_board_warns_before_it_fells_someone():
    fight = clash("nothing").given("set Troll bleeding 2", "set Troll hp 2")
    assert "Troll will fall from bleeding as this round ends." in fight.session.send("show").lines
