from tests.novus.cast import declaring, duel, move, next_round, troll, trying, wren

PARRY = "block with Dagger, attack Troll with Dagger as Trick"


def with_trick(needs):
    return declaring(wren(), troll(), move("Trick", ap=2, needs=needs))


def test_a_move_that_follows_a_block_is_refused_without_one():
    assert with_trick("after block").refused("attack Troll as Trick") == "MOVE-NEEDS"


def test_declared_with_the_block_it_waits_for_the_block_to_stop_a_blow():
    assert trying(PARRY, "attack Wren", ap=2, needs="after block").refused("resolve") == "MOVE-NEEDS"
    fight = trying(f"delay 1, {PARRY}", "attack Wren", ap=2, needs="after block")
    assert fight.play("resolve total 20 block 19", "next", "resolve total 15")["hit"]


def test_a_block_serves_for_the_next_round_and_no_longer():
    fight = trying("block", "attack Wren", needs="after block").given("next", "resolve total 20 block 19")
    assert "Trick" in [each["move"] for each in next_round(fight).play("Wren: advise Troll")["advice"]]
    assert "Trick" not in [each["move"] for each in next_round(fight).play("Wren: advise Troll")["advice"]]


def test_a_charge_needs_its_run_up_first():
    assert with_trick("after moving").refused("attack Troll as Trick, move") == "MOVE-NEEDS"
    assert with_trick("after moving").play("declare move, attack Troll as Trick", "resolve total 15")["hit"]


def test_a_foe_who_has_got_up_is_prone_no_longer():
    fight = with_trick("prone foe").given("mark Troll prone", "attack Troll as Trick", "unmark Troll prone")
    assert fight.refused("resolve") == "MOVE-NEEDS"


def test_the_gms_word_at_the_declaration_holds_for_the_roll():
    assert with_trick("prone foe").play('attack Troll as Trick allow "he kneels"', "resolve total 15")["hit"]


def test_odds_say_what_is_lacking():
    fight = duel(wren(), troll(), move("Trick", ap=2, needs="prone foe"))
    assert [each["rule"] for each in fight.play("Wren: odds Troll as Trick")["faults"]] == ["MOVE-NEEDS"]
