"""Every way in which a mechanic can bear on Ash, crossed with every kind of action that he can take.

The actions come from the book of maneuvers and the table of powers, and the situations from the table of conditions.
The last tests fail for a mechanic, a lasting effect or a command that none of them brings into play.
"""

import re

import pytest

from phasekeeper.domain.common import Leave, Next
from phasekeeper.domain.games import RULESETS, kinds_of
from phasekeeper.domain.hero.attack.prepare import prepare
from phasekeeper.domain.hero.correction import Restore
from phasekeeper.domain.hero.health.rest import CarryWear, LackCharges
from phasekeeper.domain.hero.mechanic import BOOK, MECHANICS, POWERS, SWITCHED_POWERS, called, in_play
from phasekeeper.domain.hero.model.conditions import CONDITIONS
from phasekeeper.domain.hero.model.state import FighterCommand, Ongoing
from phasekeeper.domain.hero.powers.charges import charge_on
from phasekeeper.domain.hero.powers.switches import is_on
from phasekeeper.domain.hero.registry import MODULES
from phasekeeper.domain.messages import Command, defined_in
from phasekeeper.domain.rulebook import INPUT, INVARIANT, Refusal
from phasekeeper.domain.step import Instruction, Step, decide
from phasekeeper.language.interpreter import understand
from phasekeeper.projections.games import view_of
from phasekeeper.projections.sentences import story
from tests.hero.cast import attack
from tests.table import Fight, character

ALLOW = ' allow "to set the scene"'
# What a power's sheet must give, by the power or by the key.
KEYS = {power: {"affects": "dex"} for power in ("drain", "aid", "transfer", "suppress", "succor")}
KEYS |= {
    "dispel": {"affects": "Field"},
    "telekinesis": {"str": 20},
    "wall": {"changes": ["pd 3", "ed 3", "body 2"], "end": 2},
}
KEYS |= {"change environment": {"changes": ["dcv -1"], "end": 2}, "darkness": {"end": 2}}
NEEDED = {"levels": 3, "against": ["physical"], "affects": "str", "changes": ["str +5"]}
ATTACKS = [
    attack("Knife", "hth", "1d6K"),
    attack("Gun", "ranged", "2d6K", autofire=3, charges=30),
    attack("Bomb", "ranged", "4d6", advantages=["area"], activation=14),
    attack("Mind", "mental", "2d6"),
    {"name": "Hex", "kind": "hth", "negative": 2, "lowers": "dcv"},
    attack("Spell", "ranged", "3d6", extra_time="turn", concentration="half", framework="Magic", reserve="Cell"),
    attack("Flame", "ranged", "3d6", advantages=["constant"]),
    attack("Venom", "hth", "1d6", doses=2, every="turn", linked="Knife"),
    attack("Thorns", "hth", "2d6"),
    attack("Tonic", "hth", "2d6", power="aid", affects="dex, stun", limitations=["only restores"], restrainable=True),
    *(attack(power.title(), "ranged", "3d6", power=power, **KEYS.get(power, {})) for power in POWERS),
]
SHEET = {"str": 20, "con": 99, "body": 40, "pd": 30, "ed": 30, "end": 200, "stun": 200, "spd": 4, "attacks": ATTACKS}
SHEET |= {"martial": [name for name, each in BOOK[5].items() if each.martial], "defense_maneuver": 1}
SHEET |= {"defenses": [{"name": "Field", "pd": 2, "end": 1, "on": False}]}
SWITCHES = {power: f'"Own {power}"' for power, each in SWITCHED_POWERS.items() if not each.has_attack}
SHEET |= {
    "powers": [
        {"name": name.strip('"'), "power": power, "on": False} | {x: NEEDED[x] for x in SWITCHED_POWERS[power].needs}
        for power, name in SWITCHES.items()
    ]
}
SHEET |= {
    "vulnerabilities": [{"name": "Gun"}],
    "susceptibilities": [{"name": "Salt", "damage": "1d6", "every": "phase"}],
}
SHEET["powers"] += [
    {"name": "Thorns", "power": "damage shield"},
    {"name": "Trance", "power": "other", "extra_time": "turn"},
    {"name": "Spark", "power": "other", "charges": 1, "continuing": "2 segments"},
]
SHEET["defenses"] += [{"name": "Flare", "ed": 2, "charges": 2}]
SHEET |= {"frameworks": [{"name": "Magic", "kind": "pool", "points": 30}], "reserves": [{"name": "Cell", "end": 9}]}
SHEET |= {"martial_with": ["Knife"], "danger_sense": "in combat", "skills": [{"name": "Danger Sense", "roll": 12}]}
SHEET |= {"find_weakness": 11, "extra_damage": [{"name": "Knack", "dc": 1, "with": ["Knife"]}]}
SHEET |= {"levels": [{"name": "Knack", "count": 2, "cost": 3, "with": ["Knife"]}]}

