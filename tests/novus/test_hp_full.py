import pytest

from tests.novus.cast import sheet_of


@pytest.mark.parametrize(("training", "hp"), [(0, 53), (1, 58), (2, 63)])
def test_it_is_twenty_plus_str_and_con_and_training(training, hp):
    assert sheet_of(str=17, con=16, training=training)["hp"] == hp


def test_someone_may_join_wounded():
    shown = sheet_of(hp=30, hp_lost=31)
    assert (shown["hp"], shown["max_hp"], shown["conditions"]) == (-1, 30, ["dying"])
