//! The loop puzzles, Numberlink's solver, and what setters and players get of every pencil puzzle.

use std::collections::BTreeSet;

use gridcount::Family::{self, *};
use gridcount::puzzles::{self, Book, Fix, Grade, Mirror, Move, Paper, Puzzle, Recipe};
use gridcount::{
    Board, Cancel, Cell, Engine, Error, ErrorKind, Options, Question, Reading, Solution,
};

use crate::support::pencil_twin::{Answer, Map, Spot, holds, line};
use crate::support::{damaged, forcing, on, rng, total};

const ALL: [Family; 7] = [Slitherlink, Masyu, SimpleLoop, Numberlink, Zip, Numbrix, Hidato];
const LINKED: [Family; 4] = [Slitherlink, Masyu, SimpleLoop, Numberlink];

fn read(family: Family, text: &str) -> Result<Question, Error> {
    Ok(Question::new(family, Board::read_with(text, family, &Reading::default())?.remove(0)))
}

fn made(family: Family, size: &str, recipe: Recipe) -> Puzzle {
    puzzles::generate_with(&on(family, size), &recipe, &Options::default())
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
}

/// A generated puzzle with some clues taken away or changed, so that it may have any number of answers.
fn random_map(rng: &mut fastrand::Rng, family: Family) -> Map {
    let sides = match family {
        Slitherlink | Hidato => [rng.usize(2..=3), rng.usize(3..=4)],
        _ => [rng.usize(3..=4), rng.usize(4..=5)],
    };
    let mut map = Map::of_rows(
        family,
        &made(family, &format!("{}x{}", sides[0], sides[1]), Recipe::new(rng.u64(..))).rows(),
    );
    for _ in 0..rng.usize(..3) {
        let [a, b] = [(); 2].map(|()| rng.choice(map.spots()).unwrap());
        let (first, second) = (map.at(a).to_owned(), map.at(b).to_owned());
        let clue = rng
            .choice(map.spots().into_iter().filter(|&own| map.at(own) != ".").collect::<Vec<_>>())
            .unwrap_or(a);
        map = match (family, rng.bool()) {
            (Slitherlink, true) => map.with(a, &rng.u8(..5).to_string()),
            (Masyu, true) => map.with(a, rng.choice(["w", "b", "#"]).unwrap()),
            (SimpleLoop, true) => map.with(a, "#"),
            (Slitherlink | Masyu | SimpleLoop | Numbrix | Hidato, false) => map.with(clue, "."),
            (Numberlink, false)
                if map.spots().iter().filter(|&&own| map.at(own) != ".").count() > 2 =>
            {
                let twins = map.spots().into_iter().filter(|&own| map.at(own) == map.at(clue));
                twins.fold(map.clone(), |map, own| map.with(own, "."))
            }
            _ => map.with(a, &second).with(b, &first),
        };
    }
    Map { fills: family == Numberlink && rng.u8(..4) == 0, ..map }
}

fn random_maps(test: u64, each: usize) -> impl Iterator<Item = (Map, Vec<Answer>)> {
    let mut rng = rng(test);
    (0..each)
        .flat_map(|_| ALL)
        .map(move |family| random_map(&mut rng, family))
        .map(|map| (map.clone(), map.answers()))
}

