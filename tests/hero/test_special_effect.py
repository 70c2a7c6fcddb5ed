from tests.hero.ring import BOLT, ring, taken, told

HIT = 'attack Birch roll 3 stun 20 body 0 allow "at once"'


def straw(*attacks):
    return ring(*attacks, birch={"vulnerabilities": [{"name": "Fire", "times": "2"}]})


def test_sfx_gives_an_attack_a_special_effect_for_one_use():
    fight = straw(BOLT)
    assert [taken(fight, f'{sfx} stun 20 body 0 allow "at once"')[0] for sfx in ("sfx fire", "")] == [40, 20]


def test_the_log_asks_once_about_an_attack_that_has_none():
    fight = straw(BOLT)
    assert ["If it is Fire, say so with `sfx`" in told(fight, HIT) for _ in range(2)] == [True, False]


def test_it_does_not_ask_about_one_that_has():
    assert "sfx" not in told(straw(BOLT | {"tags": ["Lightning"]}), HIT)


def test_a_tag_that_only_names_a_group_is_no_special_effect():
    fight = ring(BOLT | {"tags": ["Rod"]}, groups=["Rod"], birch={"vulnerabilities": [{"name": "Fire"}]})
    assert "If it is Fire, say so with `sfx`" in told(fight, HIT)


def test_an_effect_of_several_words_fits_an_attack_that_is_each_of_them():
    def stun(weakness):
        return taken(ring(BOLT | {"defense": "ed"}, birch={"vulnerabilities": [{"name": weakness}]}), "stun 20 body 0")[
            0
        ]

    assert (stun("Normal Energy"), stun("Killing Energy")) == (30, 20)


def test_it_asks_in_few_words_and_about_no_sense():
    birch = {
        "vulnerabilities": [{"name": "Fire/Heat Powers", "tags": ["Fire", "Heat"]}],
        "defenses": [{"name": "Visor", "flash_defense": 5, "only": ["sight"]}],
    }
    assert "If it is Fire or Heat, say so" in told(ring(BOLT, birch=birch), HIT)
