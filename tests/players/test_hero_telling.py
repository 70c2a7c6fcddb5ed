from tests.hero.cast import KESTREL
from tests.players.scene import (
    BRUTE,
    LURKER,
    PARTY,
    ambush,
    board,
    chronicle,
    everything,
    explained,
    row,
    text,
    words_in,
)
from tests.table import Fight

FOURS = "dice 4 4 4 4 4 4 4 4"


def test_the_party_has_numbers_and_a_foe_has_words():
    fight = ambush().given("start")
    assert [each.name for each in board(fight).rows] == ["Kestrel", "Slag"]
    assert [gauge.now for gauge in row(fight, "Kestrel").gauges] == [35, 10, 40]
    slag = row(fight, "Slag")
    assert (slag.rank, slag.gauges, set(slag.values), slag.tags, slag.side) == (None, (), {""}, ["unhurt"], "")


def test_health_goes_by_the_worse_of_stun_and_body():
    fight = ambush()
    words = []
    for command in ("end 1", "stun 7918", "stun 3960", "stun 3959", "body 200", "stun 0"):
        words.append(row(fight.given(f"set Slag {command}"), "Slag").tags[0])
    assert words == ["unhurt", "hurt", "hurt", "badly hurt", "critical", "down"]


def test_only_the_partys_cards_have_sums():
    fight = ambush()
    cards = {who: chronicle(fight).card(fight.session.state, who) for who in fight.session.state.combatants}
    assert cards["Kestrel"].sums
    assert (words_in(cards["Slag"]), cards["Nightjar"]) == ("Slag unhurt", None)


def test_a_blow_on_a_foe_gives_the_roll_and_the_damage_rolled_but_not_what_was_needed_or_taken():
    fight = ambush(PARTY, BRUTE).given("start", f"attack Slag with Gale roll 9 {FOURS}")
    assert text(fight) == (
        "Kestrel attacks Slag with Gale. Rolled 9 against Slag: hit. 8d6 does 32 STUN and 8 BODY. "
        "Slag looks hurt. Kestrel spends 4 END."
    )
    why = explained(fight)
    assert [value.label for ruling in why.rulings for value in ruling.sums] == ["OCV", "DC", "END"]
    assert [throw.purpose for throw in why.dice] == ["attack", "damage"]
    assert [(each.who, each.what, each.after) for each in why.effects if each.who == "Slag"] == [
        ("Slag", "health", "hurt")
    ]
    assert why.typed == ""


def test_a_foes_blow_gives_the_damage_taken_but_not_his_dice():
    fight = ambush(PARTY, BRUTE).given("start", "next", "attack Kestrel with Cannon roll 5 dice 3 3 3 3 3 3 3 3 3")
    assert text(fight) == "Slag attacks Kestrel. Rolled against Kestrel: hit. Kestrel takes 17 STUN."
    why = explained(fight)
    assert [str(value) for ruling in why.rulings for value in ruling.sums][:2] == [
        "DCV 7 = 7 from DEX 21",
        "Off STUN -10 = -10 PD",
    ]
    assert why.dice == []
    assert "27" not in words_in(why)


def test_a_blow_within_the_party_is_told_in_full():
    ally = KESTREL.replace("Kestrel", "Wren").replace("dex = 21", "dex = 9") + 'side = "party"\n'
    fight = ambush(PARTY, ally).given("start", f"attack Wren with Gale roll 9 {FOURS}")
    assert "needed 15" in text(fight)
    assert "Wren takes 22 STUN" in text(fight)


def test_a_block_gives_the_blockers_own_roll_and_ocv_only():
    fight = ambush(PARTY, BRUTE).given("start", "block", "next", "attack Kestrel with Punch block 8")
    assert text(fight) == "Slag attacks Kestrel with Punch. Kestrel Blocks with a roll of 8: blocked."
    assert [value.total for ruling in explained(fight).rulings for value in ruling.sums] == [7]
    assert [throw.purpose for throw in explained(fight).dice] == ["block"]


def test_a_foes_levels_skills_and_edits_are_not_told():
    fight = ambush(PARTY, BRUTE).given("start", "next")
    for command in ("levels dcv 2", "skill Stealth 14 roll 9", "set Slag pd 30", "adjust Slag stun 5"):
        assert text(fight.given(command)) is None
        assert explained(fight) is None


