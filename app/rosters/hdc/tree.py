"""The XML of a character file, as purchases that know what they stand in."""

import re
from collections.abc import Iterator
from fractions import Fraction
from xml.parsers import expat

from phasekeeper.domain.rulebook import BadInput
from phasekeeper.rosters.limits import DEEPEST, MOST_ELEMENTS
from phasekeeper.text import tidy

FRAMEWORKS = ("MULTIPOWER", "VPP")  # whose slots are not all on at once
CONTAINERS = ("LIST", "ELEMENTAL_CONTROL", *FRAMEWORKS)

_REPEATABLE = ("MODIFIER", "GENERIC_OBJECT", "LIMITEDPOWER", "CONDITIONALPOWER")
_NUMBER = re.compile(r"[+-]?[0-9]{1,6}(?:\.[0-9]{0,20})?")


class Item:
    def __init__(self, tag: str, attributes: dict[str, str], place: str) -> None:
        self.tag = tag
        self.place = place
        self.children: list[Item] = []
        self.owner: Item | None = None  # its compound power, list or framework
        self.section = ""  # of the file, if it is a purchase
        self.prose: list[str] = []
        self._attributes = attributes

    def __getitem__(self, attribute: str) -> str:
        return tidy(self._attributes.get(attribute, "")[:1000])

    def number(self, attribute: str) -> Fraction:
        text = self[attribute].replace(",", ".")
        if text.strip("-") and not _NUMBER.fullmatch(text):
            raise BadInput(f'{self.place}: {attribute} must be a number of at most 6 digits, not "{text[:40]}".')
        return Fraction(text if text.strip("-") else 0)

    def says(self, attribute: str, answer: str) -> bool:
        return self[attribute].casefold() == answer

    @property
    def kind(self) -> str:
        """The oldest files give characteristics and frameworks no XMLID."""
        return self.tag if self.tag in CONTAINERS else self["XMLID"].upper() or self.tag

    @property
    def levels(self) -> int:
        return int(self.number("LEVELS"))

    @property
    def option(self) -> str:
        return (self["OPTIONID"] or self["OPTION"]).upper()

    @property
    def label(self) -> str:
        return self["NAME"] or (self.compound and self.compound["NAME"]) or self["ALIAS"] or self.kind.title()

    @property
    def notes(self) -> str:
        return tidy("".join(part for notes in self.tagged("NOTES") for part in notes.prose)[:2000])

    @property
    def owners(self) -> "list[Item]":
        """The nearest first."""
        return [self.owner, *self.owner.owners] if self.owner else []

    @property
    def carried(self) -> bool:
        return not any(each.says("CARRIED", "no") for each in (self, *self.owners))

    @property
    def compound(self) -> "Item | None":
        return self.owner if self.owner and self.owner.kind == "COMPOUNDPOWER" else None

    @property
    def framework(self) -> "Item | None":
        """The Multipower or pool that it is a slot of."""
        return next((each for each in self.owners if each.tag in FRAMEWORKS), None)

    @property
    def modifiers(self) -> "list[Item]":
        """Its own, and those of its owners of which it has none itself."""
        own = self.tagged("MODIFIER")
        kinds = {modifier.kind for modifier in own} - set(_REPEATABLE)
        inherited = [each for owner in self.owners for each in owner.tagged("MODIFIER") if owner.hands_down(each)]
        return [*own, *(modifier for modifier in inherited if modifier.kind not in kinds)]

    def hands_down(self, modifier: "Item") -> bool:
        """A private modifier is on the framework alone, and a pool's Advantages are on changing its powers."""
        private = self.tag in CONTAINERS and modifier.says("PRIVATE", "yes")
        return not private and (self.tag != "VPP" or modifier.number("BASECOST") < 0)

    def adder(self, *kinds: str) -> "Item | None":
        return next((each for each in self.tagged("ADDER") if each.kind in kinds), None)

    def tagged(self, tag: str) -> "list[Item]":
        return [child for child in self.children if child.tag == tag]

    def child(self, tag: str) -> "Item":
        """Every section is optional, so one that is absent is empty."""
        return next(iter(self.tagged(tag)), Item(tag, {}, self.place))


def parse(text: str, name: str) -> Item:
    if not text.strip():
        raise BadInput(f"{name} is empty. Save the character from Hero Designer again.")
    parser = expat.ParserCreate("utf-8")  # the text is decoded already, whatever its declaration says
    stack, count = [Item("", {}, name)], 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal count
        if (count := count + 1) > MOST_ELEMENTS:
            raise BadInput(f"{name} is too large: a character has at most {MOST_ELEMENTS:,} elements.")
        if len(stack) > DEEPEST:
            raise BadInput(f"{name}, line {parser.CurrentLineNumber}: elements nest at most {DEEPEST} deep.")
        upper = {key.upper(): value for key, value in attributes.items()}
        stack.append(Item(tag.upper(), upper, f"{name}, line {parser.CurrentLineNumber}"))
        stack[-2].children.append(stack[-1])

    def refuse_doctype(*_: object) -> None:
        raise BadInput(f"{name} has a DOCTYPE, which Hero Designer never writes. XML entities are refused.")

    parser.StartElementHandler = start
    parser.EndElementHandler = lambda _: stack.pop()
    parser.CharacterDataHandler = lambda data: stack[-1].prose.append(data) if stack[-1].tag == "NOTES" else None
    parser.StartDoctypeDeclHandler = refuse_doctype
    try:
        parser.Parse(re.sub(r"\A(\s*)<\?xml[^>]*>", r"\1", text).encode("utf-8"), True)
    except expat.ExpatError as error:
        raise BadInput(
            f"{name}, line {error.lineno}: this is not whole XML ({expat.ErrorString(error.code)}). "
            "Save the character from Hero Designer again."
        ) from error
    if (root := stack[0].children[0]).tag != "CHARACTER":
        raise BadInput(f"{name} is no Hero Designer character: it begins with <{root.tag[:40]}>, not <CHARACTER>.")
    return root


def purchases(section: Item) -> Iterator[Item]:
    """All that was bought in a section, with compound powers taken apart."""
    containers: dict[str, Item] = {}
    for item in section.children:
        if item.tag in CONTAINERS:
            # IDs repeat, so a member belongs to the last container before it that has the ID.
            containers[item["ID"]] = item
        else:
            item.owner = containers.get(item["PARENTID"]) if item["PARENTID"] else None
            for part in _parts(item):
                part.section = section.tag
                yield part


def _parts(item: Item) -> Iterator[Item]:
    if item.kind != "COMPOUNDPOWER":
        yield item
        return
    for part in item.children:
        if part.tag not in ("NOTES", "MODIFIER", "ADDER"):
            part.owner = item
            yield from _parts(part)
