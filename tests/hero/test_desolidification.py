import pytest

from tests.hero.cast import attack
from tests.hero.ring import BOLT, KNIFE, MIND, has, odds, power, ring, told, value

MIST = {"name": "Mist", "power": "desolidification", "against": ["Wind"], "tags": ["Vapour"]}
HEX = {"name": "Hex", "kind": "hth", "negative": 2, "lowers": "dcv"}


def against_a_ghost(*attacks, on=True, **keys):
    return ring(*attacks, birch={"powers": [MIST | {"on": on}]}, **keys)


def as_a_ghost(*attacks, birch=None):
    return ring(*attacks, powers=[MIST], birch=birch).given("switch Mist on")


def test_it_costs_4_end_and_gives_the_condition():
    fight = as_a_ghost()
    assert (has(fight, "desolid", "Ash"), value(fight, "end", "Ash")) == (True, 96)


@pytest.mark.parametrize(
    "form",
    [
        power("8d6"),
        power("4d6", advantages=["nnd"]),
        power("3d6", power="drain", affects="stun"),
        power("6d6", power="entangle"),
        power("6d6", advantages=["area"]),
        HEX | {"name": "Power"},
    ],
    ids=["Blast", "NND", "Drain", "Entangle", "area", "negative levels"],
)
def test_physical_and_energy_attacks_pass_through_and_are_paid_for(form):
    fight = against_a_ghost(form, options=["knockback"])
    before = fight.show("Birch")
    assert "It passes through Birch" in told(fight, "attack Birch with Power roll 3")
    assert fight.show("Birch") == before
    assert value(fight, "end", "Ash") < 100


@pytest.mark.parametrize(
    "form",
    [power("4d6", "mental"), power("4d6", advantages=["affects desolid"]), power("4d6", tags=["wind"])],
    ids=["mental", "Affects Desolid", "his weakness"],
)
def test_some_attacks_reach_him(form):
    assert value(against_a_ghost(form).given("attack Birch roll 3 dice 3 3 3 3"), "stun") == 188


def test_a_flash_and_a_presence_attack_reach_him():
    fight = against_a_ghost(power("4d6", power="flash"), pre=30).given(
        "presence Birch total 20", "attack Birch roll 3 body 4"
    )
    assert has(fight, "hesitant")
    assert has(fight, "blinded")


def test_an_area_attack_still_hurts_the_others_in_it():
    fight = against_a_ghost(power("2d6", advantages=["area"])).given("attack Birch, Cedar roll 3 dice 3 3")
    assert (value(fight, "stun"), value(fight, "stun", "Cedar")) == (200, 194)


def test_the_gm_can_let_an_attack_reach_him_and_its_damage_may_follow():
    fight = against_a_ghost(power("2d6")).given('attack Birch roll 3 wait allow "he breathes it"', "damage dice 3 3")
    assert value(fight, "stun") == 194


@pytest.mark.parametrize(("words", "stun"), [("", 200), ("direct", 190), ("mental", 190), ('"Wind"', 190)])
def test_a_hazard_reaches_him_only_as_an_attack_would(words, stun):
    assert value(against_a_ghost().given(f"hurt Birch stun 10 {words}"), "stun") == stun


def test_the_odds_and_the_advice_say_that_it_is_no_use():
    fight = against_a_ghost()
    assert "if not desolid (100%)" in told(fight, "odds Birch with Bolt")
    assert fight.play("advise Birch with Bolt")["advice"][0]["dealt"]["chance"] == 0


@pytest.mark.parametrize("name", ["Bolt", "Mind", "Punch"])
def test_his_own_attacks_need_affects_physical_world(name):
    assert as_a_ghost(BOLT, MIND).refused(f"attack Birch with {name}") == "DESOLIDIFICATION"


def test_affects_physical_world_triples_the_price_and_thins_nothing():
    fight = as_a_ghost(attack("Claw", "hth", "2d6K", advantages=["affects physical world"]))
    assert odds(fight, "with Claw", "damage", "end") == ("3d6+1K", 9 + 2)
    assert fight.play("attack Birch with Claw roll 3")["hit"]


@pytest.mark.parametrize(("tags", "touch"), [(["vapour"], True), (["Ghost"], False)])
def test_two_who_are_desolid_touch_only_if_their_powers_are_alike(tags, touch):
    fight = as_a_ghost(birch={"powers": [MIST | {"on": True, "tags": tags}]})
    assert fight.session.send("attack Birch with Punch roll 3").data.get("hit", False) is touch


def test_he_may_abort_to_it_even_late():
    fight = against_a_ghost(on=False).given("attack Birch with Bolt roll 3", "late Birch: abort switch Mist")
    assert (value(fight, "stun"), value(fight, "end")) == (200, 96)


def test_a_haymaker_finds_him_gone():
    fight = against_a_ghost(on=False).given("attack Birch with Knife as Haymaker roll 3", "next", "switch Mist on")
    assert value(fight.until("Ash"), "stun") == 200


