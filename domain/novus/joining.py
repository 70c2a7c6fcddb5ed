"""Joining a fight, and changing one's sheet during it."""

from typing import ClassVar, Self

from msgspec.structs import replace

from phasekeeper.domain.common import GM_WORD, require_place
from phasekeeper.domain.decision import PointedOut
from phasekeeper.domain.edits import carried_over
from phasekeeper.domain.messages import EntryNumber
from phasekeeper.domain.novus.actions import Action, Cast, Draw, weapon_in
from phasekeeper.domain.novus.health import HP_FULL, full_hp, update_conditions
from phasekeeper.domain.novus.initiative import take_place
from phasekeeper.domain.novus.moves import MOVE_SLOTS, slots_fault
from phasekeeper.domain.novus.sheet import NovusSheet
from phasekeeper.domain.novus.state import Fighter, NovusCommand, NovusDecision, NovusEvent, NovusState
from phasekeeper.domain.novus.values import ATTACK_DAMAGE
from phasekeeper.domain.rulebook import BadInput


class Joined(NovusEvent, frozen=True):
    rule: ClassVar[str] = HP_FULL
    who: str
    sheet: NovusSheet
    hp: int

    def evolve(self, state: NovusState, entry: EntryNumber) -> NovusState:
        if self.who in state.combatants:
            raise ValueError(f"{self.who} had already joined")
        return state.having(Fighter(sheet=self.sheet, hp=self.hp, sp=self.sheet.sp))


class SheetReplaced(NovusEvent, frozen=True):
    """He keeps his wounds, and whatever he had planned that the new sheet still allows."""

    rule: ClassVar[str] = GM_WORD
    who: str
    sheet: NovusSheet
    hp: int

    def evolve(self, state: NovusState, entry: EntryNumber) -> NovusState:
        fighter = state.combatants[self.who]
        old, new = fighter.sheet, self.sheet
        blows = {who: blow for who, blow in state.blows.items() if who != self.who or self._has(blow.action)}
        return replace(state, blows=blows).changing(
            self.who,
            sheet=new,
            hp=self.hp,
            plan=tuple(each for each in fighter.plan if self._has(each.action)),
            last=tuple(filter(self._has, fighter.last)),
            last_attack=tuple(filter(self._has, fighter.last_attack)),
            grips={name: grip for name, grip in fighter.grips.items() if self._has(Draw(name))},
            loads={name: load for name, load in fighter.loads.items() if self._has(Draw(name))},
            sp=max(0, fighter.sp + new.sp - old.sp),
        )

    def _has(self, action: Action) -> bool:
        if isinstance(action, Cast):
            return action.spell in ("", *(spell.name for spell in self.sheet.spells))
        return weapon_in(action) in ("", *(weapon.name for weapon in self.sheet.every_weapon))


class Join(NovusCommand, frozen=True):
    discretion = "cast"
    who: str
    sheet: NovusSheet
    again: bool = False
    like: str = ""  # whose sheet it is a copy of
    first: tuple[NovusSheet, ...] = ()  # if an amendment has changed it, the sheets that it first found and made

    def following(self, was: NovusState, now: NovusState) -> Self:
        return carried_over(self, was, now)

    def decide(self, decision: NovusDecision) -> None:
        sheet, full = self.sheet, full_hp(self.sheet).total
        require_place(decision.state, self.who, again=self.again)
        self._require_moves(decision)
        for weapon in sheet.weapons:
            if not weapon.dr and weapon.base_damage is None and not weapon.is_natural:
                decision.record(
                    PointedOut(ATTACK_DAMAGE, f"{self.who}'s {weapon.name} has no DR. Is its name misspelt?")
                )
        if self.again:
            old = decision.state[self.who]
            decision.record(SheetReplaced(self.who, sheet, old.hp + full - full_hp(old.sheet).total))
            update_conditions(decision, self.who, old.hp)
            return
        decision.record(Joined(self.who, sheet, full - sheet.wounds.get("hp", 0)))
        update_conditions(decision, self.who, max(1, full))
        if decision.state.started:
            take_place(decision, self.who)

    def _require_moves(self, decision: NovusDecision) -> None:
        """Unknown Moves are raised last and together, so that `check` can report every skill at once."""
        unknown = []
        # A skill that was overfull already does not stand in the way of another change.
        old = decision.state[self.who].sheet if self.again else None
        before = [slots_fault(decision.state, old, skill) for skill in old.skills] if old else []
        for skill in self.sheet.skills:
            known = []
            for name in skill.moves:
                try:
                    known.append(decision.state.move(name).name)
                except BadInput as error:
                    unknown.append(f"{self.who}'s {skill.name}: {error.message}")
            fault = slots_fault(decision.state, self.sheet, replace(skill, moves=tuple(known)))
            if fault and fault not in before:
                decision.forbid(MOVE_SLOTS, fault, allowed=skill.allow)
        if unknown:
            raise BadInput("\n".join(unknown))
