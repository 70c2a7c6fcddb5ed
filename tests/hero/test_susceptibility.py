from tests.hero.ring import has, ring, value


def vampire(every, **keys):
    sun = {"name": "Sunlight", "damage": "2d6", "every": every}
    return ring(birch={"susceptibilities": [sun], "pd": 30, "ed": 30, "physical_reduction": 50} | keys)


def doses(fight, **clock):
    """How often it has hurt him by the time that Ash is up."""
    fight.until("Ash", **clock)
    return sum(type(x).__name__ == "Exposed" for entry in fight.history.entries() for x in _events(entry))


def _events(entry):
    return entry.step.events if hasattr(entry, "step") else ()


def test_it_does_its_dice_in_stun_with_no_defence():
    assert vampire("instant").play("expose Birch dice 6 4")["taken"] == {"stun": 10, "body": 0}


def test_once_he_is_knocked_out_it_does_body_too():
    fight = vampire("instant").given("set Birch stun 0")
    assert fight.play("expose Birch to Sunlight dice 6 4")["taken"] == {"stun": 10, "body": 3}


def test_it_can_stun_him():
    assert has(vampire("instant", con=9).given("expose Birch dice 6 4"), "stunned")


def test_it_comes_as_often_as_it_says():
    every = {"instant": 1, "phase": 1 + 2, "segment": 1 + 8, "turn": 1}
    assert {each: doses(vampire(each).given("expose Birch"), segment=9) for each in every} == every
    assert doses(vampire("turn").given("expose Birch"), turn=3) == 2


def test_it_stops_when_he_is_no_longer_exposed():
    fight = vampire("segment").given("expose Birch dice 1 1", "expose Birch off").until("Ash", segment=9)
    assert value(fight, "stun") == 198