# What one can have on another until something breaks it.
ONGOING = {
    "grab": "attack {} with Punch as Grab roll 3",
    "entangle": "attack {} with Entangle roll 3 body 6",
    "curse": "attack {} with Hex roll 3",
    "aim": "aim {} with Gun",
    "cover": "attack {} with Knife as Cover roll 3",
    "haymaker": "attack {} with Knife as Haymaker roll 3",
    "slow attack": "attack {} with Spell roll 3",
    "constant attack": "attack {} with Flame roll 3",
    "doses": "attack {} with Knife and Venom roll 3",
    "mental hold": 'attack {} with "Mental Illusions" roll 3 total 18',
    "suppression": "attack {} with Suppress roll 3",
    "succoring": "attack {} with Succor",
    "wall": "attack {} with Wall roll 3",
    "darkness": "attack {} with Darkness roll 3",
    "telekinetic grab": "attack {} with Telekinesis as Grab roll 3",
}
STANCES = ("block", "dodge", "dive roll 3", "dive roll 18", 'abort as "Roll With A Punch"', "suppress with Gun")
SITUATIONS = {
    "nothing": [],
    "a defence on": ["switch Field on"],
    **{
        f"{who}'s {power} on": [f"{who}: switch {name}"] for power, name in SWITCHES.items() for who in ("Ash", "Birch")
    },
    "Charges in use": ["switch Spark", "switch Flare"],
    "waiting for a power": ["switch Trance"],
    **{f"{who}'s shield on": [f"{who}: switch Thorns"] for who in ("Ash", "Birch")},
    "exposed": ["expose Ash"],
    "every wound counting": ["option wounding", "option impairing", "option hit-locations"],
    "bleeding": [
        "option bleeding",
        "hurt Ash stun 40 body 9 killing",
    ],
    "fed a hold": [f"Birch: {ONGOING['mental hold'].format('Ash')}", 'Birch: sustain "Mental Illusions"'],
    "caught a shot": [
        *(f"switch {SWITCHES[power]}" for power in ("deflection", "reflection")),
        *("block", "Birch: attack Ash with Gun block 3"),
    ],
    "hurried": ["early hurry roll 3"],
    "drained": ["Birch: attack Ash with Drain roll 3"],
    "flashed": ["Birch: attack Ash with Flash roll 3 body 4"],
    **{f"Birch's {kind} on him": [f"Birch: {line.format('Ash')}"] for kind, line in ONGOING.items()},
    **{f"his {kind} on Birch": [f"Ash: {line.format('Birch')}"] for kind, line in ONGOING.items()},
    **{f"Birch's {line}": [f"Birch: {line}"] for line in STANCES},
    **{f"{who} {condition}": [f'mark {who} "{condition}"'] for condition in CONDITIONS for who in ("Ash", "Birch")},
}
MOVES = ("move", "move full 10", "dive", "abort dive")
MOVING_MANEUVERS = ("Move By", "Move Through", "Grab By", "Strafe")
REACHING = re.compile("Mind|Flash|Darkness")
OTHERS = (
    *("stand", "hold", "recover", 'act half "shouts"', "guard", "reload Gun", "aim Birch", "presence Birch", "land"),
    *("dodge", "block", "abort dodge", "abort switch Field", "escape", "escape with Gun", "escape casual"),
    *("levels ocv 2", "skill Stealth 11", "switch Field", "early hipshot", "speed 2", "release Hex", "release grab"),
    *("effect Ash dcv -1 for 1 segment", "lift Ash Drain", "hurt Ash 20d6", "impact Ash", "edit Ash str 30"),
    *("heal Birch", "breakout", "sustain Telepathy", "reflect", "perceive Birch", "enter Wall", "exit Darkness"),
    *("dismiss Wall", "expose Ash", "fall Ash 5", "bleed Ash dice 3 3", "bandage Ash"),
    *(
        "luck",
        'skill "Danger Sense" roll 3',
        "abort switch Flare",
        "reload Spark",
        "shift Spell",
        "weakness Birch",
        "attack Birch with Flame and Gun roll 3",
        "attack Birch with Gun spread 1 bounce 1",
    ),
)


def actions(edition):
    """Each line, and whether it takes him from where he stands."""
    for name, maneuver in BOOK[edition].items():
        if maneuver.does == "attack":
            weapon = "Gun" if "hth" not in maneuver.kinds else "Knife" if name == "Club Weapon" else "Punch"
            yield f'attack Birch with {weapon} as "{name}" roll 3', name in MOVING_MANEUVERS
    yield from ((f'attack Birch with "{each["name"]}" roll 3', False) for each in ATTACKS if each["name"] != "Thorns")
    yield from ((f"{verb} {name}", False) for name in SWITCHES.values() for verb in ("switch", "abort switch"))
    yield from ((line, line in MOVES) for line in (*MOVES, *OTHERS))


def scene(edition, situation):
    """Ash has a Phase to use, unless the situation itself takes it from him."""
    cast = (character(name, dex=dex, **SHEET) for name, dex in (("Ash", 20), ("Birch", 10)))
    fight = Fight(f"hero{edition}", *cast, options=["knockback"]).given("start")
    fight.given(*(line + ALLOW for line in SITUATIONS[situation]))
    return fight.given("Ash: hold" + ALLOW) if situation.startswith("his ") else fight