#[test]
fn counts_lists_and_verdicts_match_the_brute_force() {
    let (options, mut verdicts) = (Options::default(), BTreeSet::new());
    for (map, answers) in random_maps(1, 60).filter(|own| LINKED.contains(&own.0.family)) {
        let (question, expected) = (map.question(), BTreeSet::from_iter(answers));
        assert_eq!(total(&question), expected.len().to_string(), "{map:?}");
        let swept = gridcount::count(&question, &forcing(Engine::Frontier)).unwrap();
        assert_eq!(swept.total().to_u64(), Some(expected.len() as u64), "{map:?}");
        let listed =
            Vec::from_iter(gridcount::list(&question, 0, &options).unwrap().map(Result::unwrap));
        assert_eq!(
            BTreeSet::from_iter(listed.iter().map(|own| map.of_solution(own))),
            expected,
            "{map:?}"
        );
        let solved = gridcount::solve(&question, &options).unwrap();
        let found = Vec::from_iter(solved.solution().into_iter().chain(solved.other()));
        assert_eq!(
            BTreeSet::from_iter(found.iter().map(|own| own.to_json())).len(),
            expected.len().min(2),
            "{map:?}"
        );
        for solution in found {
            assert!(listed.contains(solution), "{map:?}");
            assert_eq!(
                Solution::read(&question, solution.to_json()).unwrap(),
                std::slice::from_ref(solution)
            );
        }
        verdicts.insert((map.family.to_string(), expected.len().min(2)));
    }
    assert_eq!(verdicts.len(), 12, "{verdicts:?}");
}

#[test]
fn the_solvers_find_what_a_sweep_counts_on_larger_boards() {
    let (mut rng, options) = (rng(2), Options::default());
    for round in 0..240 {
        let family = LINKED[round % 4];
        let mut map = Map::of_rows(family, &made(family, "6x6", Recipe::new(rng.u64(..))).rows());
        let [a, b] = [(); 2].map(|()| rng.choice(map.spots()).unwrap());
        let clue = rng
            .choice(Vec::from_iter(map.spots().into_iter().filter(|&own| map.at(own) != ".")))
            .unwrap();
        map = if rng.bool() || family == Numberlink {
            map.with(a, map.at(b)).with(b, map.at(a))
        } else {
            map.with(clue, ".")
        };
        let cell = |(row, col): (usize, usize)| Cell::new(row as i64, col as i64);
        let question = match rng.u8(..6) {
            0 if a.1 < 5 && map.at(a) != "#" && map.at((a.0, a.1 + 1)) != "#" => {
                map.question().wall(cell(a), cell((a.0, a.1 + 1)))
            }
            1 if a.0 < 5 && map.at(a) != "#" && map.at((a.0 + 1, a.1)) != "#" => {
                map.question().use_edge(cell(a), cell((a.0 + 1, a.1)))
            }
            2 if family == Numberlink => map.question().fill(),
            _ => map.question(),
        };
        let swept = gridcount::count(&question, &forcing(Engine::Frontier))
            .unwrap()
            .total()
            .to_u64()
            .unwrap();
        let found = puzzles::review(&question, &options).unwrap().answers;
        assert_eq!(found, Some(swept as usize).filter(|&own| own <= 100), "{question:?}");
    }
}

#[test]
fn classes_tables_and_formulas_are_those_of_the_board_as_it_is_written() {
    let mirrored = |answer: &Answer| {
        let image = |own: &String| match own.parse().unwrap() {
            Move::Line(a, b) => line((a.0, 3 - a.1), (b.0, 3 - b.1)),
            _ => unreachable!(),
        };
        Answer::from_iter(answer.iter().map(image))
    };
    let map = Map::of_rows(Slitherlink, &["2 . 2".into(), ". . .".into(), ". 3 .".into()]);
    let classes = BTreeSet::from_iter(map.answers().into_iter().map(|own| mirrored(&own).min(own)));
    assert_eq!(total(&map.question().up_to_symmetry()), classes.len().to_string());
    let formula = gridcount::formula(&on(Slitherlink, "2xN"), &Options::default()).unwrap();
    let blank = Map::of_rows(Slitherlink, &[". .".into(), ". .".into()]);
    assert_eq!(
        (formula.first_n(), formula.initial()[2].to_string()),
        (0, blank.answers().len().to_string())
    );
    assert!(formula.certificate().contains("\"2xN\""));
    gridcount::verify(formula.certificate(), &Options::default()).unwrap();
}

