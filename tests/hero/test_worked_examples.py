"""Figures that other players, the publisher and other programs have worked out, replayed here."""

import pytest

from phasekeeper.domain.rulebook import Refusal
from tests.hero.cast import level, stops
from tests.hero.ring import KNIFE, dcv, odds, power, ring, sixth, taken, told, value
from tests.table import Fight, character

HEROIC = ["heroic"]


def on_damage(count, *attacks, **keys):
    return ring(*attacks, options=HEROIC, levels=[level(8, count=count)], **keys).given(f"levels damage {count}")


def test_a_quicker_foe_meets_the_levels_of_the_phase_before():
    fight = ring(dex=25, spd=6, levels=[level(8, count=4)], birch={"dex": 30, "spd": 5}).until("Ash", segment=8)
    assert dcv(fight.given("levels ocv 2 dcv 2").until("Birch", segment=10)) == 10
    assert dcv(fight.until("Ash").given("levels dcv 4")) == 12


@pytest.mark.parametrize(
    ("bought", "count", "damage"), [("1d6+1K", 2, "1½d6K"), ("1d6+1K", 4, "2d6K"), ("4d6", 4, "6d6")]
)
def test_levels_on_a_weapons_damage(bought, count, damage):
    assert odds(on_damage(count, power(bought, "hth", str_min=20)), "", "damage") == damage


def test_one_weapons_levels_on_an_abort_are_the_gms_call():
    fight = ring(birch={"attacks": [KNIFE], "levels": [level(3, ["Knife"])]})
    assert fight.refused("Birch: abort dodge levels dcv 2") == "CSL-USED"
    assert dcv(fight.given('Birch: abort dodge levels dcv 2 allow "he parries"'), "Birch") == 9


def test_a_level_with_a_mixed_group_of_powers_serves_the_mental_one_too():
    fight = ring(levels=[level(3, ["Bolt", "Mind"], allow="one Multipower")]).given("levels oecv 1 decv 1")
    assert (odds(fight, "with Mind", "ocv"), fight.show("Ash")["dcv"]["mental"]) == (4, 4)


def test_two_point_levels_offset_a_sweep():
    fight = ring(levels=[level(2, ["Sweep"])]).given("levels ocv 2")
    assert odds(fight, "as Sweep", "ocv", target="Birch, Cedar") == 7


def test_stunned_while_dodging_halves_last():
    assert dcv(ring().given("dodge", "mark Ash stunned")) == 5


def test_a_five_point_level_cannot_give_ocv_with_everything():
    with pytest.raises(Refusal, match="CSL-5PT"):
        ring(levels=[level(5, "all", only="ocv")])


def test_a_styles_dcv_levels_work_whatever_the_hth_attack():
    fight = ring(martial=["Martial Throw"], levels=[level(3, "martial")], birch={"attacks": [KNIFE]})
    fight.given("levels dcv 2", 'attack Birch as "Martial Throw" roll 18', "next")
    assert odds(fight, "with Knife", "dcv", who="Birch", target="Ash") == 10


def test_advantages_do_not_thin_levels_and_an_odd_level_adds_nothing():
    assert odds(on_damage(2, power("4d6", advantages=["armor piercing"])), "", "damage") == "5d6"
    assert [odds(on_damage(n, power("3d6K", "hth"), str=0), "", "damage") for n in (1, 2)] == ["3d6K", "3d6+1K"]


MASTER = {"str": 70, "extra_dc": 11, "martial": ["Martial Strike", "Nerve Strike", "Killing Strike"]}


def test_a_master_with_eleven_extra_dcs():
    assert [odds(ring(**MASTER), f'as "{name}"', "damage") for name in MASTER["martial"]] == ["27d6", "7½d6", "4½d6K"]


def test_the_same_with_eleven_levels_on_damage():
    fight = on_damage(11, **MASTER)
    assert [odds(fight, f'as "{name}"', "damage") for name in MASTER["martial"][:2]] == ["32d6", "10d6"]