@pytest.mark.parametrize("hold", ["with Punch as Grab", "with Power", "with Hex", "with Knife as Cover"])
def test_he_slips_out_of_whatever_held_him(hold):
    fight = against_a_ghost(power("6d6", power="entangle"), HEX, KNIFE, on=False)
    fight.given(f"attack Birch {hold} roll 3", "next", "switch Mist on")
    assert [each.kind for each in fight.session.state.ongoing] == ["power"]
    assert (fight.show("Birch")["conditions"], fight.show("Ash")["conditions"]) == (["desolid"], [])


def test_he_lets_go_of_whoever_he_held():
    fight = ring(powers=[MIST]).given("attack Birch with Punch as Grab roll 3").until("Ash").given("switch Mist on")
    assert fight.show("Birch")["conditions"] == []


def test_the_gm_can_mark_it_on_anyone():
    assert ring().given("mark Birch desolid").play("attack Birch roll 3")["hit"] is False


SPECTRE = {"powers": [{"name": "Thin", "power": "desolidification"}]}
GHOST_GRIP = attack("Grip", "hth", "1d6", advantages=["affects desolid"])
GHOST_WEB = attack("Web", "ranged", "2d6", power="entangle", advantages=["affects desolid"])
HOLDS = {"grabbed": "attack Birch with Grip as Grab roll 3", "entangled": "attack Birch with Web roll 3 body 3"}


@pytest.mark.parametrize("condition", HOLDS)
def test_a_hold_that_affects_the_desolid_outlasts_his_turning_so_and_any_other_mark(condition):
    fight = ring(GHOST_GRIP, GHOST_WEB, birch=SPECTRE).given(HOLDS[condition], "Birch: abort switch Thin")
    assert has(fight.given("mark Birch prone"), condition)


def test_an_entangle_that_is_his_weakness_holds_him():
    birch = {"powers": [SPECTRE["powers"][0] | {"against": ["Web"]}]}
    fight = ring(GHOST_WEB | {"advantages": []}, birch=birch).given(HOLDS["entangled"], "Birch: abort switch Thin")
    assert has(fight, "entangled")


def test_a_hold_that_the_gm_let_through_is_not_ended_by_another_mark():
    fight = ring().given("mark Birch desolid", 'attack Birch with Punch as Grab roll 3 allow "a fluke"')
    assert has(fight.given("mark Birch prone"), "grabbed")


def test_a_hold_that_reaches_him_can_squeeze_him():
    fight = ring(GHOST_GRIP).given("mark Birch desolid", HOLDS["grabbed"], "Ash: squeeze stun 14 body 4")
    assert value(fight, "stun") == 186


def test_he_cannot_block_for_another_what_would_pass_through_him():
    fight = ring(KNIFE, GHOST_GRIP).given("mark Birch desolid", "Birch: abort block for Cedar")
    assert "Blocked" not in told(fight, "odds Cedar with Knife")
    assert "Blocked" in told(fight, "odds Cedar with Grip")


@pytest.mark.parametrize(("slow", "words"), [({}, "as Haymaker"), ({"extra_time": "extra segment"}, "")])
def test_an_attack_on_its_way_is_lost_as_its_maker_turns_desolid(slow, words):
    fight = ring(BOLT | slow).given(f"attack Birch {words} roll 3", "mark Ash desolid")
    assert value(fight.until("Birch", turn=2), "stun") == 200


def test_knockback_hurts_if_he_was_solid_when_struck_and_not_otherwise():
    blow = "attack Birch roll 3 stun 30 body 10 knockback 2"
    solid = ring(BOLT, birch=SPECTRE, options=["knockback"]).given(blow, "mark Birch desolid")
    assert solid.play("impact Birch stun 12 body 4")["taken"]["stun"] == 12
    ghost = ring(BOLT | {"advantages": ["affects desolid"]}, options=["knockback"]).given("mark Birch desolid", blow)
    assert "taken" not in ghost.play("unmark Birch desolid", "impact Birch")


@pytest.mark.parametrize(
    ("form", "weakness", "words"),
    [(power("8d6"), "Wind", "sfx Wind"), (power("8d6", advantages=["area"]), "Area", ""), (KNIFE, "killing", "")],
)
def test_his_weakness_is_known_as_a_vulnerability_is(form, weakness, words):
    fight = ring(form, birch={"powers": [MIST | {"on": True, "against": [weakness]}]})
    assert "passes through" not in told(fight, f"attack Birch {words} roll 3")


def test_the_log_asks_if_an_attack_that_passes_through_is_his_weakness():
    assert "If it is Wind, say so with `sfx`" in told(against_a_ghost(power("8d6")), "attack Birch")


HAZE = {"name": "Haze", "power": "desolidification", "against": ["Wind"], "on": True}


@pytest.mark.parametrize(("trait", "hit"), [("Haze", True), ("str", False)])
def test_a_drain_reaches_him_only_if_it_is_aimed_at_the_power(trait, hit):
    fight = ring(power("4d6", power="drain", affects="any"), birch={"powers": [HAZE]})
    assert fight.play(f"attack Birch on {trait} roll 5 total 20")["hit"] is hit


def test_a_dispel_makes_him_solid():
    fight = ring(power("14d6", power="dispel", affects="Desolidification"), birch={"powers": [HAZE]})
    assert not has(fight.given("attack Birch roll 5 total 41"), "desolid")
