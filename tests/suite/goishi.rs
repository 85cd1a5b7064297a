//! The census, the rungs and the generator of Goishi Hiroi agree with twins that share no code.

use std::collections::BTreeSet;

use crate::support::listing::{found, turn};
use crate::support::stones::Game;
use crate::support::{Spot, plain_census, rng, spot};
use fastrand::Rng;
use gridcount::goishi::{self, Method, Mirror, Puzzle, Recipe, Rung};
use gridcount::{Board, Cancel, Cell, ErrorKind, Family, Options, Question};

fn ruled(board: Board, reversal: bool) -> Question {
    let question = Question::new(Family::Goishi, board);
    if reversal { question.allow_reversal() } else { question }
}

fn full(size: &str, reversal: bool) -> Question {
    ruled(Board::from_size(size).unwrap(), reversal)
}

fn on(rows: &[String], reversal: bool) -> Question {
    ruled(Board::from_stones(rows.join("\n"), &Default::default()).unwrap(), reversal)
}

fn random_rows(rng: &mut Rng, most_stones: usize) -> Vec<String> {
    let (rows, cols) = (rng.usize(2..=5), rng.usize(3..=5));
    let count = rng.usize(3..=most_stones);
    let stones = rng.choose_multiple(0..rows * cols, count);
    let mark = |cell| if stones.contains(&cell) { 'o' } else { '.' };
    (0..rows).map(|row| (0..cols).map(|col| mark(row * cols + col)).collect()).collect()
}

fn generated(question: &Question, recipe: &Recipe) -> Result<Vec<Puzzle>, gridcount::Error> {
    goishi::generate(question, recipe, &Options::default())?.collect()
}

#[test]
fn a_census_matches_the_plain_table() {
    let lines = [(1, 1), (1, 2), (1, 5), (7, 1), (1, 9)];
    let others = [(2, 2), (2, 3), (3, 3), (2, 7), (3, 5), (4, 4), (6, 3)];
    for (rows, cols) in lines.into_iter().chain(others) {
        for reversal in [false, true] {
            let question = full(&format!("{rows}x{cols}"), reversal);
            let census = goishi::census(&question, &Options::default()).unwrap();
            let tally: Vec<_> =
                census.by_stones.iter().map(|row| [row.clearable, row.puzzles]).collect();
            let expected = plain_census::census(rows, cols, reversal);
            assert_eq!(tally, expected, "{rows}x{cols} {reversal}");
            assert_eq!(census.total().layouts, (1 << (rows * cols)) - 1);
            assert_eq!(census.clean_puzzles, 0);
        }
    }
}

#[test]
fn a_census_has_the_published_figures_on_any_number_of_threads() {
    for threads in [1, 3] {
        let census =
            goishi::census(&full("4x6", false), &Options::default().threads(threads)).unwrap();
        assert_eq!((census.total().clearable, census.total().puzzles), (12_694_507, 220_660));
        assert_eq!(census.full_board.to_u64(), Some(1_439_520));
        assert_eq!(census.fewest_stones(), Some(7));
    }
    let refusal = |size| {
        goishi::census(&full(size, false), &Options::default().memory(1 << 30)).unwrap_err().kind()
    };
    assert_eq!([refusal("5x6"), refusal("9x9")], [ErrorKind::OverBudget, ErrorKind::OverLimit]);
}

#[test]
fn the_puzzles_of_a_shape_are_its_layouts_with_one_answer() {
    let mut rng = rng(1);
    let mut listed = 0;
    for reversal in [false, true].repeat(12) {
        let rows = random_rows(&mut rng, 11);
        let cells = Game::from_rows(&rows, reversal).stones;
        let layouts = (1..1_u32 << cells.len()).map(|held| {
            Vec::from_iter((0..cells.len()).filter(|at| held >> at & 1 == 1).map(|at| cells[at]))
        });
        let is_puzzle = |stones: &Vec<Spot>| {
            Game { stones: stones.clone(), reversal }.answers_after(&[], 1) == 1
        };
        let mut expected: Vec<_> =
            layouts.filter(|stones| stones.len() > 1).filter(is_puzzle).collect();
        expected.sort_by_key(|stones| (stones.len(), stones.clone()));
        let puzzles = goishi::puzzles(&on(&rows, reversal), .., &Options::default()).unwrap();
        let puzzles: Vec<_> =
            puzzles.map(|puzzle| Game::from_rows(&puzzle.rows(), reversal).stones).collect();
        assert_eq!(puzzles, expected, "{rows:?} {reversal}");
        listed += puzzles.len();
    }
    assert!(listed > 20, "{listed}");
    // No puzzle is symmetric, so each class has the whole group.
    let classes = |size| {
        goishi::puzzles(&full(size, false).up_to_symmetry(), .., &Options::default()).unwrap().len()
    };
    assert_eq!([classes("3x4"), classes("4x4")], [12 / 4, 400 / 8]);
}

