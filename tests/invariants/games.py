"""The invariants that each game states in its own terms."""

import re

from phasekeeper.domain.hero.attack import roll as hero
from phasekeeper.domain.novus import attack as novus
from phasekeeper.language.answers import sum_json


def _terms(sums):
    return [[(term["label"], term["value"], term["rule"]) for term in each["terms"]] for each in sums]


class Hero:
    units = ("turn", "segment")
    ways_on = ("next", "damage", "start")

    def odds_of(self, actor, words):
        """The question that foretells a command, if there is one."""
        return f"{actor}odds {words.removeprefix('attack ')}" if words.startswith("attack ") else None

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
        if rolled := next((event for event in events if isinstance(event, hero.AttackRolled)), None):
            assert _terms(odds["sums"][:2]) == _terms([sum_json(rolled.ocv), sum_json(rolled.dcv)])
            assert odds["need"] == rolled.need


class Novus:
    units = ("round",)
    ways_on = ("resolve", "next", "forgo", "*: forgo", "declare nothing", "start")

    def odds_of(self, actor, words):
        return f"{actor}odds" if re.fullmatch(r"resolve( (roll|total|block|fate) \d+)*", words) else None

    def within_means(self, state, fighter, permitted):
        assert sum(each.ap for each in fighter.plan) <= fighter.most_ap or any(
            map(permitted, ("AP-ROUND", "AP-SPAN", "ROUND-CANCEL", "ROUND-DELAY"))
        )
        assert all(each.ap >= 0 and each.owed >= 0 for each in fighter.plan)
        assert all(each.last is None or each.last >= state.round for each in fighter.effects)

    def agrees(self, summary, sums):
        assert (summary["ap"], summary["def"]) == (sums["AP"], sums["DEF"])

    def odds_were_kept(self, odds, events):
        rolled = next((event for event in events if isinstance(event, novus.AttackRolled)), None)
        if rolled and rolled.who == odds["acting"]:
            assert _terms(odds["sums"][:2]) == _terms([sum_json(rolled.ab), sum_json(rolled.defense)])


GAMES = {"novus": Novus(), "hero5": Hero(), "hero6": Hero()}