def test_a_foes_abort_does_not_say_when_his_next_phase_was():
    fight = ambush(PARTY, BRUTE).given("start", "Slag: abort dodge")
    assert text(fight) == "Slag Aborts. Slag uses Dodge."


def test_a_tie_does_not_give_away_a_foes_dex():
    fight = ambush(PARTY, BRUTE.replace("dex = 12", "dex = 21")).given("start")
    assert "tie" not in words_in(explained(fight)).casefold().replace("time", "")


def test_the_strip_marks_only_the_partys_phases_and_no_foe_is_shown_waiting():
    fight = ambush(PARTY, BRUTE).given("start")
    assert [tick.label for tick in board(fight).strip if tick.busy] == ["3", "6", "9", "12", "+rec"]
    assert row(fight, "Slag").standing == "idle"


def test_the_clock_waits_while_someone_hidden_acts():
    fight = ambush().given("start").until("Nightjar", segment=5)
    assert board(fight).clock == "Turn 2 · Segment 4"
    assert text(fight) is None


def test_nor_do_the_marks_in_the_order_tell_when_he_acts():
    fight = ambush().given("start")
    for segment in (12, 5):
        assert {row.standing for row in board(fight.until("Nightjar", segment=segment)).rows} == {"idle"}


def test_a_hidden_attackers_damage_is_felt_but_he_is_not_named():
    fight = ambush().given("start", "attack Kestrel with Stiletto roll 5 dice 3 3 3 3 3 3")
    assert text(fight) == "Kestrel takes 8 STUN."


def test_a_hidden_curse_stays_in_the_sum_without_its_source():
    fight = ambush(PARTY, LURKER, BRUTE).given("start", "attack Kestrel with Hex roll 5", "next", "attack Slag roll 18")
    assert str(explained(fight).rulings[1].sums[0]) == "OCV 5 = 7 from DEX 21, -2 something unseen"


def test_an_attack_on_someone_hidden_has_no_target_or_outcome():
    fight = ambush().given("start", "next", f"attack Nightjar with Gale roll 5 {FOURS}")
    assert text(fight) == "Kestrel attacks with Gale. Kestrel spends 4 END."


def test_a_foes_damage_negation_is_not_given_away_by_the_dice_that_are_left():
    party = PARTY.replace("cost = 8", "cost = 10")
    fight = Fight("hero6", party, BRUTE.replace("cost = 8", "cost = 10") + "energy_negation = 3\n")
    fight.play("start", "attack Slag with Gale roll 3 dice 4 4 4 4 4")
    assert "It does 20 STUN and 5 BODY." in text(fight)
    assert [throw.purpose for throw in explained(fight).dice] == ["attack"]
    assert "Negation" not in words_in(explained(fight))


def test_how_far_a_foe_flies_is_not_told():
    fight = ambush(PARTY, BRUTE, options=["knockback"]).given("start", f"attack Slag roll 3 {FOURS} knockback 2")
    assert "Slag is knocked back. Slag is prone." in text(fight)


def test_a_grab_does_not_give_a_foes_strength():
    fight = ambush(PARTY, BRUTE).given("start", "next", "attack Kestrel with Punch as Grab roll 3")
    assert "Slag holds Kestrel." in text(fight)
    assert "35" not in words_in(explained(fight.given("Kestrel: escape allow now")).rulings)


def test_what_outlasts_a_hidden_foe_does_not_give_him_away():
    powers = """attacks = [
      { name = "Stiletto", kind = "mental", power = "mind control", damage = "12d6" },
      { name = "Ward", kind = "ranged", power = "wall", changes = ["pd 1", "body 1"], active_points = 9 },
    ]"""
    fight = Fight(
        "hero6", KESTREL + 'side = "party"', BRUTE.partition("levels")[0], LURKER.partition("attacks")[0] + powers
    )
    fight.given("start", "attack Kestrel roll 3 total 40", 'attack Kestrel with Ward roll 3 allow "now"')
    fight.given("leave Nightjar", "breakout roll 3", "next", "attack Kestrel roll 3 stun 30 body 9")
    assert not [word for word in ("Nightjar", "Stiletto", "beaten by") if word in words_in(everything(fight))]
