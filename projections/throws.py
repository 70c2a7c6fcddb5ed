"""A step's dice, as people are shown them."""

from collections.abc import Iterable

from msgspec import Struct

from phasekeeper.domain.dice import Roll, already_thrown
from phasekeeper.domain.entries import Amended, Entry, Played, step_in
from phasekeeper.domain.step import Step


class ShownDice(Struct, frozen=True):
    purpose: str
    shown: str
    by: str  # "table" or "engine"
    spare: bool = False
    new: bool = False  # first rolled for an amendment

    @property
    def remarks(self) -> str:
        return (", not needed" if self.spare else "") + (", newly rolled" if self.new else "")

    def __str__(self) -> str:
        return f"{self.purpose}: {self.shown} (the {self.by}'s{self.remarks})"


def throws(step: Step, earlier: Iterable[Step] | None = None) -> list[ShownDice]:
    """The engine's are marked as new if none of the step's `earlier` versions had rolled them."""
    dice = [ShownDice(roll.purpose, shown(roll), "table", roll.spare) for roll in step.instruction.dice]
    if not step.rolled:
        return dice
    seen = [roll for each in ([step] if earlier is None else earlier) for roll in each.rolled]
    thrown = None if seen == [*step.rolled] else already_thrown(step.rolled, seen)
    for roll in step.rolled:
        old = thrown[roll.purpose] if thrown else len(roll.faces)
        for faces, new in ((roll.faces[:old], False), (roll.faces[old:], True)):
            if faces:
                dice.append(ShownDice(roll.purpose, " ".join(map(str, faces)), "engine", new=new))
    return dice


def shown(roll: Roll) -> str:
    called = (f"{name} {value}" for name, value in roll.called.items())
    return " ".join(map(str, roll.faces)) or f"called {', '.join(called)}"


def in_brief(dice: Iterable[ShownDice]) -> str:
    return "; ".join(f"{each.purpose}: {each.shown}" for each in dice)


def unused_dice(entry: Entry) -> list[ShownDice]:
    """Those that were typed with an entry, and that nothing in it needed."""
    if isinstance(entry, Played):
        # Dice that are typed once for a whole group are used if any member needs them.
        dice = {each: (each.purpose.rpartition(": ")[2], each.shown) for each in throws(entry.step)}
        needed = {same for each, same in dice.items() if not each.spare}
        return [each for each, same in dice.items() if each.spare and same not in needed]
    if not isinstance(entry, Amended) or not entry.change.instruction:
        return []
    own = [*filter(None, (entry.corrected, step_in(entry, entry.number), step_in(entry, entry.change.about)))]
    own += [each for step in own if step.corrects for each in step.corrects.versions]
    if not own:  # it is as it stood, on the same dice
        return []
    used = [(roll.faces, roll.called) for step in own for roll in step.instruction.dice if not roll.spare]
    typed = entry.change.instruction.dice
    return [
        ShownDice(roll.purpose, shown(roll), "table", True) for roll in typed if (roll.faces, roll.called) not in used
    ]
