import pytest

from tests.novus.cast import SPELLS, clash, hit, next_round, novus, troll, wren
from tests.table import character

BOW = 'attack Troll with "Long Bow"'


@pytest.mark.parametrize(("boon", "damage"), [("Strong Attack", 2), ("Adrenal Surge", 1), ("Skilled Attack", 3)])
def test_some_add_damage(boon, damage):
    assert hit().given(f'boon "{boon}"').show("Troll")["hp"] == 45 - damage


def test_armour_that_the_hit_did_not_use_up_meets_that_damage():
    fight = hit(2, foe=troll(ar=34))
    assert [fight.play(f"boon {name}")["damage"] for name in ("Strong", "Skilled")] == [0, 1]


@pytest.mark.parametrize(
    ("attack", "boons"),
    [
        ("attack Troll", ["Strong", "Adrenal"]),
        ("attack Troll with Mace", ["Bleeder"]),
        ('attack Troll with "Heavy Crossbow"', ["Rapid"]),
        ("attack Troll", ["Knock 2"]),
        ("attack Troll", ['"Attack Boost" 1']),
    ],
)
def test_one_that_does_not_fit_is_refused(attack, boons):
    fight = hit(3, attack).given(*(f"boon {each}" for each in boons[:-1]))
    assert fight.refused(f"boon {boons[-1]}") == "BOON-EFFECT"


def test_three_points_of_attack_boost_give_three_to_next_rounds_first_attack():
    fight = next_round(hit(3).given('boon "Attack Boost" 3')).given("declare nothing")
    assert "Wren's Attack Boost (AB +3) runs out with this round." in fight.session.send("show").lines
    fight.play("declare attack Troll, attack Troll with Dagger")
    assert fight.play("resolve roll 2 2")["total"] == 17
    assert fight.play("next", "next", "odds")["ab"] == 1


def test_posture_and_initiative_hold_next_round_only():
    fight, seen = hit(3).given("boon Defensive", "boon Initiative 2"), []
    for _ in range(3):
        seen.append((fight.show("Wren")["def"], fight.show("Wren")["initiative"]))
        next_round(fight)
    assert seen == [(18, 18), (20, 22), (18, 18)]


def test_inspiring_attack_quickens_allies_alone():
    fight = novus(wren(), troll(), character("Page", side="party")).given("*: initiative total 5", "start")
    fight.play("next", "next", "attack Troll", "resolve total 35", "boon Inspiring")
    assert [next_round(fight).show("Page")["initiative"], fight.show("Troll")["initiative"]] == [7, 5]


def test_a_lightning_attack_is_due_at_once_and_needs_a_loaded_bow():
    fight = hit(3, BOW)
    assert fight.refused("boon Lightning") == "WEAPON-READY"
    assert fight.given("boon Rapid", "boon Lightning").refused("next") == "ROUND-DUE"
    assert fight.play("resolve roll 4 4")["total"] == 16


def test_combat_shuffle_says_how_far():
    assert "shift 10 feet" in hit(2).play("boon Combat 2")["story"]


def test_attack_boost_helps_an_attack_spell():
    bolt = 'cast "Arcane Bolt" at Troll'
    fight = clash(bolt, hero=wren(spells=SPELLS, casting=8, sp=20)).given("resolve total 36", 'boon "Attack Boost" 2')
    fight.given("next", "next", "declare nothing", f"declare {bolt}")
    assert fight.play("resolve roll 5 5")["total"] == 20


def test_lightning_attack_is_on_someone_else_and_says_what_points_it_loses():
    fight = hit(3)
    assert fight.refused('boon "Lightning Attack" at Wren') == "ATTACK-ROLL"
    assert "lets 1 Boon Point go" in fight.play('boon "Lightning Attack"', "resolve total 15")["story"]