#[test]
fn no_hint_removes_a_true_answer() {
    let (mut rng, options, mut grades) = (rng(3), Options::default(), BTreeSet::new());
    for (map, mut left) in random_maps(4, 30) {
        let (question, mut moves) = (map.question(), Vec::new());
        if left.is_empty() {
            assert_eq!(
                puzzles::hint(&question, &[], &options).unwrap_err().kind(),
                ErrorKind::NoSolution
            );
            continue;
        }
        loop {
            let hint = puzzles::hint(&question, &moves, &options).unwrap();
            assert!(hint.wrong_at().is_none() && !hint.reason().is_empty(), "{map:?} {moves:?}");
            assert!(
                hint.moves().iter().all(|&own| left.iter().all(|answer| holds(answer, own))),
                "{map:?} {moves:?}\n{hint}"
            );
            assert!(hint.moves().iter().all(|own| !moves.contains(own)));
            grades.extend(hint.grade());
            moves.extend(hint.moves());
            if hint.is_solved() {
                assert_eq!(left.len(), 1, "{map:?} {moves:?}");
                break;
            } else if hint.moves().is_empty() || rng.u8(..8) == 0 {
                assert!(left.len() > 1 || !hint.moves().is_empty(), "{map:?} {moves:?}");
                let guess = rng
                    .choice(Vec::from_iter(rng.clone().choice(&left).unwrap()))
                    .unwrap()
                    .parse()
                    .unwrap();
                left.retain(|answer| holds(answer, guess));
                moves.push(guess);
            }
        }
    }
    assert!(grades.len() >= 3, "{grades:?}");
}

#[test]
fn hints_of_every_grade_lead_to_the_answer_of_a_larger_puzzle() {
    let (mut rng, options, mut grades) = (rng(5), Options::default(), BTreeSet::new());
    for family in ALL.repeat(2) {
        let puzzle =
            made(family, if family == Hidato { "5x5" } else { "7x7" }, Recipe::new(rng.u64(..)));
        let (question, mut moves) = (puzzle.question(), Vec::new());
        let answer = Map::of_rows(family, &puzzle.rows()).of_solution(&puzzle.answer());
        while let Some(hint) =
            Some(puzzles::hint(&question, &moves, &options).unwrap()).filter(|own| !own.is_solved())
        {
            assert!(
                !hint.moves().is_empty() && hint.moves().iter().all(|&own| holds(&answer, own)),
                "{puzzle}\n{hint}"
            );
            grades.extend(hint.grade());
            moves.extend(hint.moves());
        }
    }
    assert!(grades.contains(&Grade::Hard), "{grades:?}");
}

#[test]
fn a_hint_names_the_first_move_that_no_answer_has() {
    let mut rng = rng(6);
    for (map, answers) in random_maps(7, 40).filter(|own| !own.1.is_empty()) {
        let (points, mut moves) = (map.points(), Vec::new());
        while moves.len() < 4 {
            let [a, b] = [(); 2].map(|()| rng.choice(&points).copied().unwrap());
            moves.extend(match () {
                _ if map.has_numbers() => Some(Move::Number(a, rng.usize(1..=points.len()))),
                _ => (a < b && map.are_beside(a, b))
                    .then(|| if rng.bool() { Move::Line(a, b) } else { Move::Cross(a, b) }),
            });
        }
        let is_lost = |&end: &usize| {
            !answers.iter().any(|answer| moves[..end].iter().all(|&own| holds(answer, own)))
        };
        let hint = puzzles::hint(&map.question(), &moves, &Options::default()).unwrap();
        assert_eq!(hint.wrong_at(), (1..=4).find(is_lost), "{map:?} {moves:?}");
    }
}

