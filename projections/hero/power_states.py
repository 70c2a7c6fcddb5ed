"""What powers have left on a fighter, and his weaknesses: for the order of play, his card and its warnings."""

from collections.abc import Iterator

from phasekeeper.domain.hero.model.measures import duration
from phasekeeper.domain.hero.model.state import Fighter, HeroState, Ongoing
from phasekeeper.domain.hero.powers.bleeding import Wound, bleeding_dice
from phasekeeper.domain.hero.powers.breakout import Feeding, breakout_roll, is_due, next_roll
from phasekeeper.domain.hero.powers.deflection import Caught
from phasekeeper.domain.hero.powers.healing import HEAL_AGAIN
from phasekeeper.domain.hero.powers.mental import MentalHold
from phasekeeper.domain.hero.powers.succor import Succoring
from phasekeeper.domain.hero.powers.suppress import Suppression
from phasekeeper.domain.hero.powers.susceptibility import Exposure
from phasekeeper.domain.hero.powers.transform import TRANSFORM
from phasekeeper.domain.hero.powers.zones import Inside, Zone
from phasekeeper.projections.hero.blows import value_name
from phasekeeper.projections.hero.powers import level_name, owned_by
from phasekeeper.projections.sentences import listed
from phasekeeper.projections.view import Json

_MULTIPLIED = {"stun": "STUN", "body": "BODY", "both": "STUN and BODY", "effect": "effect"}


def tags(state: HeroState, fighter: Fighter) -> Iterator[str]:
    for each in Ongoing.every(state, on=fighter.name):
        match each:
            case Inside() if not each.gives[1]:
                yield _place(each)
            case Exposure():
                yield f"exposed to {each.to.name}"
            case MentalHold() if not each.gives[1]:
                yield "mind read"


def lines(state: HeroState, fighter: Fighter) -> Iterator[str]:
    for each in state.ongoing:
        match each:
            case MentalHold(on=fighter.name):
                roll = f"`breakout` on {breakout_roll(state, each).total}-, {next_roll(state, each)}"
                yield f"{owned_by(each.by, each.attack)} at {level_name(each.level)}: {roll}"
            case MentalHold(by=fighter.name):
                yield f"{each.attack} holds {each.on} at {level_name(each.level)}"
            case Feeding(by=fighter.name):
                yield f"Sustaining {each.attack} on {each.on}"
            case Suppression(by=fighter.name) | Succoring(by=fighter.name):
                yield f"Keeping {each.label} up: `dismiss`"
            case Zone(by=fighter.name):
                within = listed(one.on for one in Inside.every(state) if one.label == each.label)
                body = f", {each.body} BODY left" if each.body else ""
                yield f"{each.label} is in place{body}, around {within or 'nobody'}: `dismiss`"
            case Inside(on=fighter.name):
                yield f"Is {_place(each)}: `exit`"
            case Wound(on=fighter.name, open=True):
                yield f"Bleeds {bleeding_dice(state, each).total}d6 in each Segment 1: `bandage`"
    for count in fighter.counts:
        if count.rule == HEAL_AGAIN and count.until >= state.tick:
            yield f"Healing counts only past {count.value} {value_name(count.name)}"
        elif count.rule == TRANSFORM:
            yield f"Transform ({count.name}): {count.value} of {2 * fighter['body']}"


def weaknesses(fighter: Fighter) -> Iterator[str]:
    for each in fighter.sheet.vulnerabilities:
        yield f"Vulnerable to {each.name}: ×{2 if each.double else '1½'} {_MULTIPLIED[each.on]}"
    for one in fighter.sheet.susceptibilities:
        often = {"instant": "", "phase": " each Phase"}[one.every] if isinstance(one.every, str) else None
        often = f" every {duration(int(one.every)).removeprefix('1 ')}" if often is None else often
        yield f"Susceptible to {one.name}: {one.dice}d6{often} · `expose`"


def warnings(state: HeroState) -> Iterator[str]:
    for each in state.ongoing:
        if isinstance(each, MentalHold) and is_due(state, each):
            need = breakout_roll(state, each).total
            yield f"{each.on}'s Breakout Roll against {each.attack} is due, on {need}-: `breakout roll N`."
        elif isinstance(each, Caught):
            yield f"{each.on} may `reflect` {each.declared.attack}, until anyone else acts."


def summary(state: HeroState, who: str) -> Json:
    holds = MentalHold.every(state, on=who)
    return {
        "mental_holds": [
            {"by": x.by, "power": x.attack, "level": x.level, "breakout": breakout_roll(state, x).total}
            | {"due": is_due(state, x)}
            for x in holds
        ],
        "inside": [each.label for each in Inside.every(state, on=who)],
    }


def _place(within: Inside) -> str:
    return f"{'behind' if within.form.power == 'wall' else 'inside'} {within.label}"
