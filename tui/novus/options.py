"""The lines of the declaration panel: what can be added to a declaration, at what cost, and why not the rest."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from phasekeeper.domain.novus.actions import Action, Attack, Cast, Guard, Modifier
from phasekeeper.domain.novus.advice import Choice, every_attack, unsaved, weigh
from phasekeeper.domain.novus.building import adding, guards, unaimed
from phasekeeper.domain.novus.declare import faults
from phasekeeper.domain.novus.gear import BodyPart
from phasekeeper.domain.novus.moves import MOVE_WEAPON, usual_move
from phasekeeper.domain.novus.plan import costs
from phasekeeper.domain.novus.state import NovusState
from phasekeeper.projections.novus.moves import NOT_SET_UP, results_in_brief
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
    defensive: int = 0


class Options:
    def __init__(self, state: NovusState, who: str, picked: Sequence[Action]) -> None:
        self._state, self._who, self._picked = state, who, picked
        self._known = set(faults(state, who, picked))

    def attacks(self, target: str, situation: Situation) -> list[Item]:
        """The usual attack first, then the others by their damage, then a line for each Move that cannot be used."""
        state, sheet = self._state, self._state[self._who].sheet
        usable, barred = [], []
        for attack in every_attack(state, self._who, target, situation.range, situation.modifiers, situation.part):
            pick = self._adding(
                replace(attack, defensive=situation.defensive) if isinstance(attack, Attack) else attack
            )
            if fault := self._fault(pick):
                barred.append((attack, pick, fault))
            else:
                usable.append(weigh(state, self._who, pick.actions))
        first = sheet.every_weapon[0]
        usual = (first.name, usual_move(first, situation.range).name) if sheet.weapons or not sheet.spells else None
        usable.sort(key=lambda each: (_pair(each.attack) != usual, each.rank))
        items = [*map(self._weighed, usable)]
        items += map(self._plain, guards(state, self._who, target))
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

    def _weighed(self, choice: Choice) -> Item:
        attack, pick = choice.attack, Pick(choice.actions)
        damage = f"{float(choice.expected):>5.1f} damage" if choice.expected else "   no damage"
        figures = (
            Span(f"{float(choice.odds.chance):>5.0%} {damage}") if choice.set_up else Span(f"  {NOT_SET_UP}", "bad")
        )
        escapes = 1 - unsaved(self._state, self._who, attack)
        notes = _notes(
            choice.defense and f"DEF {choice.defense:+}",
            isinstance(attack, Attack) and attack.split and "split",
            len(choice.actions) > len(self._picked) + 1 and "readied first",
            results_in_brief(choice.odds.effects),
            escapes and f"unless saved ({float(escapes):.0%})",
        )
        name = Span(fit(offer_name(self._state[self._who].sheet, attack), NAME_WIDTH), "bold")
        return Item(line(name, f"{self._ap(pick):>2} AP ", figures, notes), pick, indent=NAME_WIDTH)

    def others(self) -> Iterator[Item]:
        """All that needs no target."""
        return map(self._plain, unaimed(self._state, self._who, self._picked))

    def _plain(self, action: Action) -> Item:
        pick = self._adding(action)
        name = action.move if isinstance(action, Guard) else phrase(action).removeprefix("a ")
        name = name[0].upper() + name[1:]
        if fault := self._fault(pick):
            return _barred(name, pick, fault[1])
        row = line(fit(name, NAME_WIDTH), f"{self._ap(pick):>2} AP")
        if isinstance(action, Guard):
            move = self._state.move(action.move)
            weapon, defense = action.weapon and f"with {action.weapon}", move.defense and f"DEF {move.defense:+}"
            notes = _notes(defense, weapon, results_in_brief(move.effects))
            row = (*row, Span("" if move.is_set_up else f"   {NOT_SET_UP}", "bad"), notes)
        return Item(row, pick, indent=NAME_WIDTH)

    def _adding(self, action: Action) -> Pick:
        return Pick(adding(self._state, self._who, self._picked, action))

    def _fault(self, pick: Pick) -> tuple[str, str] | None:
        return next((each for each in faults(self._state, self._who, pick.actions) if each not in self._known), None)

    def _ap(self, pick: Pick) -> int:
        now, before = (costs(self._state, self._state[self._who], each) for each in (pick.actions, self._picked))
        return sum(each.total for each in now) - sum(each.total for each in before)


def _notes(*notes: object) -> Span:
    return Span("".join(f"  {note}" for note in notes if note), "warn")


def _pair(attack: Attack | Cast) -> tuple[str, str]:
    return (attack.weapon, attack.move) if isinstance(attack, Attack) else ("", attack.spell)


def _barred(name: str, pick: Pick, reason: str) -> Item:
    fact = _FULL_STOP.split(reason, maxsplit=1)[0]
    return Item(line(fit(name, NAME_WIDTH), f"✗ {fact}"), pick, greyed=True, indent=NAME_WIDTH + 2)