#[test]
fn no_rung_rejects_a_pick_that_can_finish() {
    let (mut rng, mut rejecters) = (rng(2), BTreeSet::new());
    for _ in 0..700 {
        let reversal = rng.usize(..3) == 0;
        let rows = random_rows(&mut rng, if reversal { 9 } else { 13 });
        let (game, question, mut picks) =
            (Game::from_rows(&rows, reversal), on(&rows, reversal), Vec::new());
        loop {
            let cells: Vec<Cell> = picks.iter().map(|&(row, col)| Cell::new(row, col)).collect();
            let hint = |rung| goishi::hint(&question, &cells, rung, &Options::default()).unwrap();
            let (finishing, mut kept) = (game.kept(&picks, 4), Vec::new());
            for (at, rung) in Rung::ALL.into_iter().enumerate() {
                let moves: Vec<Spot> = hint(Some(rung)).moves().iter().copied().map(spot).collect();
                let keeps_all = finishing.iter().all(|pick| moves.contains(pick));
                assert!(keeps_all, "{rows:?} {picks:?} {rung}");
                assert_eq!(moves, game.kept(&picks, at), "{rows:?} {picks:?} {rung} {reversal}");
                kept.push(moves);
            }
            let (hint, legal) = (hint(None), game.legal(&picks));
            let settling = kept.iter().position(|moves| moves.len() < 2).unwrap_or(4);
            assert_eq!(hint.rung(), Rung::ALL[settling]);
            assert_eq!(hint.moves().len() + hint.rejected().len(), legal.len());
            for pick in hint.rejected() {
                let first = kept.iter().position(|moves| !moves.contains(&spot(pick.cell)));
                assert_eq!(pick.rung, Rung::ALL[first.unwrap()]);
                rejecters.insert(pick.rung);
            }
            let wrong_at =
                (0..=picks.len()).find(|&turn| game.answers_after(&picks[..turn], 1) == 0);
            assert_eq!(hint.wrong_at(), wrong_at, "{rows:?} {picks:?}");
            let strays = finishing.is_empty() || rng.usize(..5) == 0;
            let Some(pick) = rng.choice(if strays { legal } else { finishing }) else {
                break;
            };
            picks.push(pick);
        }
    }
    assert_eq!(rejecters.len(), 4, "{rejecters:?}");
}

#[test]
fn an_illegal_pick_is_refused_with_its_rule() {
    let question = on(&["oooo".into(), "o..o".into()], false);
    for (picks, rule) in [
        ("1,1", "there is no stone"),
        ("0,1 0,1", "taken already"),
        ("0,1 1,0", "neither the row nor the column of 0,1"),
        ("0,0 0,2", "heading right from 0,0, the stone at 0,1 comes first"),
        ("0,1 0,2 0,0", "pick 3, at 0,0, is not legal: the last move headed right"),
        ("0,4", "off the 2x4 board"),
    ] {
        let picks: Vec<Cell> = picks.split(' ').map(|cell| cell.parse().unwrap()).collect();
        let message =
            goishi::hint(&question, &picks, None, &Options::default()).unwrap_err().to_string();
        assert!(message.contains(rule), "{message}");
    }
}

#[test]
fn grades_match_the_definitions() {
    for reversal in [false, true] {
        let recipe = Recipe::new(11, rng(3).u64(..)).count(20);
        for puzzle in generated(&full("5x5", reversal), &recipe).unwrap() {
            let (game, answer) =
                (Game::from_rows(&puzzle.rows(), reversal), found(&puzzle.answer()));
            let grade = goishi::grade(&puzzle.question(), &Options::default()).unwrap();
            for (at, rung) in Rung::ALL.into_iter().enumerate() {
                let is_forced = |&turn: &usize| game.kept(&answer[..turn], at).len() == 1;
                let forced = (1..answer.len()).filter(is_forced).count();
                assert_eq!(grade.forced(rung), forced, "{puzzle}");
                let nodes = grade.nodes(rung).unwrap().to_u64();
                assert_eq!(nodes, Some(game.nodes(&[], at)), "{puzzle}");
                assert_eq!(rung >= grade.rung(), forced == grade.moves(), "{puzzle}");
            }
            assert_eq!(grade.fly_overs(), game.fly_overs(&answer));
            assert_eq!(puzzle.grade(), grade.rung());
        }
    }
    for size in ["1x1", "3x3"] {
        let message =
            goishi::grade(&full(size, false), &Options::default()).unwrap_err().to_string();
        assert!(message.contains("no puzzle"), "{message}");
    }
}

