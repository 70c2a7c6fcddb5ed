"""What a GM might try unseen, and what a sceptical player is shown."""

import json

import pytest

from phasekeeper.exports import export_to
from phasekeeper.projections.players.chronicle import Chronicle
from phasekeeper.session import Store
from phasekeeper.store.verification import verify_fight, verify_file
from tests.audit.cast import event, forged, log_lines, run, saved
from tests.audit.duels import hero, novus
from tests.table import Fight, character


def listed(fight, words=""):
    return [item["entry"] for item in fight.play(f"audit {words}")["items"]]


def for_players(fight, number):
    return Chronicle(fight.history, fight.history.fight).told(fight.history.entry(number)).text


def test_the_audit_counts_each_kind_by_side():
    fight = hero("effect Orc dcv +5", "hurt Ana stun 10 direct", "edit Orc pd 30", 'attack Orc mod -4 "glare" roll 9')
    found = fight.given("leave Imp").play("audit")
    assert [item["kinds"][0] for item in found["items"]] == ["effect", "hurt", "cast", "mod", "cast"]
    assert found["sides"] == {"foes": {"effect": 1, "cast": 2}, "party": {"hurt": 1, "mod": 1, "typed": 1}}


@pytest.mark.parametrize(
    ("commands", "helped", "hindered"),
    [
        (["hurt Ana stun 10 direct"], {}, {"party": [3]}),
        (["effect Orc dcv +5", "effect Orc dc +2", "edit Orc pd 30"], {"foes": [3, 4, 5]}, {}),
        (["mark Ana prone", "leave Imp"], {}, {"party": [3], "foes": [4]}),
        (["attack Orc cover 4 roll 9"], {}, {"party": [3]}),
        (['attack Orc mod +2 "luck" roll 18', 'Ana: dodge allow "why not"'], {"party": [3, 4]}, {}),
        (["attack Orc roll 5", "amend 3 attack Orc roll 18"], {"foes": [4]}, {}),
        (["attack Orc roll 12 stun 20 body 5", 'late mod -2 "smoke"'], {"foes": [4]}, {}),
        (["hurt Ana stun 10 direct", "undo"], {}, {}),
    ],
)
def test_the_audit_counts_who_gained_whoever_acted(commands, helped, hindered):
    found = hero(*commands).play("audit")
    assert (found["helped"], found["hindered"]) == (helped, hindered)


def test_a_late_modifier_is_counted_once():
    counts = hero("attack Orc roll 12 stun 20 body 5", 'late mod -2 "smoke"').play("audit")["sides"]
    assert counts == {"party": {"mod": 1, "correction": 1, "typed": 1}}


def test_a_permission_that_was_not_needed_keeps_its_reason():
    assert hero().play('dodge allow "in case"')["story"].endswith("No rule had to be lifted. The GM's reason: in case")


def test_hiding_someone_and_changing_a_card_are_listed():
    assert listed(hero("hide Orc", "reveal Orc"), "cast") == [3, 4]
    assert listed(novus('card "Big Swing" ap 0 damage 9'), "cast") == [7]


def test_an_edit_shows_what_it_changed_on_the_sheet_but_not_to_the_players():
    fight = hero("edit Orc ed 31", "edit Ana attack Bolt damage 13d6")
    first, second = fight.play("audit cast")["items"]
    assert first["story"].endswith("→ 31.")
    assert [(each["what"], each["after"]) for each in fight.play("why 4")["effects"]] == [("Bolt damage", "13d6")]
    assert "Bolt damage" in second["story"]
    assert Chronicle(fight.history, fight.history.fight).told(fight.history.entry(3)) is None


def test_a_novus_modifier_is_told_and_listed():
    fight = novus('resolve mod +3 "higher ground"')
    assert ("(+3 higher ground)" in fight.play("why 7")["story"], listed(fight, "mods")) == (True, [7])


def test_allowing_helps_whoever_is_allowed_though_the_amendment_hurts_him():
    fight = hero("attack Orc with Bolt roll 17", "next", "attack Ana with Bolt roll 17", "next")
    audit = fight.given('amend 3 allowing 5 "ok" attack Orc with Bolt roll 5 stun 40 body 8').play("audit")
    assert (audit["helped"]["foes"], audit["hindered"]["foes"]) == ([7], [7])


