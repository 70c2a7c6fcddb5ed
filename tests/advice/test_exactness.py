from collections import Counter
from contextlib import suppress
from itertools import combinations_with_replacement, product

import pytest
from msgspec.structs import astuple

from phasekeeper.domain.hero.attack.throws import throws
from phasekeeper.domain.hero.model.damage import Damage
from phasekeeper.domain.hero.model.state import USES
from phasekeeper.domain.rulebook import Refusal
from phasekeeper.language.hero.advice import levels_command
from tests.advice.duel import ALL_COMBAT, THREE_DICE, advice, by_brute_force, duel, tried


def counted(damage):
    return {(total, body): ways for total, bodies in throws(damage).items() for body, ways in bodies.items()}


def weapon(damage, kind="ranged", *advantages):
    return f'{{ name = "It", kind = "{kind}", damage = "{damage}", advantages = {list(advantages)} }}'


@pytest.mark.parametrize("text", ["1d6", "5d6", "3½d6", "½d6", "2d6+1", "1d6-1K", "2d6-4K", "1½d6K", "1 pip K"])
def test_the_count_of_throws_is_that_of_every_fall_of_the_dice(text):
    damage = Damage.parse(text)
    falls = product(range(1, 7), repeat=damage.thrown)
    assert counted(damage) == Counter((damage.total(faces), damage.normal_body(faces)) for faces in falls)


def test_fourteen_dice_are_all_counted():
    ways = counted(Damage(14))
    assert sum(ways.values()) == 6**14
    assert sum(total * count for (total, _), count in ways.items()) == 49 * 6**14
    assert sum(body * count for (_, body), count in ways.items()) == 14 * 6**14


LOCATED = ("hit-locations",)
PLATE = 'defenses = [{ name = "Plate", rpd = 9 }]'
VEST = 'defenses = [{ name = "Vest", rpd = 3, locations = "11-13" }]'

CASES = {
    "normal": {"attacks": weapon("3d6")},
    "a half die": {"attacks": weapon("1½d6")},
    "killing": {"attacks": weapon("1½d6K")},
    "killing in 6th Edition": {"attacks": weapon("1d6+1K"), "rules": "hero6", "levels": ALL_COMBAT.replace("8", "10")},
    "armor piercing": {"attacks": weapon("2d6", "ranged", "armor piercing")},
    "penetrating": {"attacks": weapon("2½d6", "ranged", "penetrating"), "his": "hardened = 0\nphysical_reduction = 75"},
    "penetrating and killing": {"attacks": weapon("1½d6K", "ranged", "penetrating"), "his": PLATE},
    "no normal defense": {"attacks": weapon("2d6", "ranged", "nnd")},
    "normal, located": {"attacks": weapon("2d6"), "options": LOCATED},
    "killing, located": {"attacks": weapon("1½d6K"), "options": LOCATED},
    "sectional armour": {"attacks": weapon("1d6+1K"), "options": LOCATED, "his": VEST},
    "mental": {"attacks": weapon("2d6", "mental"), "his": "mental_defense = 2"},
}


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_what_is_dealt_is_what_playing_every_roll_deals(case):
    fight = duel(**case)
    choice = next(each for each in advice(fight, "advise Burr").choices if each.split["Ace"].get("dcv") == 3)
    fight.play(levels_command(fight.session.state, "Wren", choice.split))
    located = "hit-locations" in fight.session.state.options
    assert astuple(choice.dealt) == by_brute_force(fight, "attack Burr", "Burr", located=located)


def only_choice(fight, question):
    return next(each for each in advice(fight, question).choices if each.split["Ace"] == {"ocv": 4})


def test_a_burst_deals_what_its_hits_do_over_every_attack_roll():
    single = only_choice(duel(attacks=weapon("3d6")), "advise Burr").dealt
    fight = duel(attacks=weapon("3d6").replace(" }", ", autofire = 3 }"))
    burst = only_choice(fight, "advise Burr").dealt
    fight.play("levels ocv 4")
    hits = [(len(tried(fight, f"attack Burr roll {roll} wait").state.pending), n) for roll, n in THREE_DICE.items()]
    assert burst.stun == single.stun / single.chance * sum(count * ways for count, ways in hits) / 216
    assert burst.stuns == sum(ways * (1 - (1 - single.stuns / single.chance) ** count) for count, ways in hits) / 216


def test_an_activation_roll_is_weighed_for_the_attack_and_for_armour():
    def stun(**case):
        return only_choice(duel(**{"attacks": weapon("3d6")} | case), "advise Burr").dealt.stun

    assert stun(attacks=weapon("3d6").replace(" }", ", activation = 10 }")) == stun() / 2
    assert stun(his=PLATE.replace(" }", ", activation = 10 }")) == (stun() + stun(his=PLATE)) / 2


def test_an_aimed_blow_deals_what_playing_it_does():
    fight = duel(options=LOCATED)
    choice = only_choice(fight, "advise Burr at head")
    assert astuple(choice.dealt) == by_brute_force(fight.given("levels ocv 4"), "attack Burr at head", "Burr")


def test_every_split_deals_and_takes_what_playing_it_does():
    choices = advice(duel(), "advise Burr with Sabre").choices
    assert len(choices) == 9
    for choice in choices:
        fight = duel()
        fight.play(levels_command(fight.session.state, "Wren", choice.split))
        assert astuple(choice.dealt) == by_brute_force(fight, "attack Burr with Sabre", "Burr")
        fight.play("attack Burr with Sabre roll 18", "next")
        assert astuple(choice.taken) == by_brute_force(fight, "attack Wren with Maul", "Wren")


MIXED = """
    { name = "Blades", count = 2, cost = 3, with = ["Blades"] },
    { name = "Aim", count = 1, cost = 2, with = ["Sabre"] },
    { name = "Nimble", count = 1, cost = 5, with = "dcv" },
    { name = "Shots", count = 1, cost = 5, with = "ranged" },
"""


@pytest.mark.parametrize("attack", ["Sabre", "Sling"])
def test_no_legal_assignment_beats_all_the_splits_offered(attack):
    fight = duel(MIXED)
    offered = {(c.ocv, c.dcv, c.damage.classes) for c in advice(fight, f"advise Burr with {attack}").choices}

    def shares(purchase):
        for uses in combinations_with_replacement((None, *USES), purchase.count):
            text = " ".join(f"{use} {count}" for use, count in Counter(filter(None, uses)).items()) or "none"
            with suppress(Refusal):
                tried(fight, f"levels {purchase.name} {text}")
                yield f"{purchase.name} {text}"

    played = set()
    for parts in product(*map(shares, fight.session.state["Wren"].sheet.levels)):
        odds = fight.play(f"levels {', '.join(parts)}", f"odds Burr with {attack}")
        dcv = fight.play(f"attack Burr with {attack} roll 18", "Burr: odds Wren with Maul")["dcv"]
        played.add((odds["ocv"], dcv, Damage.parse(odds["damage"]).classes))
        fight.play("undo", "undo")
    beaten = {one for one in played for other in played - {one} if all(map(int.__le__, one, other))}
    assert offered == played - beaten