def test_levels_on_a_move_by_are_capped_and_its_velocity_is_not():
    assert odds(on_damage(11), 'with Punch as "Move By" velocity 10', "damage") == "6d6"


@pytest.mark.parametrize(
    ("purchase", "legal"),
    [
        (level(1, ["Bolt"]), "ocv"),
        (level(2, ["Bolt"]), "ocv"),
        (level(5, "hth"), "ocv dcv damage"),
        (level(5, "ranged"), "ocv dcv damage"),
        (level(5, "mental"), "oecv decv"),
        (level(10), "ocv dcv oecv decv damage"),
        (level(4, "decv"), "decv"),
        (level(4, "hth", only="dcv"), "dcv"),
        (level(4, ["hth", "mental"], only="ocv"), "ocv oecv"),
        (level(6, ["hth", "ranged"]), "ocv dcv damage"),
    ],
)
def test_what_each_kind_of_level_may_be_put_on(purchase, legal):
    def allowed(use):
        return ring(options=HEROIC, levels=[purchase]).session.send(f"levels {use} 1").ok

    assert " ".join(filter(allowed, ("ocv", "dcv", "oecv", "decv", "damage"))) == legal


@pytest.mark.parametrize(
    ("primaries", "expected"),
    [((11, 12, 13, 14, 16), (2, 3, 2, 5, 26, 27, 4, 5)), ((55, 20, 35, 25, 14), (11, 7, 3, 18, 70, 71, 7, 5))],
)
def test_figured_characteristics_before_bought_points(primaries, expected):
    keys = dict(zip(("str", "dex", "con", "body", "ego"), primaries, strict=True))
    fight = Fight("hero5", character("Ash", **keys))
    figured = (value(fight, key, "Ash") for key in ("pd", "ed", "spd", "rec", "end", "stun"))
    assert (*figured, dcv(fight), fight.show("Ash")["dcv"]["mental"]) == expected


def test_halving_rounds_up_and_worsens_a_negative_cv():
    fight = ring().given("mark * prone", "mark Ash blinded")
    assert (dcv(fight, "Cedar"), dcv(fight)) == (2, 4)
    assert [odds(fight, f"with Punch mod {change}", "ocv") for change in (-11, -10)] == [-6, -4]


def test_spd_six_and_spd_five_share_three_segments():
    order = [stop for stop in stops(ring(dex=23, spd=6, birch={"dex": 24, "spd": 5}), 14) if stop[1] != "Cedar"]
    assert order[-6:] == [(segment, who) for segment in (8, 10, 12) for who in ("Birch", "Ash")]


def test_lightning_reflexes_beat_a_higher_dex():
    assert ring(dex=20, birch={"dex": 15, "lightning_reflexes": 10}).play("show")["acting"] == "Birch"


@pytest.mark.parametrize(
    ("rules", "segment", "old", "new", "resumes"),
    [
        ("hero5", 1, 2, 4, 6),
        ("hero5", 1, 2, 3, 12),
        ("hero5", 1, 1, 4, 12),
        ("hero5", 6, 4, 6, 12),
        ("hero6", 6, 4, 6, 10),
    ],
)
def test_the_next_phase_after_a_change_of_spd(rules, segment, old, new, resumes):
    fight = ring(rules=rules, spd=12, birch={"dex": 30, "spd": old}).until("Ash", turn=2, segment=segment)
    assert fight.given(f"set Birch spd {new}").until("Birch").play("show")["segment"] == resumes


def test_an_abort_in_segment_two_costs_segment_three():
    fight = ring(dex=30, birch={"spd": 6}).until("Birch", segment=2).given("Ash: abort dodge")
    assert fight.until("Ash").play("show")["segment"] == 6


def test_a_haymaker_at_spd_twelve_lands_after_segment_one_unless_he_is_stunned():
    def swung():
        return ring(spd=12).given("attack Birch as Haymaker roll 5 stun 30 body 10")

    fight = swung().until("Ash")
    assert (fight.play("show")["segment"], value(fight, "stun")) == (2, 170)
    assert value(swung().given("mark Ash stunned").until("Ash"), "stun") == 200