def test_a_fork_foretells_nothing_unless_the_seed_was_chosen():
    def forks(seed):
        fight = hero(seed=seed)
        rolls = {fight.store.fork("test", f"fork {n}", 2).send("hurt Orc 20d6").data["story"] for n in range(8)}
        return len(rolls) > 1, fight.play("audit")["foreseeable"]

    assert (forks(None), forks(7)) == ((True, False), (False, True))


@pytest.mark.parametrize("change", ["3 attack Orc roll 3", "3 insert hurt Orc 20d6", "3 only insert hurt Orc 20d6"])
def test_with_no_seed_an_amendment_still_gives_what_its_whatif_showed(change):
    fight = hero("attack Orc roll 18", "adjust Orc stun -1", seed=None)
    seen = fight.play(f"whatif {change}")
    assert fight.given('dispute 3 "no"').play(f"amend {change}")["effects"] == seen["effects"]
    assert (bool(seen["new_rolls"]), verify_fight(fight.store.catalogue, "test").fault) == (True, None)


def test_an_entry_without_its_randomness_is_forged(tmp_path):
    lines = forged(log_lines(hero("note x", seed=None)), 3, lambda entry: entry["step"].pop("salt"))
    assert verify_file(saved(tmp_path, lines)).fault.kind == "forged"


def test_dice_that_go_unused_are_named_in_the_reply():
    reply = hero().play("attack Orc, Imp with Frag roll 7 stun 25 body 8 stun 30 body 9")
    assert reply["story"].endswith("Dice not used (damage 2: called stun 30, body 9).")


def test_unused_dice_beside_an_engine_roll_are_listed_since_a_refusal_could_have_sifted_it():
    fight = hero('attack Orc mod -30 "fog" stun 20 body 5')
    assert listed(fight, "unused") == [3]


def test_an_amendment_tells_its_new_dice_and_its_net_change_wherever_it_is_read(tmp_path):
    fight = hero("attack Orc roll 18 wait", "next")
    reply = fight.play('amend 3 because "it was a 5" attack Orc roll 5')
    [effect] = [each for each in reply["effects"] if each["what"] == "STUN"]
    assert (reply["new_rolls"], effect["who"], effect["before"]) == ([4], "Orc", "60")
    assert reply["story"] == fight.play("why 5")["story"] == fight.play("audit")["items"][-1]["story"]
    assert all(words in for_players(fight, 5) for words in ("Was:", "new dice in entry 4", "Net change"))
    for ending in (".md", ".csv", ".html"):
        export_to(fight.history, path := tmp_path / f"out{ending}")
        text = path.read_text(encoding="utf-8")
        assert all(words in text for words in ("new dice in entry 4", "Net change", "it was a 5", "from DEX 18"))


def test_a_hint_to_drop_an_entry_warns_of_the_dice_that_it_would_bring():
    fight = novus("set Orc fate 1", "resolve roll 2 3 fate 1", "next")
    message = fight.refusal("amend 7 drop").message
    assert message.endswith("With that `dropping`, the engine would throw new dice in entry 9.")
    assert fight.play("amend 7 dropping 8 drop")["new_rolls"] == [9]


def test_a_forgotten_modifier_is_let_in_late_and_the_attack_keeps_its_dice():
    fight = hero("attack Orc roll 12 stun 20 body 5", "next", 'late mod -2 "smoke"')
    assert (fight.show("Orc")["stun"], fight.play("why 3")["command"].endswith('mod -2 "smoke"')) == (60, True)
    assert novus("resolve roll 6 6", "next", 'late mod -3 "dark"').show("Ana")["hp"] == 51


@pytest.mark.parametrize("text", ["Agent #7 left at 10:30, owing 1,000", "#1", 'he is 6" tall,  or so', '"A" or "B"'])
def test_free_text_is_kept_as_it_was_typed(text):
    fight = hero("move")
    for command in ("note", "dispute 3", "stands 3", "Orc: dodge allow", "amend 3 move 2 because"):
        assert text in fight.play(f"{command} {text}")["story"]


