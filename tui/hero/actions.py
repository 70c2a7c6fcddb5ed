"""What someone can do besides attack, as the menus of the actions panel."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import product

from msgspec import Struct

from phasekeeper.domain.hero.maneuvers.dive import DIVE
from phasekeeper.domain.hero.maneuvers.roll_with import ROLL
from phasekeeper.domain.hero.mechanic import maneuvers_of
from phasekeeper.domain.hero.model.measures import length, round_up_half
from phasekeeper.domain.hero.model.sheet import Attack, HeroSheet, Maneuver, Switchable
from phasekeeper.domain.hero.model.state import Fighter, HeroState
from phasekeeper.domain.hero.powers.frameworks import pooled, slots_of, taken
from phasekeeper.domain.hero.powers.switches import is_on
from phasekeeper.domain.hero.skills import own_skill, skill_names
from phasekeeper.domain.hero.time.actions import full_move
from phasekeeper.language.interpreter import complete
from phasekeeper.language.preview import trial
from phasekeeper.language.words import quote
from phasekeeper.session import Session
from phasekeeper.tui.actors import prefix
from phasekeeper.tui.hero.targets import is_with

# Each is offered only while it can be played, and then comes first.
_PRESSING = (
    ("k", "Breakout Roll", "breakout", "roll"),
    ("f", "Reflect the attack", "reflect", "roll"),
    ("l", "Land the attack", "land", "roll"),
    ("e", "Escape", "escape", "strength"),
    ("q", "Squeeze", "squeeze", "roll"),
    ("t", "Throw", "throw", "roll"),
    ("u", "Stand up", "stand", ""),
)
# These are offered for each thing that they can be played on.
_ON_THINGS = ("release", "dismiss", "sustain", "enter", "exit")


class Action(Struct, frozen=True, kw_only=True):
    label: str
    words: str = ""  # of the command; none for a way to more actions
    key: str = ""
    figures: str = ""
    note: str = ""  # what remains the GM's
    dice: str = ""  # the word before the table's dice, if it has any
    question: str = ""  # asked first. The answer goes in place of {} in the words
    points: bool = False  # it may be used at fewer Active Points
    more: "Callable[[], Iterable[Action]] | None" = None

    def filled(self, answer: str = "0") -> str:
        """Its words, with the answer to its question."""
        return self.words.replace(" {}", "" if answer == "0" else f" {answer}", 1) if self.question else self.words


class Actions:
    def __init__(self, session: Session, state: HeroState, fighter: Fighter) -> None:
        self._history, self._state, self._fighter = session.history, state, fighter
        self.start = prefix(state, fighter.name, together=False)

    def first(self) -> Iterator[Action]:
        sheet = self._fighter.sheet
        yield from self._possible(Action(key=k, label=label, words=x, dice=dice) for k, label, x, dice in _PRESSING)
        if healings := [each for each in sheet.every_attack if each.power == "heal"]:
            yield Action(key="h", label="Heal", figures=_names(healings), more=partial(self._healings, healings))
        if sheet.switchables or any(each.kind == "pool" for each in sheet.frameworks):
            yield Action(key="s", label="Switch on or off", figures=self._slots(), more=self._switches)
        if kept := [*self._kept()]:
            yield Action(key="n", label="Powers in effect", figures=", ".join(x.label for x in kept), more=lambda: kept)
        yield Action(key="m", label="Move", more=self._moves)
        yield Action(key="d", label="Dodge or Block", more=self._defences)
        yield Action(key="r", label="Recover", words="recover", figures=f"REC {self._fighter['rec']}")
        yield Action(key="w", label="Hold", words="hold")
        yield Action(key="c", label="Skill or other roll", more=self._rolls)
        if sheet.find_weakness:
            yield Action(key="i", label="Find Weakness", figures=f"{sheet.find_weakness}-", more=self._weaknesses)
        yield Action(key="o", label="Other", figures="Presence Attack, Set, reload, a fall…", more=self._others)

    def _possible(self, actions: Iterable[Action]) -> Iterator[Action]:
        return (each for each in actions if not trial(self._history, self.start + each.words).breaches)

    def _offers(self, words: str) -> Sequence[str]:
        return complete(self._history, f"{self.start}{words} ").candidates

    def _at_foes(self, words: str, dice: str = "") -> list[Action]:
        """`words` have {} for the target."""
        own = self._fighter.sheet
        others = [each for each in self._state.combatants.values() if each.name != own.name]
        others.sort(key=lambda each: is_with(own, each.sheet))
        return [Action(label=x.name, words=words.replace("{}", quote(x.name)), dice=dice) for x in others]

    def _healings(self, healings: Sequence[Attack]) -> Iterable[Action]:
        if not healings[1:]:
            return self._patients(healings[0])
        return [
            Action(label=x.name, figures=f"{x.damage} {x.affects}", note=x.note, more=partial(self._patients, x))
            for x in healings
        ]

    def _patients(self, healing: Attack) -> Iterator[Action]:
        """His friends come first, and of those the worst hurt."""

        def need(each: Fighter) -> tuple[bool, int, int]:
            return not is_with(self._fighter.sheet, each.sheet), each.body - each["body"], each.stun - each["stun"]

        for each in sorted(self._state.combatants.values(), key=need):
            figures = f"BODY {each.body}/{each['body']}   STUN {each.stun}/{each['stun']}"
            words = f"heal {quote(each.name)} with {quote(healing.name)}"
            yield Action(label=each.name, words=words, figures=figures, note=healing.note, points=True)

    def _slots(self) -> str:
        limited = (each for each in self._fighter.sheet.frameworks if each.kind != "unified")
        used = ((each, sum(taken(self._state, self._fighter.name, each).values())) for each in limited)
        return ", ".join(f"{each.name} {points}/{each.points}" for each, points in used)

    def _switches(self) -> Iterator[Action]:
        sheet = self._fighter.sheet
        # Armour is seldom taken off, so what has a price or is off comes before it.
        for each in sorted(sheet.switchables, key=lambda x: x.on and not (x.end or x.use.framework)):
            yield self._switch(each)
        for pool in (each for each in sheet.frameworks if each.kind == "pool"):
            held = pooled(self._fighter, pool)
            for slot in (each for each in slots_of(sheet, pool.name) if each.name not in held):
                ways = [f"shift {', '.join(map(quote, (*kept, slot.name)))}" for kept in (held, ())]
                words = next((x for x in ways if not trial(self._history, self.start + x).breaches), ways[-1])
                yield Action(label=f"Shift to {slot.name}", words=words, figures=pool.name, note=pool.note)

    def _switch(self, ability: Switchable) -> Action:
        on = is_on(self._state, self._fighter.name, ability.name)
        slot = ability.use.framework and f"slot of {ability.use.framework}"
        return Action(
            label=ability.name,
            words=f"switch {quote(ability.name)} {'off' if on else 'on'}",
            figures=", ".join(filter(None, ("ON " if on else "off", f"{ability.end} END" * bool(ability.end), slot))),
            note=ability.note,
            points=bool(ability.active_points),
        )

    def _kept(self) -> Iterator[Action]:
        offered = ((verb, name) for verb in _ON_THINGS for name in self._offers(verb))
        return self._possible(
            Action(label=f"{v.capitalize()} {_bare(name)}", words=f"{v} {name}") for v, name in offered
        )

    def _moves(self) -> Iterator[Action]:
        question, edition = "How far? With no distance, it costs no END.", self._state.edition
        for way in self._fighter.sheet.movement:
            whole = full_move(self._fighter, way)
            for size, most in (("half", round_up_half(whole, 2)), ("full", whole)) if whole else ():
                yield Action(
                    label=f"{size.title()} Move by {way.name}",
                    words=f"move {size} {{}} by {quote(way.name)}",
                    figures=f"up to {length(most, edition)}",
                    note=way.note,
                    question=f"How far, up to {length(most, edition)}? With no distance, it costs no END.",
                )
        for size in () if self._fighter.sheet.movement else ("half", "full"):
            yield Action(label=f"{size.title()} Move", words=f"move {size} {{}}", question=question)

    def _defences(self) -> Iterator[Action]:
        sheet = self._fighter.sheet
        yield from defences(sheet, [each.name for each in sheet.every_attack if each.str_min is not None])
        yield from self._possible([Action(label=ROLL.name, words=f"dodge as {quote(ROLL.name)}")])

    def _rolls(self) -> Iterator[Action]:
        sheet = self._fighter.sheet
        for name, dice in (("Luck", sheet.luck), ("Unluck", sheet.unluck)):
            if dice:
                yield Action(label=name, words=name.lower(), figures=f"{dice}d6", dice="dice")
        first = ("PER", "DEX", "EGO", "Breakfall", "Teamwork", "Acrobatics", "Danger Sense")
        for name in sorted(skill_names(sheet), key=lambda each: (*first, each).index(each)):
            if (roll := own_skill(self._fighter, name)) and name != "Perception":
                yield Action(label=name, words=f"skill {quote(name)}", figures=f"{roll.total}-", dice="roll")

    def _weaknesses(self) -> Iterator[Action]:
        yield Action(label="In normal defences", more=partial(self._at_foes, "weakness {}", "roll"))
        yield Action(label="In resistant defences", more=partial(self._at_foes, "weakness {} resistant", "roll"))

    def _others(self) -> Iterator[Action]:
        who, sheet = quote(self._fighter.name), self._fighter.sheet
        yield Action(label="Presence Attack", more=partial(self._at_foes, "presence {}", "total"))
        yield Action(label="Set", more=partial(self._at_foes, "aim {}"))
        for label, words in (("Find by a PER Roll", "perceive {}"), ("Stop Bleeding", "bandage {}")):
            if found := [*self._possible(self._at_foes(words, "roll"))]:
                yield Action(label=label, more=partial(list, found))
        yield from self._possible(
            Action(label=f"Reload {_bare(x)}", words=f"reload {x}") for x in self._offers("reload")
        )
        yield from self._possible([Action(label="Defense Maneuver", words="guard")])
        yield Action(label="Fall", words=f"fall {who} {{}}", question="How far does he fall?")
        for each in sheet.susceptibilities:
            yield Action(label=f"Exposed to {each.name}", words=f"expose {who} to {quote(each.name)}")


def defences(sheet: HeroSheet, weapons: Sequence[str]) -> Iterator[Action]:
    """Each that he knows, and each Block with each weapon. Their words can follow `abort` too."""
    known = [each for each in maneuvers_of(sheet).values() if sheet.knows(each)]
    guards = sorted((x for x in known if x.does in ("dodge", "block")), key=lambda x: (x.martial, x.does != "dodge"))
    for guard in guards:
        way = f" as {quote(guard.name)}" * guard.martial
        yield Action(label=guard.name, words=guard.does + way, figures=_modifiers(guard), note=guard.note)
    for guard, weapon in product((each for each in guards if each.does == "block"), weapons):
        words = f"block with {quote(weapon)}" + f" as {quote(guard.name)}" * guard.martial
        yield Action(label=f"{guard.name} with {weapon}", words=words, figures=_modifiers(guard), note=guard.note)
    yield Action(label=DIVE.name, words="dive {}", question="How far does he dive?", dice="roll")


def _modifiers(guard: Maneuver) -> str:
    return "  ".join(f"{by:+} {on}" for on, by in (("OCV", guard.ocv), ("DCV", guard.dcv)) if by)


def _names(abilities: Iterable[Attack]) -> str:
    return ", ".join(each.name for each in abilities)


def _bare(name: str) -> str:
    return name.strip('"')
