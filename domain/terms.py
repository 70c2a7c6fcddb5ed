"""Every number is a sum of named terms."""

from msgspec import Struct


class Term(Struct, frozen=True, array_like=True, forbid_unknown_fields=True, gc=False):
    label: str
    value: int
    rule: str
    cause: int = 0  # the entry that brought it about; 0 if it comes from the sheet or the command itself

    @property
    def after_value(self) -> str:
        """Its label, kept from running into the value before it: 38 (10d6)."""
        return f"({self.label})" if self.label[:1].isdigit() else self.label


class Sum(Struct, frozen=True, forbid_unknown_fields=True, gc=False):
    label: str
    terms: tuple[Term, ...]

    @property
    def total(self) -> int:
        total = 0
        for term in self.terms:  # here and below, a loop takes half the time of a comprehension, and all play feels it
            total += term.value
        return total

    def plus(self, *terms: Term) -> "Sum":
        """This sum with more terms. Those that add nothing are left out."""
        kept = self.terms
        for term in terms:
            if term.value:
                kept += (term,)
        return self if kept is self.terms else Sum(self.label, kept)

    def at_least(self, floor: int, rule: str) -> "Sum":
        short = floor - self.total
        return self.plus(Term(f"never below {floor}", short, rule)) if short > 0 else self

    def at_most(self, ceiling: int, label: str, rule: str) -> "Sum":
        return self.plus(Term(label, min(0, ceiling - self.total), rule))

    def __str__(self) -> str:
        terms = ", ".join(f"{term.value:+} {term.after_value}" for term in self.terms)
        return f"{self.label} {self.total} = {terms.removeprefix('+') or 'nothing'}"


def sum_of(label: str, first: Term, *rest: Term) -> Sum:
    return Sum(label, (first,)).plus(*rest) if rest else Sum(label, (first,))