def test_a_quote_is_doubled_within_quotes():
    assert hero().play('note "say ""hi"""  # aside')["story"] == 'Note: say "hi"'


def test_why_gives_the_command_as_it_was_understood_if_the_typed_words_were_edited(tmp_path):
    lines = forged(
        log_lines(novus("resolve roll 6 6")), 7, lambda e: e["step"]["order"].update(text="resolve roll 9 9")
    )
    session = Store(":memory:").import_log(saved(tmp_path, lines))
    assert session.send("why 7").data["command"] == "(Orc: resolve; dice for attack: 6 6)"


@pytest.mark.parametrize(("side", "label"), [("ocv", "glare"), ("dcv", "haze")])
def test_the_gms_own_label_on_a_term_is_compared(tmp_path, side, label):
    def relabel(entry):
        terms = event(entry["step"], "AttackRolled")[side]["terms"]
        next(term for term in terms if term[0] == label)[0] = "range"

    fight = hero('effect Orc dcv +5 "haze"', 'attack Orc mod -4 "glare" roll 9')
    assert verify_file(saved(tmp_path, forged(log_lines(fight), 4, relabel))).fault.kind == "forged"


def test_a_forged_log_imports_and_says_so_wherever_it_is_read(tmp_path):
    def soften(entry):
        event(entry["step"], "DamageTaken")["stun"]["terms"][0][1] -= 9

    db, path = tmp_path / "db", saved(tmp_path, forged(log_lines(hero("attack Orc roll 5", "next")), 3, soften))
    readings = [("import", path), ("do", "log", "why 3"), ("do", "log", "audit"), ("log", "log"), ("list",)]
    for arguments in (*readings, ("fork", "log", "later", "--at", 3)):
        status, reply = run(db, *arguments)
        assert (status, "from entry 3 on" in reply["warning"]) == (0, True)
    assert "warning" not in run(db, "fork", "log", "earlier", "--at", 2)[1]
    for name in ("a.md", "a.csv", "a.html"):
        for audience in ((), ("--players",)):
            assert "warning" in run(db, "export", "log", tmp_path / name, *audience)[1]
            assert "fails verification" in (tmp_path / name).read_text(encoding="utf-8")


def test_an_amendment_stores_only_the_steps_that_came_out_otherwise():
    fight = hero("levels ocv 2", *["next"] * 150, "note last", "amend 3 levels dcv 2", "amend 154 note least")
    early, late = (json.loads(line)["entry"] for line in log_lines(fight)[-3:-1])
    assert [[step["number"] for step in each["steps"]] for each in (early, late)] == [[3], [154]]


ENGINE = "attack Orc with Bolt"


@pytest.mark.parametrize("words", ["cover 4", "behind", "attackers 3"])
def test_what_the_gm_says_of_the_ground_is_listed_as_a_modifier(words):
    assert [each["entry"] for each in hero(f"{ENGINE} {words}").play("audit mods")["items"]] == [3]


def test_dice_that_are_typed_again_as_they_were_are_not_called_unused():
    attack = f"{ENGINE} roll 9 stun 35 body 8"
    assert "unused" not in hero(attack, "next").play(f"amend 3 {attack}")


@pytest.mark.parametrize(
    ("command", "what"),
    [('effect Orc dex +1 "tonic" for 1 turn', "tonic"), ("hold", "held action"), ("dodge", "maneuver")],
)
def test_the_net_change_has_effects_and_held_actions(command, what):
    assert what in [each["what"] for each in hero(command).play("amend 3 drop")["effects"]]


@pytest.mark.parametrize(
    ("amendment", "later", "kept"),
    [
        (
            'amend 3 only because "I misheard" levels dcv 2',
            f"amend 4 {ENGINE} roll 3 stun 30 body 8",
            "Entry 3 is amended",
        ),
        (
            'amend 5 because "I misheard" insert hurt Ana stun 9 direct',
            "amend 6 hurt Ana stun 8 direct",
            "Inserted before",
        ),
    ],
)
def test_an_amendment_keeps_its_words_when_a_later_one_decides_it_again(amendment, later, kept):
    fight = hero("levels ocv 2", f"{ENGINE} roll 13 stun 40 body 8", "next", amendment, later)
    [item] = [each for each in fight.play("audit")["items"] if each["entry"] == 6]
    assert kept in item["story"]
    assert "I misheard" in item["story"]
    assert kept in Chronicle(fight.history, fight.history.fight).told(fight.history.entry(6)).text


