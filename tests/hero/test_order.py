from phasekeeper.projections.games import view_of
from tests.hero.ring import BOLT, MIND, ring


def ocv_column(fight):
    state = fight.session.state
    return view_of(state).board(state).rows[0].values[0]


def test_a_mentalists_ocv_is_marked_as_mental():
    assert ocv_column(ring(MIND, ego=15)) == "5m"


def test_attacks_with_different_cvs_give_a_span():
    assert ocv_column(ring(MIND, BOLT, ego=15)) == "5–7"
