"""The modifiers that a maneuver leaves on its user."""

from msgspec import field

from phasekeeper.domain.hero.model.attack import Modifier
from phasekeeper.domain.hero.model.sheet import MANEUVERS
from phasekeeper.domain.hero.model.state import FighterEvent, HeroState, Stance
from phasekeeper.domain.messages import EntryNumber

MAN_LASTS = MANEUVERS.rule("MAN-LASTS", "A maneuver's modifiers last until its user's next Phase begins, at his DEX.")


class StanceTaken(FighterEvent, frozen=True):
    maneuver: str
    rule: str
    dcv: int = 0
    halves_dcv: bool = False
    attack: str | None = None
    blocking: bool = False
    ward: str = ""
    set_aside: int = field(default=0, name="grab_dcv")  # more DCV, which a hold on someone replaces
    modifiers: tuple[Modifier, ...] = ()

    def evolve(self, state: HeroState, entry: EntryNumber) -> HeroState:
        stance = Stance(
            maneuver=self.maneuver,
            cause=entry,
            rule=self.rule,
            dcv=self.dcv + self.set_aside,
            halves_dcv=self.halves_dcv,
            attack=self.attack,
            blocks=0 if self.blocking else None,
            ward=self.ward,
            tick=state.tick,
            set_aside=self.set_aside,
            modifiers=self.modifiers,
        )
        return state.changing(self.who, stance=stance)
