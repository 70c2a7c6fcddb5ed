from tests.hero.ring import power, ring, taken


def hit(*advantages, rules="hero5", **birch):
    return taken(ring(power("4d6", advantages=advantages), rules=rules, birch={"pd": 20} | birch), "dice 4 4 4 4")[0]


def test_each_level_cancels_one_of_armor_piercing():
    assert (hit("armor piercing", hardened=1), hit("armor piercing", "armor piercing", hardened=1)) == (0, 6)


def test_it_protects_only_the_defence_that_has_it():
    assert hit("armor piercing", pd=8, defenses=[{"name": "Plate", "rpd": 8, "hardened": 1}]) == 4


def test_one_level_does_not_cancel_both():
    assert (hit("penetrating", hardened=1), hit("penetrating", "armor piercing", hardened=1)) == (0, 4)


def test_sixth_edition_needs_impenetrable():
    assert (hit("penetrating", rules="hero6", hardened=1), hit("penetrating", rules="hero6", impenetrable=1)) == (4, 0)
