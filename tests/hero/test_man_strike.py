from tests.hero.cast import dcvs, duel


def test_an_attack_is_a_strike_unless_it_says_otherwise():
    fight = duel()
    assert fight.play("odds Slag with Sabre") == fight.play("odds Slag with Sabre as Strike")
    assert "MAN-STRIKE" in fight.rules_behind("attack Slag with Sabre")


def test_it_changes_neither_cv_nor_the_damage():
    fight = duel()
    odds = fight.play("odds Slag with Gale as Strike")
    assert (odds["ocv"], odds["damage"]) == (7, "8d6")
    assert dcvs(fight.given("attack Slag with Gale as Strike")) == (7, 7, 4)
