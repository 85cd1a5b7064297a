"""Recurrences, proved and guessed."""

import json
from dataclasses import dataclass
from typing import Any, Literal, Unpack

from . import _native, _sources
from ._boards import BoardLike
from ._errors import InputError, brief
from ._keywords import Asked, Keywords, Resources, check_names, resources
from ._running import Runner
from ._values import FilePath, word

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


class Formula(Recurrence):
    """A recurrence that is proved for every n from `valid_from` on."""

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


def formula(family: str, board: BoardLike, **keywords: Unpack[Keywords]) -> Formula:
    """Finds and proves the recurrence of the counts on a strip such as "4xN"."""
    asked = Asked(family, board, keywords)
    return Formula(asked.run(asked.native.formula))


def guess(family: str, board: BoardLike, **keywords: Unpack[Keywords]) -> Guess:
    """Only fits a recurrence to the first terms, for questions that have no proof."""
    asked = Asked(family, board, keywords)
    return Guess(asked.run(asked.native.guess))


@dataclass(frozen=True)
class Verified:
    """The counts of `question` obey a recurrence of this order, from `valid_from` on."""

    question: str
    order: int
    valid_from: int


def verify(certificate: FilePath | bytes, **keywords: Unpack[Resources]) -> Verified:
    """Checks a certificate's text or file. It raises `RejectedError` if the claim is false."""
    check_names(keywords, Resources.__annotations__)
    text = _sources.read(certificate, _native.MAX_CERTIFICATE_BYTES)
    if text is None:
        raise InputError(
            f"{brief(certificate)} is no certificate; give formula.certificate, or a path"
        )
    runner = Runner(keywords.get("progress"))
    return Verified(*runner.run(_native.verify, text, resources(keywords, runner)))
