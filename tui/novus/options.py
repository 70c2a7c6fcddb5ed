"""The lines of the declaration panel: what can be added to a declaration, at what cost, and why not the rest."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from phasekeeper.domain.novus.actions import Action, Attack, Cast, Draw, Guard, Load, Modifier, Run, Stand, Walk
from phasekeeper.domain.novus.advice import every_attack, weigh
from phasekeeper.domain.novus.catalogue import BASIC_DODGE
from phasekeeper.domain.novus.declare import after, faults, with_readying
from phasekeeper.domain.novus.gear import BodyPart
from phasekeeper.domain.novus.moves import MOVE_WEAPON, move_faults, usual_move
from phasekeeper.domain.novus.plan import costs
from phasekeeper.domain.novus.state import PRONE, NovusState
from phasekeeper.projections.novus.phrases import offer_name, phrase
from phasekeeper.tui.paint import Span, fit, line
from phasekeeper.tui.widgets.menu import Item

NAME_WIDTH = 30
_FULL_STOP = re.compile(r"(?<!\b[A-Z])(?<!\b[A-Z][a-z])(?<!\b[A-Z][a-z]{2})\. ")  # not the one in Dr. Voss


class Pick(Struct, frozen=True):
    """The whole declaration, as it is with one more action."""

    actions: tuple[Action, ...]


class Situation(Struct, frozen=True):
    range: int = 0
    modifiers: tuple[Modifier, ...] = ()
    part: BodyPart | None = None


class Options:
    def __init__(self, state: NovusState, who: str, picked: Sequence[Action]) -> None:
        self._state, self._who, self._picked = state, who, picked
        self._known = set(faults(state, who, picked))

    def attacks(self, target: str, situation: Situation) -> list[Item]:
        """The usual attack first, then the others by their damage, then a line for each Move that cannot be used."""
        state, sheet = self._state, self._state[self._who].sheet
        usable, barred = [], []
        for attack in every_attack(state, self._who, target, situation.range, situation.modifiers, situation.part):
            pick = self._adding(attack)
            if fault := self._fault(pick):
                barred.append((attack, pick, fault))
            else:
                usable.append(weigh(state, self._who, pick.actions))
        first = sheet.every_weapon[0]
        usual = (first.name, usual_move(first, situation.range).name)
        usable.sort(key=lambda each: (_pair(each.attack) != usual, each.rank))
        items = []
        for each in usable:
            chance, damage = float(each.odds.chance), float(each.expected)
            figures = f"{self._ap(Pick(each.actions)):>2} AP {chance:>5.0%} {damage:>5.1f} damage"
            readied = len(each.actions) > len(self._picked) + 1
            notes = (f"  DEF {each.defense:+}" if each.defense else "") + ("  readied first" if readied else "")
            text = line(Span(fit(offer_name(sheet, each.attack), NAME_WIDTH), "bold"), figures, Span(notes, "warn"))
            items.append(Item(text, Pick(each.actions)))
        told = {_pair(each.attack)[1] for each in usable}
        # The weapon that comes nearest to working gives the most useful reason.
        for attack, pick, (rule, message) in sorted(barred, key=lambda each: each[2][0] == MOVE_WEAPON):
            weapon, move = _pair(attack)
            plain = isinstance(attack, Attack) and move == usual_move(sheet.weapon(weapon), situation.range).name
            if move not in told or plain:
                told.add(move)
                name = move if rule == MOVE_WEAPON else offer_name(sheet, attack)
                items.append(_barred(name, pick, message))
        return items

    def others(self) -> Iterator[Item]:
        """All that needs no target."""
        for action in self._plain_actions():
            pick, name = self._adding(action), phrase(action).removeprefix("a ")
            name = name[0].upper() + name[1:]
            if fault := self._fault(pick):
                yield _barred(name, pick, fault[1])
            else:
                bonus = self._state.move(action.move).defense if isinstance(action, Guard) else 0
                note = Span(f"  DEF {bonus:+}" if bonus else "", "warn")
                yield Item(line(fit(name, NAME_WIDTH), f"{self._ap(pick):>2} AP", note), pick)

    def _plain_actions(self) -> Iterator[Action]:
        fighter = after(self._state, self._who, self._picked)
        if PRONE in fighter.conditions and Stand() not in self._picked:
            yield Stand()
        yield from (guard for guard in guards(self._state, self._who) if guard not in self._picked)
        yield from (Walk(), Run())
        for weapon in fighter.sheet.weapons:
            if fighter.grip(weapon.name) not in ("in hand", "broken"):
                yield Draw(weapon.name)
            elif fighter.loads.get(weapon.name) == 0:
                yield Load(weapon.name)
        yield from (Cast(spell.name) for spell in fighter.sheet.spells if not spell.targeted)

    def _adding(self, action: Action) -> Pick:
        last = self._picked[-1] if self._picked else None
        if (
            isinstance(action, Walk | Run)
            and isinstance(last, Walk | Run)
            and type(last) is type(action)
            and last.ap < 5
        ):
            return Pick((*self._picked[:-1], type(action)(last.ap + 1)))
        return Pick(tuple(with_readying(self._state, self._who, [*self._picked, action])))

    def _fault(self, pick: Pick) -> tuple[str, str] | None:
        return next((each for each in faults(self._state, self._who, pick.actions) if each not in self._known), None)

    def _ap(self, pick: Pick) -> int:
        now, before = (costs(self._state, self._state[self._who], each) for each in (pick.actions, self._picked))
        return sum(each.total for each in now) - sum(each.total for each in before)


def guards(state: NovusState, who: str) -> Iterator[Guard]:
    """Each Dodge and Block that he has, with the first weapon that serves."""
    sheet = state[who].sheet
    yield Guard(BASIC_DODGE.name)
    for move in state.catalogue:
        if move.effects.does != "attack" and move.name != BASIC_DODGE.name:
            weapons = (each for each in sheet.every_weapon if not any(move_faults(sheet, move, each)))
            if weapon := next(weapons, None):
                yield Guard(move.name, weapon.name)


def _pair(attack: Attack | Cast) -> tuple[str, str]:
    return (attack.weapon, attack.move) if isinstance(attack, Attack) else ("", attack.spell)


def _barred(name: str, pick: Pick, reason: str) -> Item:
    fact = _FULL_STOP.split(reason, maxsplit=1)[0]
    return Item(line(fit(name, NAME_WIDTH), f"✗ {fact}"), pick, greyed=True, indent=NAME_WIDTH + 2)