#[test]
fn a_review_has_all_that_is_shared_and_every_clue_that_mends() {
    for (map, answers) in random_maps(8, 30).filter(|own| own.1.len() > 1) {
        let review = puzzles::review(&map.question(), &Options::default()).unwrap();
        assert!(review.is_shared_complete && review.are_fixes_complete, "{map:?}");
        assert!(
            review.shared.iter().all(|&own| answers.iter().all(|answer| holds(answer, own))),
            "{map:?}"
        );
        for own in
            answers[0].iter().filter(|own| answers.iter().all(|answer| answer.contains(*own)))
        {
            let own = own.parse().unwrap();
            assert!(
                review.shared.contains(&own)
                    || matches!(own, Move::Number(spot, _) if map.at(spot) != "."),
                "{map:?}"
            );
        }
        let left = |own| answers.iter().filter(|answer| holds(answer, own)).count();
        for fix in &review.fixes {
            let left = match *fix {
                Fix::Clue(spot, ref clue) => map.with(spot, clue).answers().len(),
                Fix::Pair(a, b) => map.with(a, "99").with(b, "99").answers().len(),
                Fix::Wall(a, b) => left(Move::Cross(a, b)),
                Fix::Line(a, b) => left(Move::Line(a, b)),
                _ => unreachable!(),
            };
            assert_eq!(left, 1, "{map:?} {fix}");
        }
        let clues: &[&str] = match map.family {
            Slitherlink => &["0", "1", "2", "3", "4"],
            Masyu => &["w", "b"],
            _ => continue,
        };
        let tries = map
            .spots()
            .into_iter()
            .filter(|&own| map.at(own) == ".")
            .flat_map(|spot| clues.iter().map(move |clue| (spot, clue)));
        assert_eq!(
            tries.filter(|(spot, clue)| map.with(*spot, clue).answers().len() == 1).count(),
            review.fixes.len(),
            "{map:?}"
        );
    }
}

#[test]
fn a_conflict_has_no_answer_and_no_clue_to_spare() {
    let mut conflicts = 0;
    for (map, _) in random_maps(9, 60).filter(|own| {
        own.1.is_empty() && !own.0.fills && ![SimpleLoop, Zip].contains(&own.0.family)
    }) {
        let review = puzzles::review(&map.question(), &Options::default()).unwrap();
        let only = |kept: &dyn Fn(&(Spot, String)) -> bool| {
            let is_gone = |&spot: &_| {
                map.at(spot) != "#" && !review.conflict.iter().any(|own| own.0 == spot && kept(own))
            };
            map.spots()
                .into_iter()
                .filter(is_gone)
                .fold(map.clone(), |map, spot| map.with(spot, "."))
                .answers()
                .len()
        };
        assert!(review.is_conflict_least && only(&|_| true) == 0, "{map:?}");
        for (spot, clue) in &review.conflict {
            assert!(
                only(&|own| own.0 != *spot && (map.family != Numberlink || own.1 != *clue)) > 0,
                "{map:?}"
            );
        }
        conflicts += usize::from(review.conflict.len() > 1);
    }
    assert!(conflicts > 20, "{conflicts}");
    let blocks =
        puzzles::review(&read(SimpleLoop, ".#..\n....\n...#\n....").unwrap(), &Options::default())
            .unwrap();
    assert_eq!(blocks.conflict.len(), 1);
    let zip =
        puzzles::review(&read(Zip, "1 3 .\n4 2 .\n. . 5").unwrap(), &Options::default()).unwrap();
    assert_eq!(Vec::from_iter(zip.conflict.iter().map(|own| &own.1)), ["1", "2", "3", "4", "5"]);
}

#[test]
fn generated_puzzles_have_one_answer_and_no_spare_clue() {
    let mut rng = rng(10);
    for family in LINKED.repeat(10) {
        let puzzle = made(
            family,
            if family == Slitherlink { "3x4" } else { "4x5" },
            Recipe::new(rng.u64(..)),
        );
        let map = Map::of_rows(family, &puzzle.rows());
        assert_eq!(map.answers(), [map.of_solution(&puzzle.answer())], "{puzzle}");
        for spot in map.spots().into_iter().filter(|&own| map.at(own) != ".") {
            let gone = map
                .spots()
                .into_iter()
                .filter(|&own| own == spot || family == Numberlink && map.at(own) == map.at(spot));
            let fewer = gone.fold(map.clone(), |map, own| map.with(own, "."));
            assert!(fewer.answers().len() != 1 || fewer.answers()[0].is_empty(), "{puzzle}");
        }
    }
}

