"""Exact counts of arrays, tilings, paths, cuts, trees and more, on a grid or a graph.

Each function takes a family and a board, and then the constraints as keywords: see `Keywords`.

>>> import gridcount
>>> gridcount.count("tours", (4, 10), start="top-left", end="bottom-left")
2329
"""

from . import _native, _seeing
from ._boards import Board, boards
from ._catalogue import Entry, check_oeis, oeis
from ._counting import Estimate, array, count, estimate, table
from ._errors import BudgetError, ClusterError, Error, InputError, LimitError, RejectedError
from ._formulas import Formula, Guess, Verdict, Verified, formula, guess, guess_terms, verify
from ._keywords import Keywords
from ._pencil import Deduction, Review, review, to_pzprv3, to_url
from ._puzzles import (
    Book,
    Census,
    Fixes,
    Grade,
    Grading,
    Hint,
    Puzzle,
    census,
    fixes,
    generate,
    grade,
    hint,
    puzzles,
)
from ._seeing import Best, Solved, best, rank, sample, solutions, solve
from ._sets import Solutions, load
from ._solution import Sheet, Solution, Weighed
from ._weighing import Heatmap, Probability, heatmap, probability

__version__ = _native.VERSION

# It is not in `__all__`, where it would hide Python's own.
list = _seeing.list_solutions

__all__ = [
    "Best",
    "Board",
    "Book",
    "BudgetError",
    "Census",
    "ClusterError",
    "Deduction",
    "Entry",
    "Error",
    "Estimate",
    "Fixes",
    "Formula",
    "Grade",
    "Grading",
    "Guess",
    "Heatmap",
    "Hint",
    "InputError",
    "Keywords",
    "LimitError",
    "Probability",
    "Puzzle",
    "RejectedError",
    "Review",
    "Sheet",
    "Solution",
    "Solutions",
    "Solved",
    "Verdict",
    "Verified",
    "Weighed",
    "array",
    "best",
    "boards",
    "census",
    "check_oeis",
    "count",
    "estimate",
    "fixes",
    "formula",
    "generate",
    "grade",
    "guess",
    "guess_terms",
    "heatmap",
    "hint",
    "load",
    "oeis",
    "probability",
    "puzzles",
    "rank",
    "review",
    "sample",
    "solutions",
    "solve",
    "table",
    "to_pzprv3",
    "to_url",
    "verify",
]
