"""The acting combatant's last attack, ready for new dice."""

from itertools import islice

from phasekeeper.domain.messages import subject
from phasekeeper.domain.timeline import standing
from phasekeeper.language.preview import verb_in
from phasekeeper.language.words import Words, split, written
from phasekeeper.session import Session
from phasekeeper.tui.kit import Kit

LOOK_BACK = 2000


def last_attack(session: Session, kit: Kit) -> str | None:
    history, state = session.history, session.state
    if state.acting is None:
        return None
    group = state[state.acting].sheet.group
    alike = {
        name for name, each in state.combatants.items() if name == state.acting or (group and each.sheet.group == group)
    }
    for step in islice(standing(history, history.fight), LOOK_BACK):
        instruction = step.instruction
        if instruction.commands and subject(instruction.commands[0]) in alike:
            verb = verb_in(history, instruction.text)
            if verb and verb.name in kit.repeats:
                text = _without_dice(instruction.text, kit, keep_actor=not instruction.actor)
                volley = "s" if len(instruction.commands) > 1 or "," in text or "*" in text else ""
                return f"{text} {kit.roll_word}{volley} " if kit.roll_word else text
    return None


def _without_dice(text: str, kit: Kit, *, keep_actor: bool) -> str:
    words = Words(split(text))
    if not keep_actor:
        words.at = [word.keyword for word in words.words].index(":") + 1
    kept = []
    while words and not words.accept("allow"):
        if words.peek().keyword == "wait" or (words.peek().keyword in kit.dice_words and words.at_number(1)):
            words.at += 1
            while words.at_number() or (words.peek().keyword == "," and words.at_number(1)):
                words.at += 1
        else:
            kept.append(words.peek())
            words.at += 1
    return written(kept)