#[test]
fn generated_puzzles_have_their_grade_and_their_symmetry() {
    let (mut rng, options) = (rng(11), Options::default());
    for family in ALL {
        // A small Numberlink is hardly ever hard.
        for grade in [Grade::Easy, Grade::Medium, Grade::Hard]
            .into_iter()
            .take(3 - usize::from(family == Numberlink))
        {
            let puzzle = made(
                family,
                if family == SimpleLoop { "9x10" } else { "6x7" },
                Recipe::new(rng.u64(..)).grade(grade),
            );
            let again = read(family, &puzzle.to_string()).unwrap();
            assert_eq!(
                (puzzle.grade(), puzzles::grade(&again, &options).unwrap().grade()),
                (grade, grade),
                "{puzzle}"
            );
        }
        for mirror in [Mirror::Turn, Mirror::LeftRight, Mirror::TopBottom, Mirror::Diagonal] {
            if (family, mirror) == (Numberlink, Mirror::Diagonal) {
                continue;
            }
            let puzzle = made(family, "6x6", Recipe::new(rng.u64(..)).symmetric(mirror));
            let map = Map::of_rows(family, &puzzle.rows());
            let image = |(row, col): (usize, usize)| match mirror {
                Mirror::Turn => (5 - row, 5 - col),
                Mirror::LeftRight => (row, 5 - col),
                Mirror::TopBottom => (5 - row, col),
                _ => (col, row),
            };
            assert!(
                map.spots()
                    .into_iter()
                    .all(|own| (map.at(own) == ".") == (map.at(image(own)) == ".")),
                "{puzzle}"
            );
            let swept = gridcount::count(
                &map.question(),
                &if map.has_numbers() { options.clone() } else { forcing(Engine::Frontier) },
            );
            assert_eq!(swept.unwrap().total().to_u64(), Some(1), "{puzzle}");
        }
    }
}

#[test]
fn a_simple_loop_is_symmetric_on_sides_of_either_parity() {
    for size in ["6x7", "7x7", "5x8"] {
        let map = made(SimpleLoop, size, Recipe::new(1).symmetric(Mirror::Turn)).rows().join(" ");
        assert_eq!(map, String::from_iter(map.chars().rev()));
    }
}

#[test]
fn two_threes_side_by_side_are_medium() {
    let question = read(Slitherlink, "......\n......\n..33..\n......\n......").unwrap();
    let hint = puzzles::hint(&question, &[], &Options::default()).unwrap();
    assert_eq!(hint.grade(), Some(Grade::Medium), "{hint}");
}

#[test]
fn a_proof_that_is_stopped_keeps_its_answer_and_claims_no_more() {
    let question = read(Numberlink, include_str!("../fixtures/numberlink.txt")).unwrap();
    let cancel = Cancel::default();
    let mut solving =
        gridcount::solving(&question, &Options::default().cancel(cancel.clone())).unwrap();
    cancel.cancel();
    assert_eq!(solving.prove().unwrap_err().kind(), ErrorKind::Cancelled);
    let known = solving.so_far();
    assert!(
        !known.is_settled()
            && !known.is_unique()
            && known.proved().unwrap().contains("just one path")
    );
    Solution::read(&question, known.solution().unwrap().to_json()).unwrap();
    cancel.reset();
    assert!(solving.prove().unwrap().is_unique());
}

