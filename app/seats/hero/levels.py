"""Assigning levels: a row of counts for each use, and the reason beside a use that is not allowed."""

from phasekeeper.domain.hero.levels.legality import Split
from phasekeeper.domain.hero.model.sheet import Purchase
from phasekeeper.domain.hero.model.state import USES, Use
from phasekeeper.language.words import quote
from phasekeeper.projections.games import view_of
from phasekeeper.projections.hero.sentences import use_name
from phasekeeper.seats.hero.dice import HeroPlayer
from phasekeeper.seats.menu import Button, Group, Menu


def levels(player: HeroPlayer) -> Menu:
    """With the choice `abort`, they go with that Abort."""
    fighter = player.state[player.who]
    was: Split = {
        each.name: fighter.levels[each.name].uses if each.name in fighter.levels else {}
        for each in fighter.sheet.levels
    }
    split: Split = {name: _chosen(player, name, uses) for name, uses in was.items()}
    words = _words(player, {name: uses for name, uses in split.items() if uses != was[name]})
    tried = player.trial(words or _words(player, split))
    state = tried.state if words and tried.state else player.state
    totals = dict.fromkeys(
        f"{each.label}\N{NO-BREAK SPACE}{each.total}" for each in view_of(state).card(state, player.who).sums
    )

    rows = [_row(player, purchase, split[purchase.name], use) for purchase in fighter.sheet.levels for use in USES]
    if player["abort"]:
        done = [Button("Abort", go={"menu": "do", "words": words, "label": player["label"]}, main=True)]
        done = done if tried.rolls else [Button(player["label"], send=player.command(words), main=True)]
    else:
        done = [Button("Set these levels", send=player.command(words), main=True)] if words else []
    groups = [*(row for row in rows if not row.folded), Group("", done, "list"), *(row for row in rows if row.folded)]
    fault = next(iter(tried.breaches), None)
    return Menu(player["label"] or "Levels", groups, player.choices, {}, " · ".join(totals), barred=fault)


def _row(player: HeroPlayer, purchase: Purchase, uses: dict[Use, int], use: Use) -> Group:
    name = purchase.name
    anyway = player.trial(_words(player, {name: {}})).breaches
    barred = player.fault(_words(player, {name: {use: 1}}), anyway)

    def button(count: int) -> Button:
        # Levels that are not free are taken from the purchase's other uses.
        after = uses | {use: count}
        for other in (each for each in uses if each != use):
            after[other] -= min(after[other], max(0, sum(after.values()) - purchase.count))
        go = player.having(**{f"{name} {each}": str(after.get(each, 0)) for each in USES})
        return Button(str(count), go=go, chosen=count == uses.get(use, 0))

    title, buttons = f"{name} on {use_name(use, player.state.edition)}", [*map(button, range(purchase.count + 1))]
    return Group(title, buttons, "scale", barred.message if barred else "", folded=bool(barred) and use not in uses)


def _chosen(player: HeroPlayer, name: str, now: dict[Use, int]) -> dict[Use, int]:
    typed = {use: player[f"{name} {use}"][:3] for use in USES}
    counts = {use: int(count) if count.isdecimal() else now.get(use, 0) for use, count in typed.items()}
    return {use: count for use, count in counts.items() if count}


def _words(player: HeroPlayer, split: Split) -> str:
    parts = ", ".join(
        f"{quote(name)} {' '.join(f'{use} {count}' for use, count in uses.items()) or 'none'}"
        for name, uses in split.items()
    )
    return f"{player['abort']} {parts and f'levels {parts}'}".strip()
