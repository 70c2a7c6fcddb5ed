"""What a seat is offered: every button that is not barred must play, and no choices may break a menu."""

from random import Random

import pytest

from phasekeeper.seats.desk import Desk
from phasekeeper.seats.games import KITS, menu_for
from tests.hero.cast import attack
from tests.invariants import babble, powered
from tests.invariants.casts import CASTS
from tests.invariants.games import GAMES
from tests.novus.cast import declaring, move, wren
from tests.players.scene import BRUTE
from tests.players.table import Seated
from tests.table import Fight, character


class Thumb:
    """Works one seat's menus."""

    def __init__(self, fight, who):
        self._desk, self._who, self._choices = Desk(fight.session), who, {}

    @property
    def menu(self):
        return menu_for(self._desk.seat(self._who), self._who, self._choices)

    @property
    def buttons(self):
        return {button.label: button for group in self.menu.groups for button in group.buttons}

    def tap(self, *labels, **fields):
        for label in labels:
            button = self.buttons[label]
            if button.send:
                Seated(self._desk, self._who).play(button.send)
            self._choices = {**(button.go or {}), **fields}
        return button


def mage(*attacks, **keys):
    figures = {"side": "party", "dex": 20, "ego": 20, "spd": 4, "end": 90}
    fight = Fight("hero5", character("Ivy", attacks=attacks, **figures | keys), BRUTE).given("start")
    return fight, Thumb(fight, "Ivy")


@pytest.mark.parametrize("cast", [*CASTS.items(), ("hero6", powered.CAST)], ids=[*CASTS, "powers"])
def test_in_random_play_no_menu_breaks_and_a_button_that_is_not_barred_is_not_refused(cast):
    fight, random, sent, rules = Fight(*cast), Random(1), 0, cast[0]
    desk = Desk(fight.session)
    for _ in range(60):
        any(fight.session.send(way).ok for way in GAMES[rules].ways_on)
        fight.session.send(babble.command(fight.history, random))
        acting, places = fight.session.state.acting, list(desk.places())
        if not places:
            break
        seat, choices = desk.seat(acting if acting in places else random.choice(places)), {}
        for _ in range(6 if seat.combatants else 0):
            menu = menu_for(seat, seat.name, choices)
            buttons = [each for group in menu.groups if not group.fields for each in group.buttons if not each.barred]
            if menu.barred or not buttons:
                break
            if (button := random.choice(buttons)).send:
                assert Seated(desk, seat.name).send(button.send).status in ("played", "waiting"), button.send
                sent += 1
                break
            choices = button.go
    assert sent > 5


@pytest.mark.parametrize("rules", CASTS)
@pytest.mark.parametrize("junk", ["", '"', "0", "²", "-1 , *", "Wren"])
def test_choices_that_no_button_gives_still_make_a_menu(rules, junk):
    seat = Desk(Fight(rules, CASTS[rules]).given("start").session).seat("Wren")
    keys = (
        "target",
        "with",
        "as",
        "and",
        "words",
        "label",
        "dice",
        "faces",
        "plan",
        "range",
        "verb",
        "abort",
        "fate",
        "level",
    )
    for name in KITS[rules].menus:
        assert menu_for(seat, "Wren", dict.fromkeys(keys, junk) | {"menu": name}).groups


def test_an_illegal_use_of_levels_is_explained():
    _, thumb = mage(levels=[{"name": "Fists", "count": 2, "cost": 2, "with": ["Punch"]}])
    thumb.tap("Levels…")
    reasons = {group.title: group.text for group in thumb.menu.groups}
    assert reasons["Fists on OCV"] == ""
    assert "OCV" in reasons["Fists on DCV"]


def test_two_attacks_can_be_combined():
    fight, thumb = mage(attack("Fire", "ranged", "6d6"), attack("Frost", "ranged", "4d6"))
    thumb.tap("Slag", "Frost")  # the last button of that name is the one that combines
    assert thumb.tap("3").send == "Ivy: attack Slag with Fire and Frost roll 3"
    titles = []
    while fight.session.state.pending:
        titles.append(thumb.menu.title)
        thumb.tap("20", "4")
    assert titles == ["Fire on Slag: roll 6d6", "Frost on Slag: roll 4d6"]


def test_an_attack_can_be_made_at_fewer_points():
    _, thumb = mage(attack("Fire", "ranged", "8d6"))
    thumb.tap("Slag", points="20")
    assert "4d6 · 2 END" in thumb.menu.text


def test_a_range_takes_one_tap_and_goes_when_he_changes_his_attack():
    _, thumb = mage(attack("Fire", "ranged", "8d6", max_range=20))
    thumb.tap("Slag", '16"')
    assert (thumb.buttons['16"'].chosen, '32"' in thumb.buttons) == (True, False)
    assert thumb.buttons["9"].send == "Ivy: attack Slag with Fire range 16 roll 9"
    assert thumb.menu.text.startswith("OCV 3")
    thumb.tap("Punch")
    assert (thumb.menu.barred, '16"' in thumb.buttons) == (None, False)


