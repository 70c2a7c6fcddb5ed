"""A command as the engine understood it. `verify` checks that, and not the words that were typed."""

import re
from typing import Any

from msgspec import to_builtins

from phasekeeper.domain.step import Instruction
from phasekeeper.projections.throws import shown


def understood(instruction: Instruction) -> str:
    parts = [_command(to_builtins(command)) for command in instruction.commands]
    parts += [f"dice for {roll.purpose}: {shown(roll)}" for roll in instruction.dice]
    parts += [f"allowed: {instruction.reason}"] if instruction.reason else []
    return f"({'; '.join(parts)})" if parts else ""


def _command(fields: dict[str, Any]) -> str:
    who = fields.pop("who", "")
    fields.pop("sheet", None)
    return f"{who}: {_value(fields)}" if who else _value(fields)


def _value(value: Any) -> str:
    if isinstance(value, list | tuple):
        return " and ".join(map(_value, value))
    if not isinstance(value, dict):
        return str(value)
    kind = re.sub("(?<=[a-z])(?=[A-Z])", " ", value.get("type", "").rpartition(".")[2]).lower()
    named = (name if each is True else f"{name} {_value(each)}" for name, each in value.items() if name != "type")
    return ", ".join(filter(None, (kind, *named)))
