import pytest

from tests.audit.cast import eventful


@pytest.fixture(scope="module")
def fight():
    return eventful().given("set Anvil stun 44", "hide Anvil", "undo", 'dispute 16 "why?"')


@pytest.mark.parametrize(
    ("filters", "entries"),
    [
        ("", [7, 8, 9, 10, 11, 12, 15, 16, 17, 18, 19]),
        ("disputes", [9, 10, 11, 12, 19]),
        ("open", [19]),
        ("permissions", [15]),
        ("corrections", [10, 15, 16]),
        ("struck", [7, 8, 17, 18]),
        ("permissions struck", [7, 8, 15, 17, 18]),
        ("disputes Wren", [9, 10]),
        ("disputes Guard 2", [11, 12]),
        ("rule late", [15]),
        ("all rule csl-dcv", [14, 15]),
        ('find "REACH out"', [11]),
        ("all 6", [6, 7, 8, 11, 12]),
        ('find "no such thing"', []),
    ],
)
def test_the_trail_lists_what_fits_every_filter(fight, filters, entries):
    assert [item["entry"] for item in fight.play(f"audit {filters}")["items"]] == entries


def test_the_lines_tell_an_open_dispute_from_a_closed_one(fight):
    lines = fight.session.send("audit disputes").lines
    assert ["open dispute" in line for line in lines[:5]] == [False, False, False, False, True]
