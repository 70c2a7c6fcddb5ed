from tests.players.scene import board, everything, explained, row, text, words_in
from tests.table import Fight

ROSTER = """
[[combatant]]
name = "Ysolde"
side = "party"
hp = 60
def = 18
ar = 3
skills = [{ name = "Heavy Blades", ranks = 6, stat = "str", ab = 10 }]
weapons = [{ name = "Broadsword", skill = "Heavy Blades" }]

[[combatant]]
name = "Ghoul"
hp = 777
def = 17
ar = 2
weapons = [{ name = "Claws", ab = 31, base_damage = 5, size = "small" }]

[[combatant]]
name = "Nightjar"
hidden = true
weapons = [{ name = "Fangs", ab = 8, base_damage = 5, size = "small" }]
"""


def declared(hers="attack Ghoul with Broadsword", ghouls="attack Ysolde with Claws", hidden="nothing"):
    """Entries 6 to 8 are the declarations, and Ysolde is then up."""
    fight = Fight("novus", ROSTER).given("Ysolde: initiative 9 9", "Ghoul: initiative 6 5", "Nightjar: initiative 2 2")
    return fight.given("start", f"declare {hidden}", f"declare {ghouls}", f"declare {hers}")


def sums(fight):
    return [value.label for ruling in explained(fight).rulings for value in ruling.sums]


def test_only_the_partys_initiative_is_told():
    fight = declared()
    assert [text(fight, number) for number in (2, 3, 4)] == ["Ysolde has initiative 18.", None, None]
    assert [(each.name, each.rank) for each in board(fight).rows] == [("Ysolde", 18), ("Ghoul", None)]


def test_a_foe_declares_aloud_but_without_his_action_points():
    fight = declared(hidden="attack Ysolde with Fangs")
    assert text(fight, 6) is None
    assert text(fight, 7) == "Ghoul declares an attack on Ysolde with Claws."
    assert not any(ruling.sums for ruling in explained(fight, 7).rulings)
    assert set(row(fight, "Ghoul").values) == {""}


def test_a_blow_on_a_foe_gives_the_total_and_the_boons_but_no_def_margin_or_damage():
    fight = declared().given("resolve roll 9 9")
    assert text(fight) == "Ysolde attacks Ghoul with Broadsword. 28 against Ghoul: hit. Ghoul looks hurt. 1 Boon Point."
    assert sums(fight) == ["AB", "Total"]
    assert [throw.shown for throw in explained(fight).dice] == ["9 9"]


def test_a_foes_blow_gives_the_damage_taken_but_not_what_made_it():
    fight = declared(hers="nothing").given("next", "resolve roll 2 3")
    assert text(fight) == "Ghoul attacks Ysolde with Claws. Rolled against Ysolde: hit. Ysolde takes 20 damage."
    assert (sums(fight), explained(fight).dice) == (["DEF", "Armour"], [])


def test_a_save_does_not_give_the_number_to_reach():
    fight = declared().given("Ysolde: save str 23 roll 9 9")
    assert text(fight) == "Ysolde's Str Save, 23: success."
    assert "TN" not in sums(fight)


def test_a_plan_names_nobody_hidden_and_none_of_the_gms_words():
    fight = declared(hers='attack Nightjar with Broadsword, act 1 "xyzzy"').given("resolve roll 9 9")
    assert not any(secret in words_in(everything(fight)) for secret in ("Nightjar", "xyzzy"))
    assert text(fight) == "Ysolde attacks with Broadsword."


def test_what_their_own_move_does_to_a_foe_is_told_and_a_foes_own_effects_are_not():
    fight = declared().given('card "Basic Melee Attack" on_hit "target def -2 until next attack"', "resolve roll 5 5")
    assert "Ghoul has DEF -2 until next attacked (Basic Melee Attack)." in text(fight)
    assert text(fight.given('effect Ghoul ab +5 "plugh"')) is None
    assert text(fight.given("heal Ghoul 3")) is None
    assert "plugh" not in words_in(everything(fight))


def test_an_effect_on_the_party_is_told_unless_it_names_someone_hidden_or_is_a_reminder():
    fight = declared().given('effect Ysolde def +3 "ward" for 1 round')
    assert text(fight) == "Ysolde has DEF +3 to the end of round 1 (ward)."
    fight.given('effect Ysolde ab -1 "Nightjar venom"', 'effect Ysolde dazed "Nightjar song" for 2 rounds')
    fight.given('effect Ysolde "xyzzy" for 2 rounds', 'hurt Ysolde 9 "Nightjar bite"', 'heal Ysolde 1 "Nightjar"')
    assert not any(secret in words_in(everything(fight)) for secret in ("Nightjar", "xyzzy"))
