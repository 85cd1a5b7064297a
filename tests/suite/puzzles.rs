//! Numbered puzzles beyond the brute force: the solver against the frontier, and the generator.

use crate::support::{forcing, on, rng, total};
use gridcount::Family::{Hidato, Numberlink, Numbrix, Zip};
use gridcount::{Board, Cell, Engine, Family, Options, Question, Solution, puzzles};

fn puzzle(family: Family, text: &str) -> Question {
    Question::new(family, Board::read(text, family, &Default::default(), None).unwrap().remove(0))
}

fn answers(question: &Question) -> usize {
    let solved = gridcount::solve(question, &Options::default()).unwrap();
    solved.solution().into_iter().chain(solved.other()).count()
}

fn generated(question: &Question, seed: u64) -> impl Iterator<Item = puzzles::Puzzle> + use<> {
    puzzles::generate(question, seed, &Options::default()).unwrap().map(Result::unwrap)
}

/// Each map that lacks one of its clues. A zip's later numbers move up.
fn without_each_clue(family: Family, map: &str) -> Vec<String> {
    let clues = map.split_whitespace().filter_map(|word| word.parse::<usize>().ok());
    let without = |gone: usize| {
        let word = |word: &str| match word.parse::<usize>() {
            Ok(number) if number == gone => ".".into(),
            Ok(number) if number > gone && family == Zip => (number - 1).to_string(),
            _ => word.to_owned(),
        };
        map.lines()
            .map(|line| line.split_whitespace().map(word).collect::<Vec<_>>().join(" ") + "\n")
            .collect()
    };
    clues.map(without).collect()
}

#[test]
fn generated_puzzles_have_one_answer_and_no_spare_clue() {
    let holed = on(Zip, "5x5").block(Cell::new(1, 1)).block(Cell::new(2, 3));
    for (family, question) in [
        (Zip, on(Zip, "6x6")),
        (Zip, holed),
        (Numbrix, on(Numbrix, "6x7")),
        (Hidato, on(Hidato, "4x4")),
    ] {
        for made in generated(&question, rng(1).u64(..)).take(4) {
            let swept = |map: &str| {
                let count = gridcount::count(&puzzle(family, map), &forcing(Engine::Frontier));
                count.unwrap().total().to_u64().unwrap()
            };
            let map = made.to_string();
            assert_eq!(swept(&map), 1, "{map}");
            let read = Solution::read(&puzzle(family, &made.to_json()), made.answer().to_json());
            assert_eq!(read, Ok(vec![made.answer()]));
            for looser in without_each_clue(family, &map) {
                assert_ne!(swept(&looser), 1, "{looser}");
            }
        }
    }
}

#[test]
fn a_seed_gives_the_same_puzzles_for_ever() {
    let first = |family| generated(&on(family, "4x4"), 1).next().unwrap().rows().join("/");
    assert_eq!(
        [Zip, Numbrix].map(first),
        [". . . ./. 1 . ./. 5 . ./4 . 2 3", " .  .  .  8/ .  .  .  ./ .  .  .  ./14  .  .  5"]
    );
}

#[test]
fn a_puzzle_with_walls_prints_as_a_drawing_that_reads_back() {
    let question = on(Zip, "5x5")
        .wall(Cell::new(1, 1), Cell::new(1, 2))
        .wall(Cell::new(2, 3), Cell::new(3, 3));
    for made in generated(&question, 1).take(5) {
        let solved =
            gridcount::solve(&puzzle(Zip, &made.to_string()), &Options::default()).unwrap();
        assert!(made.to_string().starts_with("+--+") && solved.is_unique(), "{made}");
        assert_eq!(solved.solution(), Some(&made.answer()));
    }
}

#[test]
fn the_generator_says_when_a_board_has_no_more() {
    let mut made = puzzles::generate(&on(Numbrix, "1x3"), 1, &Options::default()).unwrap();
    let error = made.by_ref().find_map(Result::err).unwrap();
    assert!(error.to_string().contains("no more than 4") && made.next().is_none(), "{error}");
    let holed = on(Zip, "4x4").block(Cell::TOP_LEFT).block(Cell::BOTTOM_RIGHT);
    let error = puzzles::generate(&holed, 1, &Options::default()).unwrap_err();
    assert!(error.to_string().contains("colour parity"));
}

#[test]
fn the_solver_lists_what_the_frontier_lists() {
    let (mut rng, mut solvable) = (rng(2), 0);
    let mut questions = Vec::new();
    for (family, size) in [(Zip, "7x7"), (Numbrix, "7x7"), (Hidato, "5x5")] {
        let map = generated(&on(family, size), rng.u64(..)).next().unwrap().to_string();
        questions
            .extend(without_each_clue(family, &map).iter().take(5).map(|map| puzzle(family, map)));
    }
    for round in 0..60 {
        let mut cells: Vec<char> = "AABBCCDDEE".chars().chain(['.'; 39]).collect();
        rng.shuffle(&mut cells);
        let map: String = cells.chunks(7).map(|row| String::from_iter(row) + "\n").collect();
        let question = puzzle(Numberlink, &map);
        questions.push(if round % 2 == 0 { question.fill() } else { question });
    }
    for question in questions {
        let first = |options: Options| {
            let list = gridcount::list(&question, 0, &options).unwrap();
            list.take(50).map(Result::unwrap).collect::<Vec<_>>()
        };
        let swept = first(forcing(Engine::Frontier));
        assert_eq!(first(Options::default()), swept, "{question:?}");
        assert_eq!(answers(&question), swept.len().min(2), "{question:?}");
        let [auto, frontier] = [Options::default(), forcing(Engine::Frontier)]
            .map(|options| gridcount::count(&question, &options));
        assert_eq!(auto, frontier, "{question:?}");
        solvable += usize::from(!swept.is_empty());
    }
    assert!(solvable > 15, "only {solvable} had a solution");
}

#[test]
fn newspaper_sizes_are_solved_and_proved_unique() {
    for (family, size) in [(Zip, "8x8"), (Numbrix, "9x9"), (Hidato, "8x8")] {
        let made = generated(&on(family, size), 1).next().unwrap();
        assert_eq!(total(&made.question()), "1", "{made}");
        let map = gridcount::heatmap(&made.question(), &Options::default()).unwrap();
        assert!(map.cells().all(|(_, count)| count.to_u64() == Some(1)), "{made}");
    }
}

#[test]
fn faulty_clues_are_named() {
    for (family, map, words) in [
        (Numbrix, "1 . .\n. . 1\n", "the clue 1 stands at 0,0 and at 1,2"),
        (Numbrix, "1 . .\n. . 7\n", "'7' at 1,2 is not a number from 1 to 6"),
        (Zip, "2 . .\n. . 3\n", "no clue 1"),
        (Numberlink, "A.a\nB.B\n", "'A' stands once"),
        (Numberlink, "A.A\n.A.\n", "3 times"),
        (Numberlink, "...\n...\n", "no labels"),
    ] {
        let error = gridcount::count(&puzzle(family, map), &Options::default()).unwrap_err();
        assert!(error.to_string().contains(words), "{map}: {error}");
    }
    let far = gridcount::solve(&puzzle(Numbrix, "1 . .\n. . 3\n"), &Options::default()).unwrap();
    assert!(far.reason().unwrap().contains("3 steps apart"));
}