#[test]
fn every_way_of_writing_a_loop_puzzle_reads_alike() {
    let url = |family, text: &str| puzzles::to_url(&read(family, text).unwrap()).unwrap();
    for (family, texts) in [
        (
            Slitherlink,
            &[
                "3..0\n.2..\n..1.",
                "3 - - 0\n- 2 . .\n- ? 1 -",
                "Monday\r\n3 4\r\n3..0\r\n.2..\r\n..1.",
                "3,,,0\n,2,,\n,,1,",
                "pzprv3.1\nslither\n3\n4\n3 . - 0\n. 2 . .\n. . 1 .\n0 0 0 0",
                "http://pzv.jp/p.html?slither/4/3/d5ch6",
            ][..],
        ),
        (
            Masyu,
            &[
                "w..b\n....\n.b..",
                "○ - - ●\n- - - -\n- ● - -",
                "W..B\n....\n.B..",
                "1 0 0 2\n0 0 0 0\n0 2 0 0",
                "https://puzz.link/p?masyu/4/3/9i0i",
            ],
        ),
        (
            SimpleLoop,
            &[
                "#...\n....\n...#",
                "x - - -\n- - - -\n- - - x",
                "pzprv3\nsimpleloop\n3\n4\n* . . .\n. . . .\n. . . *",
            ],
        ),
        (Numberlink, &["1.2.3\n1.2.3", "^._.`\n^._.`", "[.].^\n[.].^"]),
    ] {
        texts
            .iter()
            .for_each(|text| assert_eq!(url(family, text), url(family, texts[0]), "{text}"));
    }
}

#[test]
fn faults_of_a_loop_puzzle_are_named() {
    for (family, text, cause) in [
        (Slitherlink, "3..\n.5.", "line 2, column 2: the clue '5' is out of range"),
        (Slitherlink, "3 . .\n. -1 .", "--legend '-1=open'"),
        (Slitherlink, "3..\n.2", "ragged"),
        (Slitherlink, "3..\n.#.", "unknown symbol '#'"),
        (Masyu, "w..\n.3.", "w or ○ white"),
        (Masyu, "pzprv3\nmashu\n1\n2\n. 3", "the clue '3' at 0,1 is out of range"),
        (Masyu, "https://puzz.link/p?slither/4/3/d5ch6", "ask about slitherlink"),
        (Masyu, "https://puzz.link/p?nurikabe/2/2/j", "does not have that genre"),
        (Masyu, "https://puzz.link/p?mashu/f/4/3/9i0i", "variant rules 'f'"),
        (Slitherlink, "pzprv3.1\nslither\n1\n1\nf\n4", "variant rules 'f'"),
        (Slitherlink, "https://puzz.link/p?slither/v:/4/3/d5ch6", "variant"),
        (Slitherlink, "https://puzz.link/p?slither/4/3/d5c", "copy the whole link"),
        (Slitherlink, "https://puzz.link/p?slither/4/3/d5ch6g6", "copy the whole link"),
    ] {
        let message = read(family, text).unwrap_err().to_string();
        assert!(message.contains(cause), "{text}\n{message}");
    }
    let (mut rng, mut accepted) = (rng(12), 0);
    for _ in 0..3000 {
        let (family, text) = [
            (Slitherlink, "slither/4/3/d5ch6"),
            (Masyu, "mashu/4/3/9i0i"),
            (SimpleLoop, "simpleloop/4/3/g08"),
        ][rng.usize(..3)];
        let text = damaged(
            &mut rng,
            &[&format!("https://puzz.link/p?{text}"), "3.w\n.#.\n0b."],
            "/049afgz.-\n wb#é",
        );
        accepted += usize::from(
            read(family, &text).and_then(|own| gridcount::solve(&own, &Options::default())).is_ok(),
        );
    }
    assert!(accepted > 300, "{accepted}");
}

#[test]
fn what_is_written_for_puzz_link_reads_back() {
    for (seed, family) in (0..12).zip(LINKED.into_iter().cycle()) {
        let puzzle = made(family, ["4x7", "6x5", "5x5"][seed as usize % 3], Recipe::new(seed));
        for text in [puzzle.to_url().unwrap(), puzzle.to_pzprv3().unwrap(), puzzle.to_json()] {
            let again = puzzles::grade(&read(family, &text).unwrap(), &Options::default()).unwrap();
            assert_eq!(again.puzzle().to_json(), puzzle.to_json(), "{text}");
        }
    }
    assert!(puzzles::to_url(&on(Masyu, "4x4").block(Cell::TOP_LEFT)).is_err());
}

