import pytest

from phasekeeper.domain.rulebook import Refusal
from phasekeeper.rosters.novus.kept import catalogue_path, forget, keep, kept
from phasekeeper.rosters.novus.moves import move_from
from tests.novus.cast import declaring, move, novus, odds, troll, verifies, wren

DIP = {"name": "Dip", "cost": 2, "ap": 2, "effect": "A trick.", "harmless": True, "on_hit": "self ab +4 for 1 round"}
FENCER = wren(
    skills=[{"name": "Swords", "ranks": 6, "moves": ["Dip"]}], weapons=[{"name": "Rapier", "skill": "Swords"}]
)


@pytest.fixture(autouse=True)
def path(tmp_path, monkeypatch):
    monkeypatch.setenv("PHASEKEEPER_MOVES", str(tmp_path / "mine" / "moves.toml"))
    return catalogue_path()


def test_a_later_fight_has_a_kept_move_and_keeps_it_when_the_catalogue_does_not():
    keep(move_from(DIP))
    fight = declaring(FENCER)
    forget("dip")
    assert odds(fight.reopen(), "Troll as Dip")["expected"] == 0
    assert verifies(fight)
    assert kept().moves == []


def test_a_rosters_own_move_comes_first_unless_it_is_a_card_that_is_not_set_up():
    keep(move_from(DIP))
    assert odds(declaring(FENCER, troll(), move("Dip", cost=2, ap=4)), "Troll as Dip")["ap"] == 4
    assert odds(declaring(FENCER, troll(), move("Dip", cost=2, ap=4, effect="?")), "Troll as Dip")["ap"] == 2


def test_the_file_is_a_roster_and_keeps_what_its_owner_typed(path):
    path.parent.mkdir()
    path.write_text('# Mine\n[[move]]\nname = "Lob"  # page 9\nap = 3\n', encoding="utf-16")
    keep(move_from(DIP))
    keep(move_from(DIP | {"ap": 1}))
    assert "# page 9" in path.read_text(encoding="utf-8")
    assert [(each.name, each.ap) for each in kept().moves] == [("Lob", 3), ("Dip", 1)]
    assert "Dip" in [each["name"] for each in novus(path.read_text(encoding="utf-8")).play("moves")["moves"]]


@pytest.mark.parametrize("change", [lambda: keep(move_from(DIP)), lambda: forget("Dip")], ids=["keep", "forget"])
def test_a_move_that_is_replaced_or_forgotten_takes_no_comment_with_it(path, change):
    path.parent.mkdir()
    path.write_text('[[move]]\nname = "Dip"  # page 9\nap = 3\n\n# Thrown\n[[move]]\nname = "Lob"\nap = 3\n')
    change()
    assert "# page 9\n# Thrown\n\n[[move]]" in path.read_text(encoding="utf-8")
    assert kept().moves[-1].name == "Lob"


def test_a_damaged_catalogue_is_never_overwritten_and_stops_only_those_who_need_it(path):
    keep(move_from(DIP))
    path.write_text(damaged := path.read_text(encoding="utf-8").replace("ap = 2", "ap = soon"), encoding="utf-8")
    with pytest.raises(Refusal, match=r"moves\.toml, line"):
        keep(move_from(DIP | {"name": "Other"}))
    with pytest.raises(Refusal, match=r"moves\.toml, line"):
        novus(FENCER)
    assert "catalogue of Moves is left out" in novus(wren()).play("why 1")["story"]
    assert path.read_text(encoding="utf-8") == damaged
