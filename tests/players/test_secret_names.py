import pytest

from phasekeeper.projections.players.secret_names import SecretNames


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Mage", "the mage's curse"),
        ("Mage", "two Mages"),
        ("Mage", "Mageの呪い"),
        ("Guard 1", "Guard 1の槍"),
        ("影武者", "影武者の呪い"),
        ("影武者 2", "黒い影武者 2の呪い"),
        ("鬼", "赤い鬼の棍棒"),
        ("忍者 1", "忍者１の術"),
        ("カゲ", "ｶｹﾞの毒"),
        ("늑대", "늑대의 저주"),
        ("Straße", "STRASSE"),
        ("Волк", "укус: ВОЛК"),
    ],
)
def test_a_name_is_found_however_its_script_joins_words(name, text):
    assert SecretNames({name}, ()).are_in(text)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Mage", "damage"),
        ("Guard 1", "Guard 12"),
        ("A", "a blow"),
        ("Zoë", "Zoëtrope"),
        ("Лис", "лист"),
        ("鬼", "鬼火"),
        ("왕", "왕복 베기"),
        ("דן", "אבדן דם"),
    ],
)
def test_another_word_that_holds_it_by_chance_is_not_his_name(name, text):
    assert not SecretNames({name}, ()).are_in(text)


def test_the_name_of_someone_in_view_may_hold_it():
    secret = SecretNames({"Wolf", "鬼"}, ["Dire Wolf", "赤鬼"])
    assert [secret.are_in(text) for text in ("Dire Wolf bites", "赤鬼の棍棒", "Dire Wolf and Wolf")] == [
        False,
        False,
        True,
    ]


def test_a_secret_name_may_hold_that_of_someone_in_view():
    assert SecretNames({"Wolf", "Dire Wolf Alpha"}, ["Dire Wolf"]).are_in("Dire Wolf Alpha's howl")