def tried(fight, line):
    """What the line would do, or its refusal. Nothing is stored."""
    try:
        return play(fight.session.state, understand(fight.history, f"Ash: {line}").meaning)
    except Refusal as refusal:
        return refusal


def play(state, instruction):
    return decide(state, Step(99, instruction), "crossing")


def lasting(state, kind, **whose):
    return [each for each in Ongoing.every(state, **whose) if each.kind == kind]


@pytest.mark.parametrize("situation", SITUATIONS)
@pytest.mark.parametrize("edition", BOOK)
def test_every_action_keeps_to_every_rule(edition, situation):
    if situation == "hurried" and "Hurry" not in BOOK[edition]:
        pytest.skip("only 5th Edition has Hurry")
    fight = scene(edition, situation)
    before = fight.session.state
    conditions = set(before["Ash"].conditions)
    assert all(view_of(before).card(before, who).sums for who in before.combatants)
    for line, moves in actions(edition):
        outcome = tried(fight, line)
        if isinstance(outcome, Refusal):
            assert outcome.rule != INVARIANT, f"{line}: {outcome.message}"
            if outcome.liftable:
                allowed = tried(fight, line + ALLOW)
                assert not isinstance(allowed, Refusal) or allowed.rule == INPUT, f"{line}: {allowed}"
            continue
        state, commands = outcome.state, outcome.step.instruction.commands
        assert not (moves and conditions & {"grabbed", "entangled"}), f"{line}: he was held fast"
        assert not ("Tonic" in line and conditions & {"grabbed", "entangled"}), f"{line}: his hands were not free"
        if "Tonic" in line:
            assert state["Birch"]["dex"] <= max(10, before["Birch"]["dex"]), f"{line}: it did more than restore"
        if moves and "too slow" not in story(outcome.step.events):
            assert not lasting(state, "haymaker", on="Ash"), f"{line}: he moved away from it"
        if (
            commands[0].is_attack
            and "desolid" in {*conditions, *before["Birch"].conditions}
            and not REACHING.search(line)
        ):
            assert state["Birch"] == before["Birch"], f"{line}: it touched the desolid"
        if commands[0].is_attack:
            assert not conditions & {"stunned", "unconscious", "dead"}, line
            assert not [
                each for kind in ("cover", "haymaker") for each in lasting(state, kind, by="Ash") if each.cause < 99
            ]
        for who in state.combatants:
            # A whole card is slow with so many attacks, so it is drawn only when there is something new to show.
            is_new = (state.ongoing, state[who].effects) != (before.ongoing, before[who].effects)
            assert view_of(state).card(state, who).sums if is_new else view_of(state).sums(state, who)
            left = play(state, Instruction((Leave(who),), reason="he must")).state
            assert all(who not in (each.by, *each.targets) for each in left.ongoing), line
        for _ in range(3):
            state = play(state, Instruction((Next(),), reason="time presses")).state
        assert not lasting(state, "haymaker"), f"{line}: it never landed"
        for each in (each for each in state["Ash"].sheet.switchables if each.charges):
            assert is_on(state, "Ash", each.name) == bool(charge_on(state, "Ash", each.name)), f"{line}: {each.name}"


def every_crossing():
    for situation in SITUATIONS:
        if not situation.startswith("Birch "):
            yield scene(5, situation)
    yield scene(6, "nothing")
    pair = (character("Imp", count=2, dex=20), character("Ash"))
    yield Fight("hero5", *pair, options=["hold-fire"]).given("start", "Imp*: attack Ash roll 3 wait")


def test_every_mechanic_and_all_that_can_be_ongoing_is_brought_into_play():
    asked, kinds = set(), set()
    for fight in every_crossing():
        state = fight.session.state
        asked.update(in_play(state, *state.combatants.values(), also=["hth", "delayed", *state.options]))
        kinds.update(map(type, state.ongoing))
    for edition in BOOK:
        fight = scene(edition, "nothing")
        for line, _ in actions(edition):
            if line.startswith("attack") and '"Set"' not in line:
                [command] = understand(fight.history, line).meaning.commands
                asked.update(called(prepare(fight.session.state, command.declared).calls))
    assert [type(each).__name__ for each in MECHANICS if each.called_by and each not in asked] == []
    assert kinds == set(defined_in(MODULES, Ongoing))


def test_every_command_that_a_fighter_can_give_is_among_the_actions():
    fight = scene(5, "drained").given(*(ONGOING[each].format("Birch") + ALLOW for each in ("wall", "darkness")))
    given = {
        type(each) for line, _ in actions(5) for each in understand(fight.history, f"Ash: {line}").meaning.commands
    }
    never_typed = {LackCharges, CarryWear, Restore}
    assert {kind for kind in kinds_of(Command, *RULESETS) if issubclass(kind, FighterCommand)} - given == never_typed