def test_between_two_rolls_he_sees_what_he_has_given():
    fight, thumb = mage(attack("Fire", "ranged", "8d6"))
    fight.play("add Imp like Slag")
    thumb.tap("Slag", "Another target", "Imp", "5")
    assert "So far: roll 5." in [group.text for group in thumb.menu.groups]


def test_one_fault_in_an_attack_does_not_hide_its_other_choices():
    fight, thumb = mage(attack("Fire", "ranged", "8d6", charges=1))
    fight.given("attack Slag with Fire roll 18").until("Ivy")
    thumb.tap("Slag")
    assert thumb.menu.barred
    assert '16"' in thumb.buttons


def test_an_aid_is_the_first_choice_for_himself_but_never_for_a_foe():
    fight, thumb = mage(attack("Boost", "ranged", "3d6", power="aid", affects="str"), attack("Fire", "ranged", "6d6"))
    assert thumb.tap("More…", "Attack or aid anyone…", "Ivy", "Use Boost", "10").send == "Ivy: damage total 10"
    fight.until("Ivy")
    thumb.tap("Slag")
    assert thumb.buttons["Fire"].chosen


def test_simplified_healing_asks_for_stun_and_body():
    fight, thumb = mage(attack("Mend", "hth", "3d6", power="heal", affects="simplified"))
    fight.play("set Ivy stun 1")
    assert thumb.tap("More…", "Heal…", "Ivy", "With Mend", "12", "3").send == "Ivy: damage stun 12 body 3"


def test_bleeding_can_be_stopped_once_someone_bleeds():
    fight, thumb = mage()
    thumb.tap("More…")
    assert "Stop Bleeding…" not in thumb.buttons
    fight.play("option bleeding", "hurt Ivy 2d6K dice 3 3 stundie 1")
    assert thumb.tap("Stop Bleeding…", "Ivy", "Stop Bleeding: Ivy", "5").send == "Ivy: bandage Ivy roll 5"


def test_a_dive_takes_a_distance_and_his_own_roll():
    fight, thumb = mage()
    assert thumb.tap("More…", "Dive For Cover…", '3"', "9").send == "Ivy: dive 3 roll 9"
    fight.until("Slag", segment=4)
    assert thumb.tap("Abort…", "Dive For Cover", '2"', "9").send == "Ivy: abort dive 2 roll 9"


def test_a_power_is_switched_with_the_players_own_activation_roll():
    fight, thumb = mage(powers=[{"name": "Mist", "power": "desolidification", "activation": 11}])
    assert thumb.tap("More…", "Switch Mist on", "9").send == "Ivy: switch Mist on activation 9"
    assert "desolid" in fight.show("Ivy")["conditions"]


def test_healing_is_offered_only_to_a_healer():
    fight, thumb = mage(attack("Mend", "hth", "3d6", power="heal", affects="stun"))
    fight.play("set Ivy stun 1")
    thumb.tap("More…", "Heal…", "Ivy", "With Mend", "12")
    assert fight.show("Ivy")["stun"] == 1 + 12
    _, thumb = mage()
    thumb.tap("More…")
    assert not {"Heal…", "Find Weakness…", "Roll Luck"} & thumb.buttons.keys()


def test_a_mental_power_takes_a_level_and_its_victim_rolls_his_own_breakout():
    sway = attack("Sway", "mental", "12d6", power="mind control")
    fight = Fight(
        "hero6", *(character(name, side="party", attacks=[sway], dex=dex) for name, dex in (("Ivy", 20), ("Oak", 9)))
    )
    ivy, oak = Thumb(fight.given("start"), "Ivy"), Thumb(fight, "Oak")
    ivy.tap("More…", "Attack or aid anyone…", "Oak")
    assert ivy.buttons["EGO"].chosen
    ivy.tap("+10")
    assert ivy.tap("3").send == "Ivy: attack Oak with Sway level 10 roll 3"
    ivy.tap("40")
    ivy.tap("More…", "Pay to keep Sway up", "Pay to keep Sway up", "More…")
    assert "Stop paying for Sway" in ivy.buttons
    assert "controlled" in fight.given("next").show("Oak")["conditions"]
    oak.tap("Break out", "3")
    assert "controlled" not in fight.show("Oak")["conditions"]


def test_a_move_takes_a_distance_and_a_way_of_moving():
    _, thumb = mage(movement=[{"name": "Running", "distance": 6}, {"name": "Flight", "distance": 20}])
    thumb.tap("Move…", distance="10")
    assert thumb.buttons["Half Move"].barred
    flight = next(label for label in thumb.buttons if label.casefold() == "flight")
    assert thumb.tap(flight, "Half Move").send == f"Ivy: move 10 by {flight}"


def test_a_card_that_is_not_set_up_says_so_where_it_is_offered():
    fight = declaring(wren(), None, move("Flourish", cost=0, ap=4, effect="Something fine."))
    thumb = Thumb(fight, "Wren")
    thumb.tap("Troll")
    assert [label for label in thumb.buttons if "Flourish" in label and "[not set up]" in label]
