"""Club Weapon."""

from collections.abc import Iterable

from msgspec.structs import replace

from phasekeeper.domain.hero.mechanic import Mechanic
from phasekeeper.domain.hero.model.damage import Damage
from phasekeeper.domain.hero.model.questions import PreparedAttack
from phasekeeper.domain.hero.model.sheet import HTH, MANEUVERS, Maneuver
from phasekeeper.domain.hero.model.state import HeroState
from phasekeeper.domain.rulebook import Breach

MAN_CLUB = MANEUVERS.rule(
    "MAN-CLUB", "Club Weapon: the flat or the haft turns Killing Damage Classes into Normal ones."
)


class Clubbing(Mechanic):
    called_by, combines = (MAN_CLUB,), True
    maneuvers = (Maneuver("Club Weapon", MAN_CLUB, kinds=HTH),)

    def prepare(self, state: HeroState, prepared: PreparedAttack) -> None:
        if prepared.form is prepared.attack and (damage := prepared.attack.damage) and damage.killing:
            prepared.form = replace(prepared.attack, damage=Damage(damage.classes))

    def check(self, state: HeroState, prepared: PreparedAttack) -> Iterable[Breach]:
        if not (prepared.attack.damage and prepared.attack.damage.killing):
            yield MAN_CLUB, f"{prepared.attack.name} is no Killing weapon. Make a plain Strike with it."
