"""Recurrences, proved and guessed."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal, Unpack

from . import _native, _sources
from ._asking import ask
from ._boards import BoardLike
from ._errors import InputError, brief
from ._keywords import Keywords, Resources, check_names, resources
from ._running import Runner
from ._values import FilePath, Range, span, whole, word

Form = Literal["closed_form", "recurrence", "generating_function"]


class Recurrence:
    def __init__(self, native: _native.Formula) -> None:
        self._native = native
        found = json.loads(native.json())
        self.recurrence: tuple[int, ...] = tuple(native.recurrence())
        """c1, c2, ... of a(n) = c1*a(n-1) + c2*a(n-2) + ..."""
        self.valid_from: int = found["valid_from"]
        self.initial: dict[int, int] = dict(enumerate(native.initial(), found["first_n"]))
        """The terms before `valid_from`, by n."""
        self.generating_function: str = found["generating_function"]
        self.closed_form: str | None = found["closed_form"]
        self.closed_form_from: int | None = found["closed_form_from"]
        self.growth: float = found["growth"]

    def styled(self, style: Literal["oeis", "latex", "sympy"]) -> str:
        """The text to paste there."""
        return self._native.styled(word("style", style))

    def to_sympy(self, form: Form | None = None) -> Any:
        """By default the closed form, or the recurrence if there is none.

        The closed form is an expression in `n`, the recurrence an equation in `a(n)`, and the
        generating function an expression in `x`.
        """
        import sympy

        n, x, a = sympy.Symbol("n"), sympy.Symbol("x"), sympy.Function("a")
        closed, steps = self._native.closed_form_in_python(), list(enumerate(self.recurrence, 1))
        if form == "generating_function":
            below = sympy.Poly.from_dict({0: 1} | {back: -own for back, own in steps}, x)
            product = sympy.Poly.from_dict(self.initial or {0: 0}, x) * below
            above = (own * x**power for (power,), own in product.terms() if power < self.valid_from)
            return sympy.Add(*above) / below.as_expr()
        if form == "recurrence" or form is None and closed is None:
            return sympy.Eq(a(n), sympy.Add(*(own * a(n - back) for back, own in steps)))
        if form not in (None, "closed_form") or closed is None:
            raise InputError(
                f"this formula has no form {brief(form)}; ask for 'recurrence' or "
                "'generating_function'"
            )
        return sympy.sympify(closed, locals={"n": n})

    def __repr__(self) -> str:
        return self._native.text()

    def _repr_latex_(self) -> str:
        return self.styled("latex")


@dataclass(frozen=True)
class Verdict:
    """Whether a claim is so, which is also its truth value. Either answer is proved."""

    holds: bool
    valid_from: int | None = None
    """The least n from which a true claim holds."""
    fails_at: int | None = None
    value: int | None = None
    claimed: int | Fraction | None = None
    """The first n at which a false claim fails, the count there, and what the claim gives."""

    def __bool__(self) -> bool:
        return self.holds


def rational(text: str) -> int | Fraction:
    """Python's own reading of a number has a limit on its digits."""
    above, _, below = text.removeprefix("-").partition("/")
    signed = _native.whole(above) * (-1 if text.startswith("-") else 1)
    return Fraction(signed, _native.whole(below)) if below else signed


class Formula(Recurrence):
    """A recurrence that is proved for every n from `valid_from` on."""

    @property
    def claim(self) -> Verdict | None:
        """The verdict on the claim, if one was given."""
        found = json.loads(self._native.verdict() or "null")
        if found is None:
            return None
        if found["holds"]:
            return Verdict(True, found["from"])
        value, claimed = _native.whole(found["value"]), rational(found["claimed"])
        return Verdict(False, None, found["fails_at"], value, claimed)

    @property
    def proof(self) -> str:
        return self._native.proof() or ""

    @property
    def states(self) -> str:
        """The column states of the proof, and the transitions between them."""
        return self._native.states() or ""

    @property
    def certificate(self) -> str:
        """The proof as a text to keep, which `verify` checks."""
        return self._native.certificate() or ""


class Guess(Recurrence):
    """A conjecture: a recurrence that fits the terms up to `checked_to`, and is not proved."""

    @property
    def checked_to(self) -> int:
        return self._native.checked_to() or 0


def formula(
    family: str,
    board: BoardLike,
    n: Range | None = None,
    *,
    claim: str | None = None,
    **keywords: Unpack[Keywords],
) -> Formula:
    """Finds and proves the recurrence of the counts on a strip such as "4xN".

    `n` sets the first n, as in `(3, None)`. `claim` is a recurrence, a closed form or a generating
    function as the OEIS writes it, and the formula's `claim` then says whether it holds.
    """
    is_text = isinstance(claim, str) and claim.encode(errors="replace").decode() == claim
    if claim is not None and not is_text:
        raise InputError(f"`claim` is {brief(claim)}; give a str such as 'a(n) = 2*a(n-1)'")
    asked = ask(family, board, keywords)
    return Formula(asked.run(asked.native.formula, None if n is None else span("n", n), claim))


def guess(
    family: str, board: BoardLike, n: Range | None = None, **keywords: Unpack[Keywords]
) -> Guess:
    """Only fits a recurrence to the first terms, for questions that have no proof."""
    asked = ask(family, board, keywords)
    return Guess(asked.run(asked.native.guess, None if n is None else span("n", n)))


def guess_terms(terms: FilePath | Iterable[int], first: int | None = None) -> Guess:
    """Fits a recurrence to some terms, to a b-file, or to a text of terms parted by commas.

    `first` is the n of the first term. It is by default that of a b-file, or else 1.
    """
    text = (
        _sources.read(terms) if not isinstance(terms, str) or "," not in terms else terms.encode()
    )
    if text is None:
        given = [*terms] if isinstance(terms, Iterable) else [terms]
        text = ",".join(word("terms", term) for term in given).encode()
    runner, first = Runner(), None if first is None else whole("first", first, 32)
    return Guess(runner.run(_native.guess_terms, text, first, resources({}, runner)))


@dataclass(frozen=True)
class Verified:
    """The counts of `question` obey a recurrence of this order, from `valid_from` on."""

    question: str
    order: int
    valid_from: int
    first_n: int
    claim: str | None
    claim_from: int | None
    """The claim that it carries, if any, and the least n from which that holds."""


def verify(certificate: FilePath | bytes, **keywords: Unpack[Resources]) -> Verified:
    """Checks a certificate's text or file. It raises `RejectedError` if that is false."""
    check_names(keywords, Resources.__annotations__)
    text = _sources.read(certificate, _native.MAX_CERTIFICATE_BYTES)
    if text is None:
        raise InputError(
            f"{brief(certificate)} is no certificate; give formula.certificate, or a path"
        )
    runner = Runner(keywords.get("progress"))
    found = json.loads(runner.run(_native.verify, text, resources(keywords, runner)))
    question, order, claim = found["question"], found["order"], found.get("claim", {})
    valid_from, first_n = found["valid_from"], found["first_n"]
    return Verified(question, order, valid_from, first_n, claim.get("text"), claim.get("from"))
