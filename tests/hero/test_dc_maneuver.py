from tests.hero.ring import odds, ring, sixth


def test_they_count_half_on_killing_damage_in_fifth_edition_only():
    words = "with Rifle as Haymaker"
    assert (odds(ring(), words, "damage"), odds(sixth(), words, "damage")) == ("2½d6K", "3d6+1K")


def test_extra_dcs_go_with_martial_maneuvers_only():
    fight = ring(martial=["Martial Strike"], extra_dc=2)
    assert (odds(fight, 'as "Martial Strike"', "damage"), odds(fight, "with Punch", "damage")) == ("8d6", "4d6")


def test_unarmed_they_raise_the_cap_and_armed_they_do_not():
    fight = ring(str=10, martial=["Offensive Strike"], extra_dc=2)
    assert [odds(fight, f'with {name} as "Offensive Strike"', "damage") for name in ("Punch", "Knife")] == [
        "8d6",
        "2d6K",
    ]


def test_sixth_edition_caps_only_with_the_option():
    assert odds(sixth(), "with Knife", "damage") == "2d6+1K"
    assert odds(sixth(options=["doubling-cap"]), "with Knife", "damage") == "2d6K"