#[test]
fn fixes_are_all_the_changes_of_one_stone_that_leave_one_answer() {
    let (mut rng, mut all) = (rng(4), 0);
    for reversal in [false, true].repeat(25) {
        let rows = random_rows(&mut rng, 9);
        let game = Game::from_rows(&rows, reversal);
        let cells =
            (0..rows.len()).flat_map(|row| (0..rows[0].len()).map(move |col| spot((row, col))));
        let additions: Vec<_> =
            cells.filter(|cell| !game.stones.contains(cell)).map(Some).chain([None]).collect();
        let removals = game.stones.iter().copied().map(Some).chain([None]);
        let makes_a_puzzle = |&(gone, new): &(Option<Spot>, Option<Spot>)| {
            let stones =
                game.stones.iter().copied().filter(|&stone| Some(stone) != gone).chain(new);
            gone != new && Game { stones: stones.collect(), reversal }.answers_after(&[], 1) == 1
        };
        let changes = removals.flat_map(|gone| additions.iter().map(move |&new| (gone, new)));
        let fixes = goishi::fixes(&on(&rows, reversal), &Options::default()).unwrap();
        let found: BTreeSet<_> =
            fixes.found.iter().map(|fix| (fix.remove.map(spot), fix.add.map(spot))).collect();
        assert_eq!(found, changes.filter(makes_a_puzzle).collect(), "{rows:?}");
        assert!(fixes.is_complete, "{rows:?}");
        all += found.len();
    }
    assert!(all > 30, "{all}");
}

#[test]
fn generated_puzzles_are_what_was_asked_for() {
    let seed = rng(5).u64(..);
    let plain = Recipe::new(14, seed).count(5);
    let mut recipes = vec![(plain.clone(), None), (plain.clone().method(Method::Random), None)];
    recipes.extend(Rung::ALL[1..].iter().map(|&grade| (plain.clone().grade(grade), Some(grade))));
    for (recipe, grade) in recipes {
        let question = full("6x7", false).block(Cell::new(0, 0)).block(Cell::new(2, 3));
        let puzzles = generated(&question, &recipe).unwrap();
        let on_threads = |threads| {
            goishi::generate(&question, &recipe, &Options::default().threads(threads)).unwrap()
        };
        assert!(on_threads(1).map(Result::unwrap).eq(on_threads(3).map(Result::unwrap)));
        assert_eq!(BTreeSet::from_iter(puzzles.iter().map(Puzzle::rows)).len(), 5);
        for puzzle in puzzles {
            let game = Game::from_rows(&puzzle.rows(), false);
            assert_eq!((game.stones.len(), game.answers_after(&[], 0)), (14, 1), "{puzzle}");
            assert!(!game.stones.contains(&(0, 0)) && !game.stones.contains(&(2, 3)));
            assert!(grade.is_none_or(|grade| puzzle.grade() == grade));
        }
    }
}

#[test]
fn a_symmetric_puzzle_has_one_answer_from_its_given_stone() {
    let mirrors =
        [(Mirror::TopBottom, 1), (Mirror::LeftRight, 2), (Mirror::Turn, 3), (Mirror::Diagonal, 4)];
    for ((mirror, which), (side, stones)) in
        mirrors.into_iter().flat_map(|it| [(it, (7, 15)), (it, (8, 16))])
    {
        let recipe = Recipe::new(stones, rng(6).u64(..)).symmetric(mirror).count(2);
        for puzzle in generated(&full(&format!("{side}x{side}"), false), &recipe).unwrap() {
            let (game, first) =
                (Game::from_rows(&puzzle.rows(), false), spot(puzzle.given_start().unwrap()));
            let mut images = game.stones.iter().map(|&stone| turn(which, (side, side), stone));
            assert!(images.all(|image| game.stones.contains(&image)));
            assert_eq!(game.stones.len(), stones);
            assert_eq!((game.answers_after(&[], 1), game.answers_after(&[first], 1)), (2, 1));
            let solved = gridcount::solve(&on(&puzzle.rows(), false), &Options::default());
            assert!(solved.unwrap().is_unique());
        }
    }
}