/// That parser has no Simple Loop.
#[test]
#[ignore = "needs the npm package pzpr, which scripts/test installs"]
fn puzz_link_reads_loops_and_links_and_accepts_their_answers() {
    const SCRIPT: &str = "
        const pzpr = require('pzpr');
        const [lines, ...texts] = process.argv.slice(1);
        for (const text of texts) {
            new pzpr.Puzzle().open(text, (puzzle) => {
                const { board } = puzzle;
                const [clues, url, file] = [Array.from(board.cell, (cell) => cell.qnum), puzzle.getURL(), puzzle.getFileData()];
                const middle = puzzle.pid === 'slither' ? 0 : 1;
                const verdicts = lines.split(' ').map((line) => {
                    const [a, b, c, d] = line.split(/[,:]/).map(Number);
                    board.getb(b + d + middle, a + c + middle).setLine();
                    return puzzle.check(true).complete;
                });
                console.log(JSON.stringify([board.cols, clues, url, file, verdicts.indexOf(true) === verdicts.length - 1]));
            });
        }";
    for (family, size) in [Slitherlink, Masyu, Numberlink]
        .into_iter()
        .flat_map(|own| ["4x5", "7x4", "5x13"].map(|size| (own, size)))
    {
        let puzzle = made(family, size, Recipe::new(1));
        let (map, url) = (Map::of_rows(family, &puzzle.rows()), puzzle.to_url().unwrap());
        let lines = Vec::from_iter(map.of_solution(&puzzle.answer())).join(" ");
        let output = std::process::Command::new("node")
            .args(["-e", SCRIPT, &lines, &url, &puzzle.to_pzprv3().unwrap()])
            .output()
            .unwrap();
        let printed = String::from_utf8(output.stdout).unwrap();
        assert_eq!(printed.lines().count(), 2, "{}", String::from_utf8_lossy(&output.stderr));
        let number = |clue: &String| clue.replace('w', "1").replace('b', "2").parse().unwrap_or(-1);
        for line in printed.lines() {
            let (cols, clues, own_url, file, is_accepted): (usize, Vec<i64>, String, String, bool) =
                serde_json::from_str(line).unwrap();
            assert_eq!(
                (cols, clues, is_accepted),
                (map.cells[0].len(), map.cells.iter().flatten().map(number).collect(), true)
            );
            for text in [own_url, file] {
                assert_eq!(puzzles::to_url(&read(family, &text).unwrap()).unwrap(), url, "{text}");
            }
        }
    }
}

#[test]
fn a_book_has_its_paper_and_its_answers_at_the_back() {
    let puzzle = made(Masyu, "6x6", Recipe::new(1));
    let book =
        (0..7).fold(Book::default().title("A <b> & (c) \\ Ω"), |book, _| book.with(&puzzle));
    let has = |book: &Book, text: &str| {
        String::from_utf8_lossy(&book.to_pdf().unwrap()).replace(" /", "/").contains(text)
    };
    assert!(
        has(&book, "%PDF-")
            && has(&book, "/Count 3")
            && has(&book, "595.28 841.89")
            && has(&book, "/ToUnicode")
    );
    assert!(
        has(&book.clone().per_page(2).paper(Paper::Letter), "/Count 5")
            && has(&book.clone().paper(Paper::Letter), "612 792")
    );
    assert!(has(&book.clone().without_answers(), "/Count 2"));
    assert_eq!(book.to_pdf(), book.to_pdf());
    for (book, cause) in [
        (book.clone().per_page(0), "1 to 20"),
        (book.title("ましゅ"), "has no 'ま'"),
        (Book::default(), "empty"),
    ] {
        assert!(book.to_pdf().unwrap_err().to_string().contains(cause), "{cause}");
    }
}
