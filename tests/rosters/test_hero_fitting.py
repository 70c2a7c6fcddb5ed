import pytest

from phasekeeper.domain.rulebook import Refusal
from tests.hero.ring import power, ring
from tests.hero.zones import GLOOM, WALL

REGROW = {"name": "Regrow", "power": "regeneration", "levels": 1}


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ({"attacks": [power("2d6", power="drain", affects="str", gives="con")]}, "`gives` does nothing for drain"),
        ({"attacks": [power("8d6", changes=["dcv -1"])]}, "`changes` does nothing for damage"),
        ({"attacks": [GLOOM | {"affects": "sigth"}]}, "Did you mean sight"),
        ({"attacks": [WALL | {"changes": ["rpd 8"]}]}, 'cannot name "rpd"'),
        ({"attacks": [{"name": "Fog", "kind": "ranged", "power": "darkness"}]}, "Give its `active_points`"),
        ({"powers": [REGROW | {"affects": "stun"}]}, "`affects` does nothing for regeneration"),
        ({"powers": [REGROW | {"every": "3 segments"}]}, "Give whole Turns"),
    ],
)
def test_a_key_that_its_power_would_not_play_is_refused(keys, complaint):
    with pytest.raises(Refusal, match=complaint):
        ring(**keys)
