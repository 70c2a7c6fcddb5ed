"""The invariants that each game states in its own terms."""

from phasekeeper.domain.hero.attack import AttackRolled
from phasekeeper.language.answers import sum_json


class Hero:
    ways_on = ("next", "damage", "start")
    attack_and_odds = ("attack", "odds")

    def within_means(self, state, fighter, permitted):
        for name, assignment in fighter.levels.items():
            purchase, uses = fighter.sheet.purchase(name), assignment.uses
            assert sum(uses.values()) <= purchase.count
            assert purchase.cost > 2 or uses.keys() <= {"ocv", "oecv"} or permitted("CSL-2PT")
        overall = [each for each in fighter.sheet.levels if each.overall]
        in_combat = sum(sum(fighter.levels[each.name].uses.values()) for each in overall if each.name in fighter.levels)
        assert in_combat + fighter.on_skill <= sum(each.count for each in overall) or permitted("CSL-OVERALL")

    def agrees(self, summary, sums):
        assert (summary["dcv"]["hth"], summary["dcv"]["ranged"]) == (sums["DCV HTH"], sums["DCV Ranged"])

    def odds_were_kept(self, odds, events):
        if rolled := next((event for event in events if isinstance(event, AttackRolled)), None):
            assert odds["sums"][:2] == [sum_json(rolled.ocv), sum_json(rolled.dcv)]
            assert odds["need"] == rolled.need


GAMES = {"hero5": Hero(), "hero6": Hero()}