#[test]
fn an_impossible_request_is_refused_with_the_reason() {
    let of = |stones| Recipe::new(stones, 1);
    for (size, recipe, reason) in [
        ("20x20", of(6), "fits a small grid"),
        ("2x9", of(10), "no puzzle at all"),
        ("1x40", of(30), "one line"),
        ("4x4", of(12), "from 7 to 10 stones"),
        ("3x4", of(7).count(13), "only 12 puzzles"),
        ("3x4", of(7).grade(Rung::Dead), "none with 7 stones and the grade dead"),
        ("3x4", of(13), "do not fit"),
        ("8x8", of(1), "two stones or more"),
        ("8x8", of(20).grade(Rung::Line), "none has the grade line"),
        ("8x8", of(21).symmetric(Mirror::Turn), "even number"),
    ] {
        let message = generated(&full(size, false), &recipe).unwrap_err().to_string();
        assert!(message.contains(reason), "{size}: {message}");
    }
    assert_eq!(generated(&full("3x4", false), &of(7).count(12)).unwrap().len(), 12);
    assert_eq!(generated(&full("9x9", true), &of(6)).unwrap().len(), 1);
    let cancel = Cancel::default();
    let stop = cancel.clone();
    let options = Options::default().cancel(cancel).progress(move |_| stop.cancel());
    let mut hopeless = goishi::generate(&full("8x8", false), &of(60), &options).unwrap();
    assert_eq!(hopeless.next().unwrap().unwrap_err().kind(), ErrorKind::Cancelled);
    assert!(hopeless.next().is_none());
}

#[test]
fn every_puzzle_of_the_collection_has_its_one_answer_and_its_grade() {
    for side in [5, 6, 7, 8, 10] {
        let text =
            std::fs::read_to_string(format!("collection/goishi-{side}x{side}.jsonl")).unwrap();
        assert!(BTreeSet::from_iter(text.lines()).len() >= 24);
        for line in text.lines() {
            let entry: serde_json::Value = serde_json::from_str(line).unwrap();
            let rows: Vec<String> = serde_json::from_value(entry["board"].clone()).unwrap();
            let answers = Game::from_rows(&rows, false).answers_after(&[], 2);
            assert_eq!((rows.len(), answers), (side, 1), "{line}");
            let question = on(&[entry["url"].as_str().unwrap().into()], false);
            let solved = gridcount::solve(&question, &Options::default()).unwrap();
            assert_eq!(serde_json::json!(solved.solution().unwrap().cells()), entry["answer"]);
            // So little memory leaves out the nodes, which take long.
            let grade = goishi::grade(&question, &Options::default().memory(1)).unwrap();
            assert_eq!(grade.rung().to_string(), entry["grade"]);
        }
    }
}

#[test]
fn boards_past_64_stones_are_counted_and_dense_ones_refused() {
    // A staircase has two answers, one from each end.
    let stairs: Vec<String> =
        (0..50).map(|row| format!("{}oo{}", ".".repeat(row), ".".repeat(49 - row))).collect();
    let count =
        |question: &Question| gridcount::count(question, &Options::default().memory(1 << 32));
    assert_eq!(count(&on(&stairs, false)).unwrap().total().to_u64(), Some(2));
    assert_eq!(count(&full("8x8", false)).unwrap_err().kind(), ErrorKind::OverBudget);
    assert_eq!(count(&full("30x30", false)).unwrap_err().kind(), ErrorKind::OverLimit);
    let solved = gridcount::solve(&full("12x12", false), &Options::default()).unwrap();
    assert!(solved.other().is_some());
}

#[test]
fn a_guess_is_labelled_and_a_proof_is_refused() {
    let (question, options) = (full("2xN", false), Options::default());
    let guess = gridcount::guess(&question, &options).unwrap();
    let recurrence: Vec<_> = guess.recurrence().iter().map(ToString::to_string).collect();
    assert_eq!(recurrence, ["4", "-1", "-6"]);
    assert_eq!((guess.valid_from(), guess.checked_to()), (4, 16));
    assert!(guess.to_string().starts_with("conjecture"));
    assert!(gridcount::formula(&question, &options).unwrap_err().to_string().contains("--guess"));
    let late = Question::new(Family::Cycles, Board::from_size("2xN").unwrap()).steps(30..=30);
    assert_eq!(gridcount::guess(&late, &options).unwrap().recurrence().len(), 2);
    let unfitted = gridcount::guess(&full("3xN", false), &options.memory(2_000_000)).unwrap_err();
    assert!(unfitted.to_string().starts_with("no recurrence fits"), "{unfitted}");
}
