"""What HERO characters do in a forecast."""

import pytest

from phasekeeper.domain.hero.maneuvers.escape import Escape
from tests.forecast.cast import blaster, by, duel, forecast, kinds, played
from tests.hero.cast import attack, level
from tests.table import Fight

FIRST = {"dex": 19}  # still CV 6
TOUGH = {"stun": 200, "attacks": [attack("Spark", "ranged", "1d6", end=0)]}


def ash(ours=None, theirs=None, *commands, **more):
    return by("Ash", duel("hero5", FIRST | (ours or {}), theirs, **more).given("start", *commands))


def test_he_uses_the_attack_that_gets_through():
    attacks = [attack("Slug", "ranged", "10d6"), attack("Flame", "ranged", "6d6", defense="ed")]
    assert ash({"attacks": attacks}, {"pd": 35, "ed": 2})[0].attack == "Flame"
    assert ash({"attacks": attacks})[0].attack == "Slug"


def test_he_uses_his_martial_art():
    first = ash({"str": 30, "martial": ["Martial Strike"]})[0]
    assert (first.attack, first.maneuver) == ("Punch", "Martial Strike")


def test_levels_go_on_ocv_until_he_hits_on_13_and_then_on_dcv():
    assert ash({"levels": [level(8, count=5)]})[0].split == {"Skill": {"ocv": 2, "dcv": 3}}


def test_levels_are_left_alone_while_they_are_right():
    assert kinds(ash({"levels": [level(8)], "pd": 20}, {"stun": 90, "con": 90})).count("AssignLevels") == 1


def test_levels_go_on_damage_when_little_else_gets_through():
    first = ash({"levels": [level(8, count=4)]}, {"pd": 28, "dex": 9}, options=["heroic"])[0]
    assert first.split == {"Skill": {"damage": 4}}


def test_he_takes_a_recovery_rather_than_burn_stun():
    ours = {"end": 10, "rec": 5, "attacks": [attack("Bolt", "ranged", "7d6", end=8)]}
    assert kinds(ash(ours, TOUGH))[:3] == ["MakeAttack", "Recover", "MakeAttack"]


def test_short_of_end_he_makes_do_with_an_attack_that_is_nearly_as_good():
    attacks = [attack("Bolt", "ranged", "8d6", end=8), attack("Dart", "ranged", "7d6", end=0)]
    assert [each.attack for each in ash({"attacks": attacks}, {}, "set Ash end 7")[:1]] == ["Dart"]
    assert ash({"attacks": attacks})[0].attack == "Bolt"


def test_he_does_not_spend_his_end_on_an_attack_that_is_hardly_better():
    attacks = [attack("Blaze", "ranged", "9d6", end=25), attack("Bolt", "ranged", "8d6", end=4)]
    assert ash({"end": 30, "attacks": attacks})[0].attack == "Bolt"


def test_he_does_not_give_up_his_dcv_for_one_more_die():
    attacks = [attack("Trance", "ranged", "8d6", end=0, concentration="zero"), attack("Bolt", "ranged", "7d6", end=0)]
    assert ash({"attacks": attacks})[0].attack == "Bolt"


def test_he_never_knocks_himself_out_with_an_attack_that_he_cannot_pay_for():
    attacks = [attack("Nova", "ranged", "30d6", end=90), attack("Bolt", "ranged", "7d6", end=0)]
    assert {each.attack for each in ash({"attacks": attacks}, TOUGH)} == {"Bolt"}


def test_he_changes_attack_when_his_charges_run_out():
    attacks = [attack("Rocket", "ranged", "9d6", charges=1), attack("Bolt", "ranged", "7d6", end=0)]
    assert [each.attack for each in ash({"attacks": attacks}, TOUGH)[:2]] == ["Rocket", "Bolt"]


def test_he_gets_up_and_attacks():
    assert kinds(ash({}, {}, "mark Ash prone"))[:2] == ["Stand", "MakeAttack"]


