"""What a line would do, worked out while it is typed. Nothing is recorded, and no die is shown."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from phasekeeper.domain.decision import RuleLifted
from phasekeeper.domain.games import AnyState
from phasekeeper.domain.rulebook import INPUT, Refusal
from phasekeeper.domain.step import Decided, Instruction, Step, decide
from phasekeeper.language.interpreter import understand, verbs_of
from phasekeeper.language.verb import Question, Verb
from phasekeeper.language.words import Unfinished, split
from phasekeeper.store.history import History

# Not the fight's seed: a refusal that depends on a roll must not give the real roll away.
_SEED = "preview"


class Preview(Struct, frozen=True):
    lines: Sequence[str] = ()
    refusal: Refusal | None = None
    verb: Verb | None = None


class Trial(Struct, frozen=True):
    """Every rule that a command would break, and the state if the GM let it through."""

    breaches: Sequence[Refusal]
    state: AnyState | None = None  # None if no permission would help
    rolls: Sequence[str] = ()  # the purposes for which the engine would throw dice


def preview(history: History, text: str) -> Preview:
    verb = verb_in(history, text)
    try:
        return Preview(_odds(history, text), next(iter(_game_rules(trial(history, text))), None), verb)
    except Refusal as refusal:
        try:  # the last word is still being typed, so the odds are those of the words before it
            return Preview(_odds(history, text.rstrip().rpartition(" ")[0]), refusal, verb)
        except Refusal:
            return Preview((), refusal, verb)


def trial(history: History, text: str) -> Trial:
    try:
        instruction = understand(history, text, at_table=True).meaning
    except Refusal as refusal:
        return Trial([refusal])
    fight = history.fight
    return (
        trial_on(fight.state, Step(fight.next_entry, instruction))
        if isinstance(instruction, Instruction)
        else Trial(())
    )


def trial_on(state: AnyState, draft: Step) -> Trial:
    instruction = draft.instruction
    try:
        if not instruction.reason:
            try:
                return _tried([], decide(state, draft, _SEED))
            except Refusal as refusal:
                if not refusal.liftable:
                    raise
        decided = decide(state, replace(draft, instruction=replace(instruction, reason="trial")), _SEED)
    except Refusal as refusal:
        return Trial([refusal])
    lifted = (event for event in decided.step.events if isinstance(event, RuleLifted) and not instruction.reason)
    return _tried([Refusal(event.rule, event.breach) for event in lifted], decided)


def _tried(breaches: Sequence[Refusal], decided: Decided) -> Trial:
    return Trial(breaches, decided.state, [roll.purpose for roll in decided.step.rolled])


def verb_in(history: History, text: str) -> Verb | None:
    try:
        words = [word.keyword for word in split(text, typing=True)]
    except Refusal:
        return None
    verbs = {name: verb for verb in verbs_of(history.fight.state.rules) for name in (verb.short, verb.name) if name}
    candidates = words[:1] + words[words.index(":") + 1 :][:1] if ":" in words else words[:1]
    return next((verbs[word] for word in candidates if word in verbs), None)


def is_unfinished(refusal: Refusal | None) -> bool:
    return isinstance(refusal, Unfinished)


def _odds(history: History, text: str) -> Sequence[str]:
    parsed = understand(history, text, at_table=True)
    if isinstance(parsed.meaning, Question) and parsed.meaning.quick:
        return parsed.meaning.answer().lines
    return parsed.preview().lines if parsed.preview else ()


def _game_rules(result: Trial) -> list[Refusal]:
    return [breach for breach in result.breaches if breach.rule != INPUT]
