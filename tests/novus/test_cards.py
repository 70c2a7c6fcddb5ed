import pytest

from phasekeeper.rosters.novus.cards import scan_cards
from phasekeeper.rosters.novus.wording import unread
from tests.novus.cast import declaring, move, troll, wren

CARD = "Wheeling Strike (4)\nAB: -2   DEF: +1   AP: BMA + 1   Rng: --\nEffects: Turn about, and strike again.\n"
TABLE = {"name": "Wheeling Strike", "cost": 4, "ab": -2, "def": 1, "ap": "BMA+1", "rng": 0}
TABLE |= {"effect": "Turn about, and strike again.", "set_up": False}


def read_cards(text):
    cards, problems = scan_cards(text)
    assert problems == []
    return cards


@pytest.mark.parametrize(
    "text",
    [
        CARD,
        CARD.replace("-", "–"),
        CARD.replace("--", "—").replace("-2", "− 2"),
        CARD.replace("   ", "\n"),
        CARD.replace("   ", "\t").replace(" (", "\u00a0("),
        CARD.replace("BMA + 1", "BMA +\n1").replace("strike again", "strike\n  again"),
        CARD.replace("strike again", "str-\nike again"),
        CARD.replace("\n", " "),
        "\x1b[1;32m" + CARD.replace("\n", "\x1b[0m\n").replace("AB:", "\x1b[01m\x1b[KAB\x1b[m:"),
        CARD.replace("Effects:", "**E\ufb00ects:**"),
        CARD.replace("\n", "\r\n\r\n"),
        "\ufeff" + CARD.replace("AB", "ab").replace("(4)", "(4 CP)"),
    ],
)
def test_a_card_reads_the_same_however_it_was_pasted(text):
    assert [card.table for card in read_cards(text)] == [TABLE]


def test_cards_need_no_blank_line_between_them():
    other = "Lob (3)\nAB: +0 DEF: -- AP: 3 Rng: +20’\nEffects: See the table (2)\nfor more.\n"
    first, second, third = read_cards(CARD + other + CARD.replace("Wheeling", "Rising"))
    assert (first.line, second.line, third.line) == (1, 4, 8)
    assert (second.table["rng"], second.table["effect"]) == (20, "See the table (2) for more.")


def test_the_card_of_a_published_move_keeps_the_effect_that_is_enforced():
    [card] = read_cards("Cut (5)\nAB: +1 DEF: +1 AP: BMA Rng: --\nEffects: As printed.")
    fight = declaring(wren(), troll(), move(**card.table)).given("attack Troll as Cut")
    assert fight.play("resolve total 20")["damage"] == 10


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (CARD.replace("-2", "two"), "line 2: AB is a number"),
        (CARD.replace("BMA + 1", "BMA x 2"), "line 2: AP is a number"),
        (CARD.replace("DEF: +1", ""), "line 2: Wheeling Strike has no DEF"),
        (CARD.replace(" (4)", ""), "line 1: A card begins"),
        (CARD + CARD.replace("(4)", "(four)"), "line 4: A card begins"),
        (CARD + CARD.split("\n", 1)[1], "line 4: A card begins"),
        (CARD + "\nLob (3)\n", "line 5: Lob has no AB"),
        (CARD + CARD, "line 4: Wheeling Strike already has a card"),
        (CARD.replace("Rng: --", "AB: 1"), "line 2: AB is given twice"),
        ("\n", "line 1: There is no card"),
    ],
)
def test_a_malformed_card_is_refused_by_its_line(text, problem):
    _, problems = scan_cards(text)
    assert any(f"line {number}: {message}".startswith(problem) for number, message in problems)


def test_titles_above_and_between_the_cards_are_skipped():
    first, second = read_cards(f"Melee Moves\nfrom our book\n\n{CARD}\nRanged Moves\n{CARD.replace('Wheeling', 'Far')}")
    assert (first.table, second.line) == (TABLE, 9)


def test_a_misspelt_label_is_named_with_the_nearest_one():
    _, problems = scan_cards("Lunge (2)\nAB: +1  DEF: -1  AP: BMA  Rgn: 5")
    assert problems == [(2, '"Rgn" is not a figure of a card. Did you mean Rng?')]


def with_cards(tmp_path, text):
    (path := tmp_path / "cards.txt").write_text(text, encoding="utf-8")
    return declaring().given(f'join "{path}"')


def card(effect, figures="AB: +0 DEF: +0 AP: 3"):
    return f"Trick (0)\n{figures}\nEffects: {effect}\n"


@pytest.mark.parametrize(
    ("effect", "damage"),
    [
        ("The character feints. No damage is done. Next attack gets +4.", 0),
        ("The attack deals an extra 6 points of Base Damage.", 16),
        ("Armor is ignored.", 15),
        ("If the foe makes a Save, no damage is done.", 10),
    ],
)
def test_a_plain_sentence_is_played_and_the_card_still_says_that_it_is_not_set_up(tmp_path, effect, damage):
    reply = with_cards(tmp_path, card(effect)).play("attack Troll as Trick", "resolve total 20")
    assert reply["damage"] == damage
    assert "not set up" in reply["story"]


@pytest.mark.parametrize("effect", ["A short dodge. No attack is made.", "As Basic Block, but better."])
def test_a_card_that_makes_no_attack_is_no_attack(tmp_path, effect):
    assert with_cards(tmp_path, card(effect)).refused("attack Troll as Trick") == "MOVE-WEAPON"


@pytest.mark.parametrize("question", ["moves", "moves Wren", "odds Troll as Trick", "advise Troll"])
def test_one_that_is_not_set_up_says_so_wherever_it_is_offered(tmp_path, question):
    fight = with_cards(tmp_path, card("Something happens."))
    assert "not set up" in "\n".join(fight.session.send(question).lines)
    assert "not set up" not in "\n".join(fight.given("card Trick damage 1").session.send(question).lines)


def test_a_published_figure_that_varies_is_the_published_one(tmp_path):
    fight = with_cards(tmp_path, "Basic Melee Attack (0)\nAB: +0 DEF: +0 AP: varies\nEffects: An ordinary attack.")
    assert [fight.play(f"odds Troll with {weapon}")["ap"] for weapon in ("Dagger", "Greatsword")] == [3, 5]


def test_any_other_figure_that_varies_is_left_to_be_set_up():
    [found] = read_cards(card("It depends.", "AB: special DEF: +0 AP: Varies"))
    assert found.table["effect"] == "It depends. (AB: special, taken as 0.) (AP: Varies, taken as BMA.)"
    assert found.table["set_up"] is False


def test_the_command_adds_a_move_and_changes_only_the_keys_that_it_names():
    fight = declaring().given('card Dip ap 2 ab 1 on_hit "self ab +4 until next attack"', "card Dip harmless yes")
    found = fight.play("odds Troll as Dip")
    assert (found["ab"], found["ap"]) == (11, 2)
    assert found["effects"] == "No damage. On a hit, the user has AB +4 for the next attack."
    assert fight.given('card Dip on_hit ""').play("odds Troll as Dip")["effects"] == "No damage."


def test_what_follows_as_basic_block_in_the_same_sentence_counts_as_not_read():
    assert unread("As Basic Block.") == []
    assert unread("As Basic Block but the foe is dazed.") == ["As Basic Block but the foe is dazed"]