def test_he_breaks_out_of_an_entangle():
    net = {"dex": 20, "attacks": [attack("Bolt", "ranged", "7d6"), attack("Net", "ranged", "2d6", power="entangle")]}
    assert ash({}, net, "attack Ash with Net roll 3 body 2")[0] == Escape("Ash", attack="Bolt")
    assert ash({"str": 40}, net, "attack Ash with Net roll 3 body 2")[0] == Escape("Ash")


@pytest.mark.parametrize(
    ("ours", "first"),
    [
        ({"str": 30}, "Escape"),
        ({}, "MakeAttack"),
        ({"str": 30, "attacks": [attack("Dread", "mental", "6d6")]}, "MakeAttack"),
    ],
)
def test_in_a_grab_he_fights_on_if_he_is_far_weaker_or_fights_with_his_mind(ours, first):
    assert kinds(ash(ours, {"dex": 20, "str": 30}, "attack Ash as Grab roll 3"))[0] == first


def test_he_puts_his_force_field_up():
    first = ash({"defenses": [{"name": "Field", "rpd": 10, "end": 1, "on": False}]})[0]
    assert (first.defense, first.on) == ("Field", True)


SHIELD = {
    "attacks": [attack("Bolt", "ranged", "7d6", end=0), attack("Sparks", "hth", "2d6", end=0)],
    "powers": [{"name": "Aura", "power": "damage shield", "attack": "Sparks", "end": 2}],
}


@pytest.mark.parametrize(
    "ours",
    [
        {"defenses": [{"name": "Field", "red": 20, "end": 1, "on": False}]},
        {"defenses": [{"name": "Field", "rpd": 2, "end": 25, "on": False}]},
        {"powers": [{"name": "Reach", "power": "stretching", "levels": 2, "end": 1}]},
        SHIELD,
    ],
    ids=["the wrong defence", "a dear one", "no use without a map", "a shield that nobody touches"],
)
def test_a_power_that_is_not_worth_its_end_stays_off(ours):
    assert "Switch" not in kinds(ash(ours))


def test_a_damage_shield_goes_up_against_fists():
    assert ash(SHIELD, {"str": 40, "attacks": []})[0].defense == "Aura"


def test_he_turns_invisible():
    assert ash({"powers": [{"name": "Fade", "power": "invisibility", "end": 2}]})[0].defense == "Fade"


@pytest.mark.parametrize(
    "power",
    [
        {"defenses": [{"name": "Field", "rpd": 30, "end": 12, "on": False}]},
        {"powers": [{"name": "Fade", "power": "invisibility", "end": 12}]},
    ],
    ids=["defence", "power"],
)
def test_he_attacks_with_the_end_that_his_power_leaves_him(power):
    ours = {"end": 20, "rec": 20, "attacks": [attack("Bolt", "ranged", "12d6", end=9)]}
    assert kinds(ash(ours | power))[:2] == ["Switch", "MakeAttack"]


def test_he_fights_without_a_power_that_would_take_him_long_to_afford():
    ours = {"rec": 4, "attacks": [attack("Bolt", "ranged", "7d6", end=3)]}
    ours |= {"powers": [{"name": "Fade", "power": "invisibility", "end": 8}]}
    assert kinds(ash(ours, {}, "set Ash end 8"))[:2] == ["Recover", "Switch"]
    assert kinds(ash(ours, {}, "set Ash end 4"))[0] == "MakeAttack"


def test_he_lets_go_of_a_slot_that_leaves_no_room_for_his_attack():
    slot = {"framework": "Tricks", "end": 0, "active_points": 40}
    attacks = [
        attack("Bolt", "ranged", "8d6", **slot),
        attack("Itch", "ranged", "1d6", advantages=["constant"], **slot),
    ]
    ours = {"frameworks": [{"name": "Tricks", "points": 40}], "attacks": attacks}
    assert kinds(ash(ours, {}, "attack Bram with Itch roll 3"))[:2] == ["Release", "MakeAttack"]


