from phasekeeper.domain.games import RULESETS, kinds_of
from phasekeeper.domain.messages import Event
from phasekeeper.projections.players.games import PLAYERS_VIEWS
from phasekeeper.projections.players.sentences import SECRET, TELLERS


def test_every_event_is_either_told_or_withheld_on_purpose():
    ours = kinds_of(Event, *RULESETS)
    undecided = [kind.__qualname__ for kind in ours if (kind in TELLERS) == (kind in SECRET)]
    assert undecided == [], "enter each once in projections/players/, with tells, confides or withholds"


def test_every_game_has_its_part():
    assert PLAYERS_VIEWS.keys() == RULESETS.keys()
