import pytest

from tests.hero.cast import duel, level, ocv, purchase_refused


@pytest.mark.parametrize("cost", [7, 9, 11])
def test_a_price_that_is_not_in_the_table_is_refused(cost):
    assert purchase_refused(level(cost, ["Gale"])) == "CSL-COST"


@pytest.mark.parametrize(("cost", "covering"), [(2, ["Gale"]), (3, ["Gale"]), (5, "ranged"), (8, None), (10, None)])
def test_each_price_in_the_table_buys_a_level(cost, covering):
    assert ocv(duel(level(cost, covering)).given("levels ocv 2")) == 9


def test_the_gm_may_permit_a_price_of_his_own():
    assert ocv(duel(level(7, ["Gale"], allow="house price")).given("levels ocv 2")) == 9