def test_ocv_eight_against_dcv_six():
    assert odds(ring(dex=24, birch={"dex": 18}), "", "need") == 13


@pytest.mark.parametrize(("rolls", "hits", "made"), [("11 8 12 4", 4, 4), ("12 9 13", 2, 3)])
def test_a_sweep_of_four(rolls, hits, made):
    story = told(ring(dex=33), f"attack Birch with Punch as Sweep shots 4 rolls {rolls}")
    assert (story.count("needed 12: hit"), story.count("Rolled")) == (hits, made)


def test_three_blocks_in_a_row():
    fight = ring().given("block", "next")
    assert "needed 14" in told(fight, "attack Ash block 3")
    assert "needed 12" in told(fight, 'attack Ash block 3 allow "again"')
    assert "needed 10" in told(fight, 'attack Ash block 3 allow "and again"')


def test_holding_a_foe_halves_dcv():
    assert dcv(ring(dex=18).given("attack Birch as Grab roll 5")) == 3


def test_autofire_with_an_area_at_several_hexes():
    fight = ring(power("2d6", autofire=5, advantages=["area"])).given("Birch: abort dodge", "Cedar: abort dive roll 3")
    assert odds(fight, "hexes 3", "ocv", "dcv") == (4, 3)
    fight.play("attack Birch, Cedar hexes 3 roll 5 dice 3 3")
    assert (value(fight, "stun"), value(fight, "stun", "Cedar")) == (194, 200)


@pytest.mark.parametrize(
    ("strength", "maneuver", "velocity", "damage"),
    [
        (20, "Move Through", 30, "14d6"),
        (10, "Move Through", 20, "8d6"),
        (20, "Move By", 10, "4d6"),
        (20, "Move By", 90, "20d6"),
    ],
)
def test_velocity(strength, maneuver, velocity, damage):
    assert odds(ring(str=strength), f'with Punch as "{maneuver}" velocity {velocity}', "damage") == damage


@pytest.mark.parametrize(
    ("bought", "kind", "damage"), [("4d6", "ranged", "8d6"), ("4d6", "mental", "6d6"), ("3d6K", "ranged", "3½d6K")]
)
def test_haymakers_with_advantages(bought, kind, damage):
    assert odds(ring(power(bought, kind, advantages=["penetrating"])), "as Haymaker", "damage") == damage


def test_counting_normal_and_killing_dice():
    assert taken(ring(power("6d6")), "dice 6 5 4 4 2 1") == (22, 6)
    assert taken(ring(power("3d6K")), "dice 3 4 5 stundie 5") == (48, 12)
    assert taken(ring(), "with Rifle body 9 stundie 4") == (27, 9)
    assert taken(ring(power("8d6"), birch={"pd": 10}), "stun 25 body 8") == (15, 0)


@pytest.mark.parametrize(("options", "stun"), [([], 20), (["location-first"], 28)])
def test_a_normal_blow_to_the_head(options, stun):
    fight = ring(power("5d6"), options=["hit-locations", *options], birch={"pd": 8})
    assert taken(fight, "stun 18 body 5 location 4") == (stun, 0)


def test_the_least_that_penetrates():
    assert taken(ring(power("4d6", advantages=["penetrating"]), birch={"pd": 40}), "dice 1 3 5 5") == (3, 0)


def test_knockback_into_a_wall_and_under_water():
    fight = ring(options=["knockback"])
    assert fight.play("attack Birch roll 5 stun 30 body 9 knockback 5")["knockback"] == 4
    assert fight.play("impact Birch wall")["damage"] == "4d6"
    fight = ring(options=["knockback"]).given("mark Birch underwater")
    assert fight.play("attack Birch with Rifle roll 5 dice 6 6 knockback 1 1 1 1")["knockback"] == 8


