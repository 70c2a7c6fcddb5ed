from tests.hero.ring import power, sixth, value

MEND = power("2d6", "hth", power="heal")


def healed(fight, total, who="Ash"):
    return fight.play(f'{who}: heal Birch total {total} allow "at once"')["healed"]["body"]


def wounded(*attacks, **keys):
    return sixth(*attacks or [MEND], **keys).given("set Birch body 42")


def test_a_later_roll_counts_only_for_what_it_adds():  # X-HEAL-2
    fight = wounded()
    assert [healed(fight, total) for total in (4, 10, 7)] == [2, 3, 0]


def test_an_odd_point_is_not_lost():
    fight = wounded()
    assert [healed(fight, total) for total in (5, 8)] == [2, 2]


def test_it_is_the_same_whoever_heals():
    fight = wounded(birch={"attacks": [MEND]})
    assert [healed(fight, 8), healed(fight, 8, "Birch")] == [4, 0]


def test_each_trait_is_counted_by_itself():
    fight = wounded(MEND | {"affects": "any"}).given("set Birch stun 100", "heal Birch on body total 12")
    assert value(fight.given('heal Birch on stun total 5 allow "at once"'), "stun") == 105


def test_a_power_may_shorten_the_day():
    fight = wounded(MEND | {"fade": "turn"})
    assert [healed(fight, 4), healed(fight.until("Ash", segment=9), 4), healed(fight.until("Ash"), 4)] == [2, 0, 2]


def test_a_full_rest_ends_the_day():
    fight = wounded()
    healed(fight, 12)
    assert healed(fight.given("rest Birch full", "set Birch body 42"), 4) == 2


def test_amending_the_first_roll_changes_what_the_second_adds():
    fight = wounded()
    first = fight.play("heal Birch total 10")["entry"]
    healed(fight, 8)
    assert value(fight.given(f"amend {first} heal Birch total 2"), "body") == 42 + 1 + 3
