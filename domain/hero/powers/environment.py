"""Change Environment."""

from phasekeeper.domain.hero.model.sheet import Attack
from phasekeeper.domain.hero.powers.zones import SURROUNDINGS, PlacedPower

ENVIRONMENT = SURROUNDINGS.rule(
    "ENVIRONMENT",
    "A Change Environment changes the CVs, movement or rolls of all who are inside it, for as long as it is kept up.",
    reading="That includes its maker, unless he has Personal Immunity.",
    gm="Its damage, its STR, a penalty to one sense or skill, and how long it lingers.",
)


class ChangeEnvironment(PlacedPower):
    called_by, rule = ("change environment",), ENVIRONMENT

    def changes(self, form: Attack) -> dict[str, int]:
        return dict(form.changes)
