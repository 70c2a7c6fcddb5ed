import pytest

from phasekeeper.domain.rulebook import Refusal
from tests.novus.cast import SPELLS, clash, declaring, novus, troll, trying, wren
from tests.table import character

SKELETON, ZOMBIE = (character("Troll", creature=name) for name in ("Skeleton", "Zombie"))
CHARMED = [{"name": "Broadsword", "skill": "Swords", "tags": ["Magic"]}]


@pytest.mark.parametrize(
    ("foe", "weapon", "damage"),
    [
        (SKELETON, "Broadsword", 17 // 2 - 5),
        (SKELETON, "Mace", 17 - 5),
        (ZOMBIE, "Broadsword", 18),
        (ZOMBIE, "Mace", 0),
    ],
)
def test_the_published_skeleton_and_zombie(foe, weapon, damage):
    assert clash(f"attack Troll with {weapon}", foe=foe).play("resolve total 24")["damage"] == damage


def test_magic_overcomes_the_skeleton():
    assert clash("attack Troll", hero=wren(weapons=CHARMED), foe=SKELETON).play("resolve total 24")["damage"] == 12
    caster = wren(sp=5, spells=SPELLS)
    assert clash("cast Arcane at Troll", hero=caster, foe=SKELETON).play("resolve total 24")["damage"] == 6


def test_a_weapon_of_two_types_is_used_in_the_way_that_harms_most():
    assert clash("attack Troll", foe=troll(immune=["slashing"])).play("resolve total 15")["damage"] == 5
    both = troll(ar=0, immune=["slashing"], resists=["piercing"])
    assert clash("attack Troll", foe=both).play("resolve total 15")["damage"] == 5


def test_a_spell_is_of_the_kind_that_its_tags_say():
    caster = wren(sp=5, spells=[{"name": "Elemental Bolt", "tags": ["fire"]}])
    reply = clash("cast Elemental at Troll", hero=caster, foe=troll(immune=["fire"])).play("resolve total 24")
    assert "takes no damage (immune to fire)" in reply["story"]


def test_a_boon_that_adds_to_base_damage_is_halved_and_the_ranks_are_not():
    fight = clash("attack Troll", foe=SKELETON).given("resolve total 37")
    assert [fight.play(f"boon {name}")["damage"] for name in ("Strong", "Skilled")] == [1, 3]


def test_no_boon_harms_the_immune():
    assert clash("attack Troll with Mace", foe=ZOMBIE).play("resolve total 26", "boon Strong")["damage"] == 0


def test_advice_reaches_for_the_mace_against_bones_and_not_against_the_zombie():
    assert declaring(foe=ZOMBIE).play("Wren: odds Troll with Mace")["expected"] == 0
    ranked = [(each["with"], each["move"]) for each in declaring(foe=SKELETON).play("advise Troll")["advice"]]
    assert ranked.index(("Mace", "Basic Melee Attack")) < ranked.index(("Greatsword", "Basic Melee Attack"))


def test_a_weapon_with_no_type_is_pointed_out_where_that_matters():
    hero = wren(weapons=[{"name": "Maul", "dr": 9, "size": "large", "skill": "Hammers"}])
    assert "Maul has no `types`" in clash("attack Troll", hero=hero, foe=ZOMBIE).play("resolve total 20")["story"]


def test_a_creature_may_be_immune_to_a_condition():
    fight = trying(foe=troll(immune=["stunned"]), on_hit=["target stunned for 1 round"])
    assert "cannot be stunned" in fight.play("resolve total 20")["story"]
    assert fight.show("Troll")["conditions"] == []


def test_a_misspelt_kind_is_refused():
    with pytest.raises(Refusal, match="Did you mean bashing"):
        novus(troll(immune=["bashng"]))


def test_a_creatures_figures_may_be_changed_and_outlast_an_edit():
    fight = novus(wren()).given("add Bones creature Skeleton hp 20", "edit Bones ar 0")
    assert (fight.show("Bones")["hp"], fight.session.state["Bones"].sheet.resists) == (20, ("weapons",))


@pytest.mark.parametrize(("key", "damage"), [("immune", 0), ("resists", 14 // 2)])
def test_a_move_is_of_the_kind_that_its_tags_say(key, damage):
    fight = trying(foe=troll(ar=0, **{key: ["fire"]}), tags=["fire"])
    assert fight.play("resolve total 19")["damage"] == damage


@pytest.mark.parametrize(("weapon", "damage"), [({}, 0), ({"types": ["slashing"]}, 9)])
def test_a_breath_is_fire_but_a_flaming_blade_still_cuts(weapon, damage):
    hero = wren(weapons=[{"name": "Flame", "ab": 5, "base_damage": 9, "tags": ["fire"]} | weapon])
    fight = clash("attack Troll", hero=hero, foe=troll(ar=0, immune=["fire"]))
    assert fight.play("resolve total 15")["damage"] == damage


@pytest.mark.parametrize(("tags", "immune"), [(["fire", "magic"], "fire"), ([], "magic")])
def test_that_a_spell_is_magic_counts_and_hides_no_other_kind(tags, immune):
    caster = wren(sp=5, spells=[{"name": "Arcane Bolt", "tags": tags}])
    fight = clash("cast Arcane at Troll", hero=caster, foe=troll(immune=[immune]))
    assert f"no damage (immune to {immune})" in fight.play("resolve total 24")["story"]


@pytest.mark.parametrize(("kind", "lost"), [("slashing", 5), ('"Slashing"', 5), ("bashing", 11), ("fire", 11)])
def test_the_gms_damage_meets_a_resistance_to_weapons(kind, lost):
    assert declaring(foe=SKELETON).given(f"hurt Troll 11 direct {kind}").show("Troll")["hp"] == 57 - lost
