import pytest

from tests.hero.ring import has, ring, told

ROLL = 'Birch: skill "Danger Sense" roll {}'


def wary(where="in combat", **keys):
    return ring(birch={"danger_sense": where, "skills": [{"name": "Danger Sense", "roll": 12}]}, **keys)


@pytest.mark.parametrize("rules", ["hero5", "hero6"])
@pytest.mark.parametrize(
    ("where", "condition", "roll", "stays"),
    [
        ("in combat", "surprised", 12, False),
        ("in combat", "surprised", 13, True),
        ("in combat", "unaware", 12, True),
        ("out of combat", "unaware", 12, False),
    ],
)
def test_a_roll_that_is_made_ends_what_it_was_bought_for(rules, where, condition, roll, stays):
    assert has(wary(where, rules=rules).given(f"mark Birch {condition}", ROLL.format(roll)), condition) == stays


def test_the_gm_is_reminded_only_for_someone_who_has_it():
    assert ["Danger Sense" in told(wary(), f"mark {who} surprised") for who in ("Birch", "Cedar")] == [True, False]


def test_he_has_one_roll_each_time():
    fight = wary().given("mark Birch surprised", ROLL.format(15))
    assert fight.refused(ROLL.format(5)) == "DANGER-SENSE"
    assert not has(fight.given("unmark Birch surprised", "mark Birch surprised", ROLL.format(5)), "surprised")


def test_it_saves_his_phase_in_an_ambush():
    fight = wary("out of combat", start=False).given("mark Birch unaware", ROLL.format(9), "start")
    assert fight.play("next")["acting"] == "Birch"
