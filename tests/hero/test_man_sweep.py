from phasekeeper.language.interpreter import complete
from tests.hero.ring import dcv, has, odds, ring, sixth, told, value

THREE = "attack Birch, Cedar, Birch with Punch as Sweep"


def test_every_roll_is_at_the_same_penalty_unless_the_option_makes_it_rise():
    assert told(ring(), f"{THREE} rolls 5 5 5").count("needed 10") == 2
    assert "needed 14" in told(ring(options=["rising-sweep"]), f"{THREE} rolls 5 5 5")


def test_after_a_miss_the_rest_miss_but_all_are_paid_for():
    fight = ring().given(f"{THREE} rolls 5 18 5 stun 10 body 4")
    assert [value(fight, "stun"), value(fight, "stun", "Cedar"), value(fight, "end", "Ash")] == [190, 200, 94]


def test_it_takes_a_full_phase_without_rapid_attack():
    assert ring().given("move").refused(THREE) == "ACT-PHASE"
    assert dcv(ring(rapid_attack=True).given("move", THREE)) == 4


def test_two_weapon_fighting_cancels_the_first_penalty_and_the_off_hand():
    assert odds(ring(two_weapon_fighting=True), "as Sweep offhand", "ocv", target="Birch, Cedar") == 7


def test_each_hit_is_defended_and_tested_for_stunning_by_itself():
    fight = ring(birch={"con": 20, "ed": 5})
    fight.given('attack Birch as "Rapid Fire" shots 2 rolls 5 5 stun 20 body 8 stun 20 body 8')
    assert (value(fight, "stun"), has(fight, "stunned")) == (170, False)


def test_hits_wait_for_their_dice_one_by_one_and_only_the_worst_knocks_back():
    fight = ring(options=["knockback"]).given('attack Birch, Birch as "Rapid Fire" rolls 5 5 wait')
    assert "knockback" not in fight.play("damage stun 30 body 10")
    assert fight.reopen().play("damage stun 20 body 6 knockback 7")["knockback"] == 3


def test_a_martial_maneuver_may_be_swept():
    fight = ring(martial=["Martial Strike"])
    assert odds(fight, 'with Punch as Sweep as "Martial Strike"', "ocv", "damage", target="Birch, Cedar") == (5, "6d6")


def test_a_move_by_may_not():
    assert ring().refused('attack Birch with Punch as Sweep as "Move By"') == "MAN-SWEEP"


def test_sixth_edition_calls_it_multiple_attack():
    assert odds(sixth(), 'as "Multiple Attack"', "ocv", "end", target="Birch, Cedar") == (5, 8)


def test_a_multiple_attack_may_be_made_of_move_bys():
    fight, words = sixth(), 'with Punch as "Multiple Attack" as "Move By" velocity 20'
    assert odds(fight, words, "ocv", target="Birch, Cedar") == 7 - 2 - 2
    assert fight.play(f"attack Birch, Cedar {words} rolls 5 5")["hit"]


def test_sixth_edition_offers_its_own_name_and_understands_the_older_ones():
    fight = sixth()
    offered = " ".join(complete(fight.history, "attack Birch as ").candidates)
    assert ("Multiple Attack" in offered, "Sweep" in offered, "Rapid Fire" in offered) == (True, False, False)
    assert "Multiple Attack" in fight.refusal("attack Birch, Cedar").message
    assert fight.play('attack Birch, Cedar as "Rapid Fire" rolls 5 5')["hit"]


def test_a_rapid_attack_for_hth_only_does_not_quicken_shots():
    fight = sixth(rapid_attack_with="hth").given("move")
    assert fight.refused('attack Birch, Cedar with Bolt as "Multiple Attack"') == "ACT-PHASE"
    fight.play('attack Birch, Cedar with Knife as "Multiple Attack"')


def test_6th_edition_tells_the_older_names_as_its_own():
    assert "(Multiple Attack)" in told(sixth(), f"{THREE} rolls 5 5 5")
