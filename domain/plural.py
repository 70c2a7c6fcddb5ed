"""A number with its noun, for refusals and sentences alike."""


def counted(number: float, noun: str, plural: str = "") -> str:
    return f"{number:{'d' if isinstance(number, int) else 'g'}} {noun if number == 1 else plural or noun + 's'}"
