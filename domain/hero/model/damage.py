"""Damage dice and their notation: 8d6, 2½d6, 1d6+1K."""

import re

from msgspec import Struct

from phasekeeper.domain.rulebook import BadInput

MOST_DICE = 200

_NOTATION = (
    r"(?:(?P<dice>\d{1,9}?)?(?P<half> ?½| ?1/2|[.,]5)? ?d6)? ?(?P<pips>[+-]? ?\d{1,3})?(?: ?pips?)?"
    r" ?(?P<kind>k|n|[hr]ka|killing|normal)?"
)


class Damage(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    dice: int = 0
    half: bool = False
    pips: int = 0
    killing: bool = False

    @classmethod
    def parse(cls, text: str) -> "Damage":
        tidy = " ".join(text.casefold().replace("–", "-").replace("−", "-").replace("⁄", "/").split())
        found = re.fullmatch(_NOTATION, tidy)
        pips = (found["pips"] or "").replace(" ", "") if found else ""
        has_dice = bool(found and (found["dice"] or found["half"]))
        killing = bool(found and found["kind"] not in (None, "n", "normal"))
        # Without dice, only a Killing pip makes sense; "12" alone is more likely a slip for 12d6.
        if not found or not (pips[:1] in ("", "+", "-") if has_dice else killing and pips in ("1", "+1")):
            raise BadInput(f'"{text}" is not damage. Write it like 8d6, 2½d6 or 1d6+1K.')
        if int(found["dice"] or 0) > MOST_DICE:
            raise BadInput(f"An attack has at most {MOST_DICE} dice, not {found['dice']}.")
        return cls(int(found["dice"] or 0), bool(found["half"]), int(pips or 0), killing)

    @classmethod
    def killing_of(cls, classes: int) -> "Damage":
        dice, rest = divmod(max(classes, 0), 3)
        return cls(dice, half=rest == 2, pips=int(rest == 1), killing=True)

    @property
    def thrown(self) -> int:
        """How many dice leave the hand."""
        return self.dice + self.half

    @property
    def classes(self) -> int:
        if self.killing:
            return max(0, 3 * self.dice + 2 * self.half + (self.pips > 0) - (self.pips < 0))
        return self.dice

    def total(self, faces: tuple[int, ...]) -> int:
        half = (faces[-1] + 1) // 2 if self.half else 0
        return max(0, sum(faces[: self.dice]) + half + self.pips)

    def normal_body(self, faces: tuple[int, ...]) -> int:
        whole = faces[: self.dice]
        return len(whole) - whole.count(1) + whole.count(6) + (self.half and faces[-1] >= 4)

    def __str__(self) -> str:
        kind = "K" if self.killing else ""
        if not self.thrown:
            return f"{self.pips} pip {kind}".strip() if self.pips else "0d6"
        return f"{self.dice or ''}{'½' if self.half else ''}d6{f'{self.pips:+}' if self.pips else ''}{kind}"