def test_he_turns_solid_to_attack():
    first, second = ash({"powers": [{"name": "Mist", "power": "desolidification", "on": True}]})[:2]
    assert (first.defense, first.on, second.attack) == ("Mist", False, "Bolt")


def test_he_dodges_when_he_can_hurt_nobody():
    assert ash({}, {"pd": 80})[0].maneuver == "Dodge"


def test_the_badly_hurt_recover_while_an_ally_fights_on():
    fight = Fight("hero5", blaster("Ash", "party", stun_lost=25, **FIRST), blaster("Cole", "party"), blaster("Bram"))
    assert kinds(by("Ash", fight))[0] == "Recover"
    assert kinds(ash({"stun_lost": 25}))[0] == "MakeAttack"


def medic(dice, *commands, **keys):
    attacks = [
        attack("Bolt", "ranged", "7d6", end=0),
        attack("Balm", "hth", dice, power="heal", affects="stun", **keys),
    ]
    fight = Fight("hero5", blaster("Ash", "party", attacks=attacks, **FIRST), blaster("Cole", "party"), blaster("Bram"))
    return [(each.attack, *each.targets) for each in by("Ash", fight.given(*commands)) if hasattr(each, "attack")]


def test_a_healer_tends_a_badly_hurt_ally_once():
    first, *later = medic("5d6", "set Cole stun 8")
    assert first == ("Balm", "Cole")
    assert first not in later[:1]


def test_a_little_healing_is_kept_for_putting_someone_back_on_his_feet():
    assert medic("1d6", "set Cole stun 8")[0] == ("Bolt", "Bram")
    assert medic("1d6", "set Cole stun -1")[0] == ("Balm", "Cole")


def test_a_healing_that_seldom_works_is_not_worth_his_phase():
    assert medic("5d6", "set Cole stun 8", activation=8)[0] == ("Bolt", "Bram")


def test_he_rolls_to_break_out_of_any_mental_hold():
    attacks = [attack("Bolt", "ranged", "7d6"), attack("Dream", "mental", "12d6", power="mental illusions")]
    assert kinds(ash({}, {"dex": 20, "attacks": attacks}, "attack Ash with Dream roll 3"))[0] == "BreakOut"


def test_someone_under_mind_control_does_nothing():
    assert "MakeAttack" not in kinds(ash({}, {}, "mark Ash controlled"))


def test_a_held_action_is_used():
    assert kinds(played(duel("hero5", FIRST).given("start", "hold", "next")))[:2] == ["MakeAttack", "MakeAttack"]


def test_someone_who_comes_up_on_ego_waits_for_his_dex_and_then_attacks():
    attacks = [attack("Bolt", "ranged", "7d6", end=0), attack("Nudge", "mental", "1d6")]
    commands = ash(
        {"dex": 10, "ego": 30, "stun": 90, "attacks": attacks}, {"mental_defense": 10}, options=["ego-order"]
    )
    assert (kinds(commands)[0], commands[1].attack) == ("Hold", "Bolt")


def volley(spread):
    fight = Fight("hero5", blaster("Ash", "party", count=3, **FIRST), blaster("Bram", count=3, stun=90))
    return [each.targets[0] for each in played(fight, spread=spread)[:3]]


def test_a_side_focuses_its_fire_unless_told_to_spread_it():
    assert volley(()) == ["Bram 1"] * 3
    assert volley(("party",)) == ["Bram 1", "Bram 2", "Bram 3"]


def test_focusing_beats_spreading():
    assert forecast(duel("hero5", {"count": 4}, {"count": 4}), 120, "spread foes")["sides"]["party"]["low"] > 0.5


def test_he_goes_first_for_the_foe_who_is_dangerous():
    fight = Fight("hero5", blaster("Ash", "party", **FIRST), blaster("Decoy", stun=10, attacks=[]), blaster("Bram"))
    assert played(fight)[0].targets == ("Bram",)
