from msgspec import Struct

from phasekeeper.language.interpreter import reader_of
from phasekeeper.projections.audience import audience
from phasekeeper.projections.players.sentences import Said, said
from phasekeeper.projections.players.sight import Secrets, Sight
from tests.players.scene import (
    BRUTE,
    LURKER,
    PARTY,
    ambush,
    board,
    chronicle,
    everything,
    explained,
    row,
    text,
    told,
    words_in,
)

HIT = "attack Slag with Gale roll 9 dice 4 4 4 4 4 4 4 4"


def test_an_event_that_nobody_has_entered_says_nothing():
    class Novelty(Struct):
        who: str

    state = ambush().session.state
    assert said(Novelty("Kestrel"), Sight(state, state, Secrets(state, lambda who: None), ours=True)) == Said()


def test_hiding_someone_clears_him_from_the_past():
    fight = ambush(PARTY, BRUTE).given("start", HIT, "hide Slag")
    assert "Slag" not in words_in(everything(fight))


def test_revealing_someone_does_not_tell_what_he_did_unseen():
    fight = ambush().given("start", "move", "reveal Nightjar")
    assert [text(fight, 3), text(fight)] == [None, "Nightjar appears."]
    assert row(fight, "Nightjar").tags == ["unhurt"]


def test_undoing_a_reveal_hides_it_again():
    assert "Nightjar" not in words_in(everything(ambush().given("start", "reveal Nightjar", "move", "undo", "undo")))


def test_someone_who_leaves_hidden_stays_hidden():
    fight = ambush(PARTY, BRUTE).given("start", HIT, "hide Slag", "leave Slag")
    assert "Slag" not in words_in(everything(fight))


def test_someone_who_leaves_in_view_stays_in_the_story():
    fight = ambush(PARTY, BRUTE).given("start", HIT, "leave Slag")
    assert text(fight, 3).startswith("Kestrel attacks Slag")
    assert text(fight) == "Slag leaves the fight."


def test_someone_whose_joining_is_undone_was_never_there(tmp_path):
    (roster := tmp_path / "late.toml").write_text(BRUTE)
    fight = ambush(PARTY).given(f'join "{roster}"', "undo")
    assert "Slag" not in words_in(everything(fight))


def test_a_hidden_member_of_the_party_is_hidden_too():
    assert [each.name for each in board(ambush().given("hide Kestrel")).rows] == ["Slag"]


def test_nothing_that_the_gm_typed_is_told():
    fight = ambush(PARTY, BRUTE, seed=8675309).given(
        "start",
        'note "xyzzy"',
        'mark Kestrel "xyzzy"',
        'mark Slag "xyzzy"',
        'act half "xyzzy"',
        "levels ocv 1",
        'levels ocv 2 allow "xyzzy"',
        'dispute 8 "xyzzy"',
        'stands 8 "xyzzy"',
        'dispute 7 "xyzzy"',
    )
    assert text(fight, 8).startswith("The GM lifts CSL-ONCE. Kestrel sets")
    assert [text(fight, 9), text(fight, 10)] == ["Entry 8 is disputed.", "Entry 8 stands."]
    assert told(fight, 7).disputed
    assert not any(secret in words_in(everything(fight)) for secret in ("xyzzy", "8675309"))


def test_a_name_on_the_partys_own_sheet_does_not_give_away_someone_hidden():
    fight = ambush(PARTY.replace("Gale", "Nightjar Bane").replace("Ace", "vs nightjar"), BRUTE, LURKER)
    fight.play("start", "next", "levels ocv 2", "skill Spot_Nightjar 12", "attack Slag roll 9")
    assert "nightjar" not in words_in(everything(fight)).casefold()


def test_a_name_in_view_may_hold_a_hidden_one():
    fight = ambush(PARTY.replace("Kestrel", "Old Nightjar"), LURKER).given("start", "next", "levels ocv 2")
    assert text(fight) == "Old Nightjar sets Ace: 2 OCV."


def test_undo_strikes_out_what_was_told_and_is_silent_about_the_rest():
    fight = ambush(PARTY, BRUTE).given("start", HIT, "undo", "set Slag pd 1", "undo")
    assert told(fight, 3).status == "struck"
    assert [text(fight, number) for number in (4, 5, 6)] == ["Entry 3 is struck out.", None, None]


def test_an_amended_entry_reads_as_it_now_stands():
    fight = ambush(PARTY, BRUTE).given("start", HIT, "next", "amend 3 attack Slag with Gale roll 17")
    assert (told(fight, 3).status, explained(fight, 3).amended_in) == ("amended", 5)
    assert "miss" in text(fight, 3)
    assert ": hit" in told(fight, 3).original
    assert text(fight).startswith(
        "Entry 3 is amended. Now: Kestrel attacks Slag with Gale. Rolled 17 against Slag: miss."
    )


def test_a_late_abort_is_told_before_the_attack_that_it_changes():
    fight = ambush(PARTY, BRUTE).given("start", HIT.replace("roll 9", "roll 13"), "late Slag: abort dodge")
    assert text(fight).startswith("Late, before entry 3: Slag Aborts. Slag uses Dodge. Now: Kestrel attacks")


def test_the_gms_telling_leaves_nothing_out():
    fight = ambush().given("start", 'note "xyzzy"')
    whole = audience(fight.history, fight.history.fight, reader_of(fight.history), players=False)
    assert whole.told(fight.history.entry(3)).text == whole.explain(3).told.text == "Note: xyzzy"
    assert len(whole.board(fight.session.state).rows) == 3
    assert whole.shows(fight.session.state, "Nightjar")


def test_an_entry_is_explained_from_the_play_that_now_stands_before_it():
    fight = ambush(PARTY, BRUTE).given("start", "set Kestrel end 30", HIT)
    [first] = [each for each in explained(fight, 4).effects if each.what == "END"]
    fight.given('amend 3 set Kestrel end 20 because "misheard"')
    [now] = [each for each in explained(fight, 4).effects if each.what == "END"]
    assert (first.before, now.before) == ("30", "20")


def test_what_it_remembers_of_earlier_entries_changes_nothing():
    fight = ambush().given("start", "move", "reveal Nightjar", "next", 'mark Kestrel "xyzzy"', HIT, "hide Slag", "undo")
    lasting = chronicle(fight)
    for number in range(1, fight.history.fight.version + 1):
        state = fight.history.at(number).state
        assert lasting.explain(number) == explained(fight, number)
        assert lasting.board(state) == chronicle(fight).board(state)


def test_a_name_is_kept_out_while_he_is_hidden_though_he_is_seen_before_and_after():
    fight = ambush(PARTY, BRUTE).given("start", HIT, "hide Slag", 'effect Kestrel dcv -1 "Slag stench"', "reveal Slag")
    lasting = chronicle(fight)
    assert "Slag" in lasting.explain(3).told.text
    assert "Slag" not in words_in([lasting.explain(5), lasting.card(fight.history.at(5).state, "Kestrel")])
