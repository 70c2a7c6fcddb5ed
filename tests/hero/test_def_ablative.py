from tests.hero.ring import card, ring, told

PLATE = {"name": "Plate", "rpd": 8, "ablative": "body"}


def shot(fight, body, armor=""):
    return told(fight, f'Ash: attack Birch with Rifle roll 3 body {body} stun {body} {armor} allow "again"')


def test_hits_of_8_9_and_10_body_leave_it_at_no_roll_15_and_14():
    fight = ring(birch={"defenses": [PLATE]})
    assert "now works" not in shot(fight, 8)
    assert "now works on 15-" in shot(fight, 9)
    assert "now works on 14-" in shot(fight, 10, "armor 15")
    assert "takes 9 STUN and 9 BODY" in shot(fight, 9, "armor 15")


def test_stun_wears_one_that_was_so_bought():
    fight = ring(birch={"defenses": [PLATE | {"ablative": "stun"}]})
    assert "now works on 15-" in told(fight, "attack Birch with Rifle roll 3 body 4 stun 12")


def test_the_weakest_meets_the_blow_first():
    fight = ring(birch={"defenses": [PLATE, PLATE | {"name": "Foam", "rpd": 3}]})
    reply = shot(fight, 10)
    assert "Foam now works" in reply
    assert "Plate now works" not in reply


def test_after_nine_it_is_gone_until_it_is_put_right():
    fight = ring(birch={"defenses": [PLATE]})
    assert [shot(fight, 9, "armor 3") for _ in range(9)][-1].count("worn away") == 1
    assert "9 BODY." in shot(fight, 9)
    assert "Plate on" in card(fight.given("rest Birch full"), "Birch")
