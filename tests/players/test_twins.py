"""Two fights that differ only in secrets are played alike, and every byte that a seat receives is compared."""

import re
from contextlib import ExitStack

import pytest

from phasekeeper.session import Store
from tests.hero.cast import attack
from tests.novus.cast import move, troll, wren
from tests.players.scene import ALLY, PARTY
from tests.players.table import crawl, serving
from tests.table import Fight, character

SEAT = "> "  # before a line that the seat sends; the GM types the others


def hero(secret):
    """`secret` picks the first or the second of each pair."""
    slag = character(
        "Slag",
        side=secret("syndicate", "law"),
        str=secret(35, 50),
        dex=secret(10, 13),
        con=secret(900, 700),
        body=secret(877, 600),
        stun=secret(7919, 5000),
        end=secret(600, 400),
        spd=3,
        pd=secret(18, 16),
        ed=secret(12, 10),
        knockback_resistance=secret(40, 50),
        attacks=[
            attack("Cannon", "ranged", secret("9d6", "7d6")),
            attack("Sway", "mental", secret("8d6", "10d6"), power="mind control"),
            attack(secret("Ace", "Deuce"), "hth", "2d6"),
        ],
        defenses=[{"name": secret("Plating", "Ward"), "pd": secret(3, 5)}],
        levels=[{"name": secret("Streetwise", "Sly"), "count": secret(2, 3), "cost": 8}],
    )
    spy = secret("Nightjar", "Owl")
    stiletto = attack(secret("Stiletto", "Cosh"), "hth", secret("4d6", "5d6"))
    lurker = character(spy, hidden=True, str=secret(40, 45), dex=secret(26, 30), spd=2, attacks=[stiletto])
    script = [
        f'effect Kestrel dcv -1 "{spy}\'s hex"',
        "start",
        f"attack Kestrel with {stiletto['name']} roll 3 stun 15 body 4",
        f'note "{secret("xyzzy", "plugh")}"',
        "next",
        "> levels ocv 2 dcv 2",
        "> attack Slag with Gale roll 3",
        "> damage stun 32 body 9",
        f"set Slag rec {secret(5, 9)}",
        f'mark Slag "{secret("bribed", "doomed")}"',
        f"late Slag: levels dcv {secret(1, 2)} allow {secret('xyzzy', 'plugh')}",
        "Bram: dodge allow early",
        "until Kestrel",
        "> attack Slag with Gale roll 18",
        '> dispute 8 "I had more levels"',
        "until Slag",
        "attack Kestrel with Cannon roll 3 stun 25 body 9 knockback 12",
        f"until {spy}",
        "attack Kestrel as Grab roll 3",
        "until Kestrel",
        "> escape strength 0",
        f"leave {spy}",
        f"Slag: attack Kestrel with Sway level {secret(0, 10)} roll 3 total {secret(20, 45)} allow now",
    ]
    probes = [
        *(f"attack {name}" for name in ("Nightjar", "Owl", "Ni", "O", "*")),
        *(f"attack Slag with {name}" for name in ("Cannon", "Ace", "Gale roll 3 stun 99", "Gale hits 5 dice 1")),
        *("Nightjar: dodge", "Slag: switch Plating", "Slag: levels Sly ocv 1", "block for Owl", "odds Slag", "next"),
    ]
    return ("hero5", PARTY, ALLY, slag, lurker), "Kestrel", script, probes


def novus(secret):
    spy, card = secret("Shade", "Wisp"), secret("Gore", "Trample")
    weapons = [
        {"name": "Club", "ab": secret(9, 11), "base_damage": 8},
        {"name": secret("Tusk", "Horn"), "ab": 1, "base_damage": 3},
    ]
    foe = troll(hp=secret(600, 900), ar=secret(5, 7), weapons=weapons, **{"def": secret(15, 14)})
    lurker = character(
        spy, hidden=True, hp=secret(30, 40), weapons=[{"name": "Chill", "ab": secret(2, 6), "base_damage": 2}]
    )
    script = [
        "> initiative 9 8",
        f"Troll: initiative {secret('3 4', '2 3')}",
        f"{spy}: initiative {secret('5 5', '7 6')}",
        "start",
        "declare attack Wren with Club",
        f"declare {secret('nothing', 'dodge')}",
        "> declare attack Troll with Broadsword",
        "> resolve roll 8 8",
        "> boon Bleeder",
        f"set Troll hp {secret(500, 800)}",
        "until Troll",
        "resolve total 20",
        "next",
    ]
    probes = [
        *(f"declare attack {name}" for name in ("Shade", "Wisp", "Sh", "Troll as Gore", "Troll with Tusk")),
        *("aid Shade", "Wisp: forgo", "delay 99", "resolve at Wisp", "boons", "moves"),
    ]
    return ("novus", wren(), foe, lurker, move(card, cost=2, ap=4)), "Wren", script, probes


def received(game, which, folder):
    """All that the seat is sent, as it looks everywhere and tries everything after each line."""
    rosters, seat, script, probes = game(lambda *pair: pair[which])
    with ExitStack() as stack:
        store = stack.enter_context(Store(folder / f"{which}.db"))
        table = stack.enter_context(serving(Fight(*rosters, seed=which + 1, store=store)))
        client = table.client(seat)
        events, heard = stack.enter_context(client.events()), []

        def hear():
            while not heard or heard[-1]["version"] < table.version:
                heard.append(next(events))

        hear()
        for line in script:
            if line.startswith(SEAT):
                assert client.send(line.removeprefix(SEAT)) == {"status": "played"}, line
            elif line.startswith("until "):
                while table.fight.play("next")["acting"] != line.removeprefix("until "):
                    hear()
            else:
                table.fight.play(line)
            hear()
            client.http.get("")
            client.http.get("why", params={"entry": table.version})
            list(crawl(client.menu, depth=2, most=25 if table.fight.session.state.acting == seat else 3))
            assert {client.send(probe)["status"] for probe in probes} == {"refused"}
        for entry in range(table.version + 2):
            client.http.get("why", params={"entry": entry})
        return [re.sub(rb"[0-9a-f]{64}", b"HASH", each) for each in client.received]


@pytest.mark.parametrize(
    ("game", "tidings"), [(hero, b"pits STR against something unseen"), (novus, b"Wren spends 1 Boon Point")]
)
def test_a_seat_receives_the_same_bytes_in_both(game, tidings, tmp_path):
    first, second = (received(game, which, tmp_path) for which in (0, 1))
    for one, other in zip(first, second, strict=True):
        assert one.split(b"<") == other.split(b"<")  # in pieces, for a failure that can be read
    assert tidings in b"".join(first)