def test_an_objection_may_begin_with_by():
    assert hero("note x").play("dispute 3 by the way, no")["story"] == "The table disputes entry 3: by the way, no"


def test_a_reason_of_several_words_ahead_of_the_command_asks_for_quotes():
    assert "in quotes" in hero("note x").refusal("amend 3 because I misheard drop").message


def test_a_skill_number_that_departs_from_the_sheet_is_listed_as_a_modifier():
    fight = hero("skill dex 13 roll 9", "skill Juggling 5 roll 9", "skill dex 3 roll 9")
    assert fight.play("audit")["hindered"] == {"party": [5]}


@pytest.mark.parametrize(
    ("command", "way"),
    [
        ('attack Orc with Bolt mod dcv +6 "fog" roll 17', "hindered"),
        ('attack Orc with Bolt mod dcv -2 "glare" roll 17', "helped"),
        ("unluck mod +3 dice 1 1 1", "hindered"),
        ("presence Orc violence rout total 20", "helped"),
    ],
)
def test_a_modifier_counts_by_its_effect_on_whoever_rolls(command, way):
    assert hero(command).play("audit")[way] == {"party": [3]}


def test_a_modifier_on_a_mental_powers_level_counts_against_its_maker():
    coax = {"name": "Coax", "kind": "mental", "power": "mind control", "damage": "8d6"}
    fight = Fight("hero5", character("Ana", side="party", dex=20, attacks=[coax]), character("Orc")).given("start")
    assert fight.given('attack Orc level 10 mod level +10 "loyal" roll 17').play("audit")["hindered"] == {"party": [3]}


def test_a_saves_own_tn_and_a_bonus_to_first_aid_are_listed():
    fight = novus("Ana: save con 15", "Ana: save will 40", "resolve roll 9 9", "boon bleed", "Ana: aid Ana bonus 50")
    assert listed(fight, "mods") == [8, 11]


def test_an_amended_edit_is_not_told_as_unchanged():
    assert "Now: Orc" in hero("edit Orc ed 7", "amend 3 edit Orc ed 30").play("why 4")["story"]


def test_the_number_for_a_skill_is_listed_unless_it_is_the_sheets():
    assert listed(hero("skill dex 13 roll 9", "skill Juggling 18 roll 9"), "mods") == [4]


def test_a_range_is_counted_and_listed_on_request():
    fight = hero(f"{ENGINE} range 40")
    assert (listed(fight), listed(fight, "map"), fight.play("audit")["sides"]) == ([], [3], {"party": {"map": 1}})


def test_knockback_into_a_wall_is_damage_on_the_gms_word():
    fight = hero(f"{ENGINE} roll 5 stun 30 body 14 knockback 2", "impact Orc wall", options=["knockback"])
    assert (listed(fight, "hurts"), fight.play("audit")["hindered"]) == ([4], {"foes": [4]})


def test_a_favour_stays_in_the_count_when_a_full_amendment_takes_the_place_of_only():
    fight = novus("resolve roll 9 9", "boon bleed", "next", "amend 7 only resolve roll 2 3")
    assert fight.given("amend 7 dropping 8 resolve roll 2 3").play("audit")["helped"] == {"party": [10]}


def test_a_dispute_opens_again_when_the_amendment_that_settled_it_is_dropped():
    fight = hero("note x", "next", "attack Ana roll 10 stun 20 body 6", 'dispute 5 "no"', "amend 3 insert levels dcv 2")
    still_open = [fight.given(each).play("show")["disputes"] for each in ("show", "amend 7 drop", "undo", "redo")]
    assert (still_open, "Settled" in str(fight.session.send("why 5").lines)) == ([0, 1, 0, 1], False)
    assert verify_fight(fight.store.catalogue, "test").fault is None
