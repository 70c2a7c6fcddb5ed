"""The questions `forecast` and `forecast whatif`, and the sample fight."""

import pytest

from phasekeeper.domain.forecast import Forecaster
from phasekeeper.domain.games import RULESETS
from phasekeeper.forecasts.asked import Asked
from phasekeeper.forecasts.sample import setup_at
from phasekeeper.store.logfile import lines_of
from phasekeeper.store.verification import verify_file
from tests.forecast.cast import CASTS, blaster, duel, forecast
from tests.hero.cast import attack
from tests.invariants import casts
from tests.table import Fight

WOUNDING = "Ash: attack Bram roll 3 stun 40 body 7"


def under_way(seed=1):
    return duel("hero5", {"dex": 19}, seed=seed).given("start")


@pytest.mark.parametrize("rules", CASTS)
def test_it_records_nothing_and_its_shares_add_up(rules):
    fight = duel(rules)
    found = forecast(fight, 30)
    assert fight.reopen().history.fight.version == 1
    assert "entry" not in found
    assert (found["fights"], list(found["sides"])) == (30, ["party", "foes"])
    assert sum(side["wins"] for side in found["sides"].values()) + found["undecided"] == pytest.approx(1)
    assert all(each["dies"] <= each["falls"] <= 1 for each in found["combatants"].values())


def test_it_goes_on_from_the_last_entry_or_from_any_other():
    fight = under_way()
    before = forecast(fight, 60)
    fight.play(WOUNDING)
    assert forecast(fight, 60)["sides"]["party"]["wins"] > before["sides"]["party"]["high"]
    assert forecast(fight, 60, "at 2") == before


def test_a_fight_that_is_over_stays_won():
    fight = under_way().given("set Bram stun -40")
    assert forecast(fight, 5)["sides"]["party"]["wins"] == 1
    assert "matchups at 1" in fight.refusal("matchups").message
    for over in (fight.session.send("forecast 5"), fight.given("set Ash stun -40").session.send("forecast 5")):
        assert "It is already over." in over.lines
        assert "Never used:" not in over.lines


def test_a_hit_that_awaits_its_damage_is_settled():
    fight = duel("hero5", {"dex": 19}, {"stun": 1, "pd": 0}).given("start", "attack Bram roll 3 wait")
    assert forecast(fight, 20)["sides"]["party"]["wins"] == 1


def test_the_real_fights_dice_have_no_part_in_it():
    assert forecast(duel("hero5", seed=1), 30) == forecast(duel("hero5", seed=2), 30)
    asked, unasked = under_way(), under_way()
    forecast(asked, 5)
    assert asked.play("attack Bram") == unasked.play("attack Bram")


def test_another_seed_plays_other_fights():
    fight = duel("hero5")
    assert forecast(fight, 60)["combatants"] != forecast(fight, 60, "seed 2")["combatants"]


def test_three_sides_each_have_a_chance():
    found = forecast(Fight("hero5", blaster("Ash", "party"), blaster("Bram", "guild"), blaster("Cole")), 60)
    assert [side for side, each in found["sides"].items() if each["wins"]] == ["party", "guild", "foes"]


def test_it_names_what_it_assumed_and_what_it_never_used():
    attacks = [attack("Bolt", "ranged", "7d6"), attack("Glare", "ranged", "4d6", power="flash")]
    fight = duel("hero5", {"attacks": attacks, "martial": ["Martial Disarm"]})
    assert forecast(fight, 5)["combatants"]["Ash"]["unused"] == ("Glare", "Martial Disarm")
    text = "\n".join(fight.session.send("forecast 5 spread party").lines)
    assert "Ash: Glare, Martial Disarm" in text
    assert "There is no map" in text
    assert "Spreading fire: party. Focusing fire: foes." in text


def test_what_the_sheet_leaves_to_the_gm_is_told_apart():
    fight = duel("hero5", {"unplayed": ["Luck 3d6", "Bolt: Gestures"]})
    fate = forecast(fight, 1)["combatants"]["Ash"]
    assert (fate["unused"], fate["unplayed"]) == ((), ("Luck 3d6", "Bolt: Gestures"))
    assert "in part:\n  Ash: Luck 3d6; Bolt\n" in "\n".join(fight.session.send("forecast 1").lines)


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        ("fights 0", "1 to 100000"),
        ("fights 100001", "1 to 100000"),
        ("at 9", "1 to 2"),
        ("spread pirates", "not a side"),
        ("at 2 whatif 2 drop", "Leave `at` out"),
    ],
)
def test_what_it_cannot_be_asked(words, advice):
    assert advice in under_way().refusal(f"forecast {words}").message


@pytest.mark.parametrize("question", ["forecast", "matchups"])
def test_one_side_alone_is_told_how_to_get_another(question):
    assert "edit NAME side" in Fight("hero5", blaster("Ash"), blaster("Bram")).refusal(question).message


def test_a_what_if_tells_how_far_the_chances_move():
    fight = under_way().given(WOUNDING, "next", "attack Ash roll 18")
    after, now = forecast(fight, 100, "whatif 3 attack Bram roll 18")["shifts"]
    assert (after["when"], now["when"]) == ("just after entry 3", "now")
    party = after["sides"]["party"]
    assert party["was"] == forecast(fight, 100, "at 3")["sides"]["party"]["wins"]
    assert party["low"] < party["shift"] == pytest.approx(party["would"] - party["was"])
    assert party["shift"] < party["high"] < 0
    assert fight.history.fight.version == 5


def test_a_what_if_that_changes_nothing_moves_nothing():
    (only,) = forecast(under_way().given("attack Bram roll 18"), 20, "whatif 3 attack Bram roll 17")["shifts"]
    assert (only["sides"]["party"]["low"], only["sides"]["party"]["high"]) == (0, 0)


@pytest.mark.parametrize("rules", CASTS)
@pytest.mark.parametrize("seed", [7, None])
def test_a_sample_is_the_fight_that_was_counted_and_it_verifies(rules, seed, tmp_path):
    options = [name for name in RULESETS[rules].options if name != "knockdown"]
    fight = Fight(rules, casts.CASTS[rules], options=options, seed=seed).given("start", "next", "note more to come")
    forecaster = Forecaster(setup_at(fight.history, 3))
    sample, outcome = fight.session.sample(Asked(at=3), 2), forecaster.play(2, steps := [])
    assert [entry.step.events for entry in sample.history.entries(6)] == [step.events for step in steps]
    assert outcome.winner
    (path := tmp_path / "sample.jsonl").write_bytes(b"".join(lines_of(sample.history)))
    assert verify_file(path, None).fault is None


@pytest.mark.parametrize("rules", CASTS)
def test_a_fight_does_not_depend_on_those_played_before_it(rules):
    setup = setup_at(Fight(rules, casts.CASTS[rules], options=["hold-fire"]).history)
    seasoned = Forecaster(setup)
    assert [seasoned.play(number) for number in range(6)][-1] == Forecaster(setup).play(5)
