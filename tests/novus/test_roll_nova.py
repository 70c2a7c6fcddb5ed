import pytest

from tests.novus.cast import clash, duel


@pytest.mark.parametrize("faces", ["1 10", "10 1"])
def test_a_one_with_a_ten_totals_eleven_and_earns_a_fate_point(faces):
    fight = clash("attack Troll")
    assert fight.play(f"resolve roll {faces}")["total"] == 21
    assert fight.show("Wren")["fate"] == 1


def test_any_other_eleven_earns_nothing():
    assert clash("attack Troll").given("resolve roll 5 6").show("Wren")["fate"] == 0


def test_a_save_can_be_a_nova_too():
    assert duel().given("Troll: save con roll 10 1").show("Troll")["fate"] == 1