@pytest.mark.parametrize(("extra", "damage"), [(0, "1d6+1K"), (2, "2d6K")])
def test_a_killing_strike_is_capped(extra, damage):
    assert odds(ring(str=15, martial=["Killing Strike"], extra_dc=extra), 'as "Killing Strike"', "damage") == damage


@pytest.mark.parametrize(
    ("strength", "maneuver", "damage"),
    [
        (10, "Martial", "1d6K"),
        (12, "Martial", "1d6+1K"),
        (15, "Martial", "1d6+1K"),
        (18, "Martial", "1½d6K"),
        (45, "Offensive", "2d6K"),
    ],
)
def test_a_blade_with_a_martial_art(strength, maneuver, damage):
    fight = ring(power("1d6K", "hth", str_min=12), str=strength, martial=[f"{maneuver} Strike"])
    assert odds(fight, f'with Power as "{maneuver} Strike"', "damage") == damage


@pytest.mark.parametrize(("kind", "damage"), [("hth", "3½d6K"), ("ranged", "3d6K")])
def test_str_on_an_armor_piercing_killing_attack(kind, damage):
    assert odds(ring(power("3d6K", kind, advantages=["armor piercing"]), str=15), "", "damage") == damage


@pytest.mark.parametrize(("bought", "boost", "damage"), [("3d6", 1, "4d6"), ("3d6", 4, "6d6"), ("4d6", 5, "8d6")])
def test_boostable_charges(bought, boost, damage):
    assert odds(ring(power(bought, charges=8, advantages=["boostable"])), f"boost {boost}", "damage") == damage


def test_someone_just_knocked_out_recovers_as_the_segment_of_his_phase_ends():
    fight = ring(birch={"spd": 4, "rec": 2}).until("Ash").given("set Birch stun -5").until("Cedar", segment=6)
    assert (value(fight, "stun"), value(fight.until("Ash"), "stun")) == (-5, -3)


def test_the_dying_lose_one_body_a_turn():
    assert value(ring().until("Ash").given("set Birch body 0").until("Ash", turn=3), "body") == -1


@pytest.mark.parametrize(("command", "end"), [("block", 99), ("dodge", 99), ('dodge as "Martial Dodge"', 100)])
def test_the_end_of_a_defence(command, end):
    assert value(ring(martial=["Martial Dodge"]).given(command), "end", "Ash") == end


def test_a_heroic_push_made_by_two():
    assert "Pushes by 7" in told(ring(options=HEROIC), "attack Birch push 10 ego 9")


@pytest.mark.parametrize(("options", "end"), [(HEROIC, 18), ([], 14)])
def test_str_forty_pushed_to_fifty(options, end):
    assert odds(ring(str=40, options=options), "with Punch push 10", "damage", "end") == ("10d6", end)


def aided(affects, total, damage="3d6", **birch):
    return ring(power(damage, power="aid", affects=affects), birch=birch).given(f"attack Birch total {total}")


def test_twelve_points_of_aid():
    assert value(aided("dex", 12, dex=10), "dex") == 14
    fight = aided("pd", 12)
    assert [value(fight, "pd"), *(value(fight.until("Ash", turn=turn), "pd") for turn in (2, 3))] == [6, 1, 0]


def test_aided_stun_is_lost_first():
    fight = aided("stun", 18, stun=20)
    assert (value(fight, "stun"), value(fight.given("hurt Birch stun 14"), "stun")) == (38, 24)
    assert value(fight.until("Ash", turn=5), "stun") == 20


def test_two_casters_share_one_maximum():
    fight = aided("str", 5, "1d6", attacks=[power("1d6", power="aid", affects="str")])
    assert value(fight.given("next", "attack Birch total 5"), "str") == 16


def test_a_drain_on_body_meets_the_defence_and_is_then_halved():
    fight = sixth(power("2d6", power="drain", affects="body"), birch={"power_defense": 4})
    assert value(fight.given("attack Birch roll 5 total 8"), "body") == 48
