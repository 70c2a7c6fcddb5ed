"""The recap: the play that stands, as the players know it."""

import pytest

from phasekeeper.domain.rulebook import Refusal
from phasekeeper.exports import export_to
from tests.audit.duels import hero, novus

FELLING = "attack Orc with Bolt roll 5 stun 48 body 8"


def recap(fight, tmp_path):
    export_to(fight.history, path := tmp_path / "recap.md", recap=True)
    return path.read_text(encoding="utf-8")


def test_it_has_each_turn_once_and_nothing_that_was_struck(tmp_path):
    fight = hero("attack Imp with Bolt roll 18", *["next"] * 4, *["undo"] * 5, "dodge", *["next"] * 4, "dodge")
    text = recap(fight, tmp_path)
    assert [line for line in text.splitlines() if line.startswith("## Turn")] == ["## Turn 1", "## Turn 2"]
    assert "attacks Imp" not in text
    assert "is up" not in text


def test_falls_and_the_end_of_a_side_are_its_turning_points(tmp_path):
    text = recap(hero("set Orc stun 9", "set Imp stun 0", FELLING), tmp_path)
    assert "- **Turn 1:** Orc falls. No foe is left standing." in text


@pytest.mark.parametrize("only", ["", "only "])
def test_an_amended_blow_is_told_as_it_stands(tmp_path, only):
    fight = hero("set Orc stun 9", FELLING, "next", "attack Orc roll 18", f"amend 4 {only}attack Imp with Bolt roll 18")
    text = recap(fight, tmp_path)
    assert "Ana attacks Imp" in text
    assert "Orc falls" not in text


def test_an_attack_and_its_damage_are_one_line_with_no_prompt(tmp_path):
    fight = hero()
    assert fight.session.send("attack Orc with Bolt roll 5", at_table=True).ok
    (line,) = (each for each in recap(fight.given("damage stun 20 body 8"), tmp_path).splitlines() if "20 STUN" in each)
    assert ("Ana attacks Orc" in line, "Roll " in line) == (True, False)


def test_someone_hidden_neither_falls_nor_is_named(tmp_path):
    assert "Imp" not in recap(hero("hide Imp", "set Imp stun 0", "dodge"), tmp_path)


def test_novus_goes_by_rounds(tmp_path):
    text = recap(novus("resolve roll 9 9"), tmp_path)
    assert ("## Round 1" in text, "declare" in text) == (True, False)


def test_it_is_written_only_as_markdown(tmp_path):
    with pytest.raises(Refusal, match="Markdown"):
        export_to(hero().history, tmp_path / "recap.jsonl", recap=True)
