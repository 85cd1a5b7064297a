import pickle
from pathlib import Path

import pytest

import gridcount

FAMILIES = ["slitherlink", "masyu", "simple-loop", "numberlink", "zip", "numbrix", "hidato"]


@pytest.mark.parametrize("family", FAMILIES)
def test_hints_solve_a_generated_puzzle(family):
    is_symmetric = family != "simple-loop"
    (puzzle,) = gridcount.generate(family, (6, 6), seed=1, grade="medium", symmetric=is_symmetric)
    assert gridcount.solve(family, puzzle).solution == puzzle.answer
    assert pickle.loads(pickle.dumps(puzzle.answer)) == puzzle.answer
    grading = gridcount.grade(family, str(puzzle))
    assert (grading.grade, grading.puzzle.rows) == ("medium", puzzle.rows)
    assert grading.deductions["medium"] > 0 == grading.deductions["hard"]
    moves = []
    while not (hint := gridcount.hint(family, puzzle, moves)).solved:
        assert hint.moves and hint.wrong_at is None and "<svg" in hint.to_svg()
        moves += hint.moves
    if family in ("numbrix", "hidato"):
        whole = [(cell, number) for number, cell in enumerate(puzzle.answer.cells, 1)]
    else:
        whole = puzzle.answer.edges
    assert gridcount.hint(family, puzzle, whole).solved


def test_links_are_read_and_written():
    url = gridcount.to_url("masyu", [["w", ".", "b"], [".", ".", "."]])
    assert url == "https://puzz.link/p?mashu/3/2/b0"
    assert gridcount.to_url("masyu", gridcount.to_pzprv3("masyu", url)) == url
    assert gridcount.count("slitherlink", [[None, 3], [None, None]]) == 4
    with pytest.raises(gridcount.InputError, match="only slitherlink"):
        gridcount.to_url("zip", "1 . 2\n. . .")


def test_a_review_mends_and_blames():
    board = [[None] * 4, [1, 2, None, 3], [None, 0, None, None], [None] * 4]
    review = gridcount.review("slitherlink", board)
    assert (review.answers, review.shared_complete, len(review.fixes)) == (9, True, 8)
    ((row, col),) = review.fixes[0].cells
    board[row][col] = int(review.fixes[0].text)
    assert gridcount.solve("slitherlink", board).unique
    assert gridcount.review("slitherlink", "3..\n.0.\n..1").conflict == {(0, 0): "3", (1, 1): "0"}


def test_a_proof_that_runs_out_of_time_is_not_claimed():
    board, verdicts = Path("tests/fixtures/numberlink.txt"), []
    for time in (0.01 * 1.5**tries for tries in range(30)):
        try:
            solved = gridcount.solve("numberlink", board, time=time)
        except gridcount.LimitError:
            continue
        verdicts.append((solved.unique, solved.proved is None, solved.solution))
        if solved.unique:
            break
    assert all(own[0] == own[1] and own[2] == solved.solution for own in verdicts)
    assert solved.unique


def test_a_book_is_saved(tmp_path):
    book = gridcount.generate("masyu", "5x5", 3, seed=1)
    book += gridcount.generate("goishi", "5x5", stones=9, seed=1)
    book.save(tmp_path / "book.pdf", title="Week 1", paper="letter", per_page=1)
    assert b"/Count 5" in (tmp_path / "book.pdf").read_bytes()
    book[0].save(tmp_path / "one.pdf")
    assert b"/Count 1" in (tmp_path / "one.pdf").read_bytes()
    with pytest.raises(gridcount.InputError, match="ends in .pdf"):
        book.save(tmp_path / "book.svg", title="Week 1")
    with pytest.raises(gridcount.InputError, match="`per_page`"):
        book.save(tmp_path / "book.pdf", per_page=0)
