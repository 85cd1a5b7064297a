//! The memory budget, progress, cancellation and estimates, through the library.

use std::sync::{Arc, Mutex};

use crate::support::{corners, forcing, on, random, rng};
use gridcount::Family::*;
use gridcount::{Board, Cancel, Cell, Engine, ErrorKind, Options, Question};

fn one_for_each_engine() -> [(Question, Engine); 3] {
    [
        (on(Cycles, "14x14"), Engine::Lattice),
        (on(Cycles, "11x11"), Engine::Frontier),
        (on(Locks, "4x5"), Engine::Subset),
    ]
}

#[test]
fn progress_rises_to_one() {
    for (question, engine) in one_for_each_engine() {
        let reports = Arc::new(Mutex::new(Vec::new()));
        let sink = reports.clone();
        let options = forcing(engine).threads(1);
        gridcount::count(&question, &options.progress(move |done| sink.lock().unwrap().push(done)))
            .unwrap();
        let reports = reports.lock().unwrap();
        assert!(reports.len() > 5, "{engine}");
        assert!(reports.is_sorted_by(|a, b| *a <= b + 1e-9), "{engine}: {reports:?}");
        assert!((reports.last().unwrap() - 1.0).abs() < 1e-9, "{engine}");
    }
}

#[test]
fn every_engine_stops_when_cancelled_midway() {
    for (question, engine) in one_for_each_engine() {
        let cancel = Cancel::default();
        let options = forcing(engine).cancel(cancel.clone()).progress(move |done| {
            assert!(done < 0.9, "{engine} went on");
            if done > 0.2 {
                cancel.cancel();
            }
        });
        assert_eq!(gridcount::count(&question, &options).unwrap_err().kind(), ErrorKind::Cancelled);
    }
}

#[test]
fn every_engine_fits_near_its_estimate_and_refuses_far_less() {
    for (question, engine) in one_for_each_engine() {
        let options = || forcing(engine).threads(2);
        let estimate = gridcount::estimate(&question, &options()).unwrap();
        assert_eq!(estimate.engine, Some(engine));
        let within = |share: f64| {
            gridcount::count(&question, &options().memory((estimate.memory_bytes * share) as u64))
        };
        assert!(within(1.5).is_ok(), "{engine}");
        assert_eq!(within(0.1).unwrap_err().kind(), ErrorKind::OverBudget, "{engine}");
    }
}

#[test]
fn a_lattice_takes_more_moduli_in_less_memory() {
    let questions = [
        on(Cycles, "10x60"),
        on(Tours, "9x30").start(Cell::new(3, 3)),
        on(Cuts, "9x40").modulo("2^61-1".parse::<gridcount::Natural>().unwrap()),
        on(Cycles, "9x12").by(gridcount::Measure::Cells),
    ];
    for question in questions {
        let lattice = || forcing(Engine::Lattice).threads(1);
        let expected = gridcount::count(&question, &lattice());
        let mut estimate = gridcount::estimate(&question, &lattice()).unwrap();
        let mut moduli = Vec::new();
        while estimate.fits() {
            let within = lattice().memory(estimate.budget_bytes);
            assert_eq!(gridcount::count(&question, &within), expected, "{question:?} {estimate:?}");
            moduli.push(estimate.moduli);
            let less = lattice().memory(estimate.memory_bytes as u64 - 1);
            estimate = gridcount::estimate(&question, &less).unwrap();
        }
        moduli.dedup();
        assert!(moduli.len() >= 3 && moduli[0] == 0, "{question:?}: {moduli:?}");
    }
}

#[test]
fn a_frontier_s_estimate_is_enough() {
    let mut rng = rng(1);
    for family in [Paths, Tours, Cycles, ClosedTours, Cuts] {
        for _ in 0..40 {
            let case = random::case(&mut rng, family, 5..=9, 64);
            let options = forcing(Engine::Frontier);
            let estimate = gridcount::estimate(&case.question(), &options).unwrap();
            let within = options.memory(estimate.memory_bytes as u64);
            assert!(gridcount::count(&case.question(), &within).is_ok(), "{case:?}: {estimate:?}");
        }
    }
}

#[test]
fn a_frontier_that_outgrows_the_budget_stops() {
    let options = forcing(Engine::Frontier).memory(1_000_000);
    let error = gridcount::count(&on(Cycles, "14x14"), &options).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::OverBudget);
    assert!(error.to_string().contains("outgrew"), "{error}");
}

#[test]
fn the_planner_picks_the_engine_that_suits() {
    let holed = corners(Paths, "16x16").block(Cell::new(3, 3));
    let choices = [
        (holed.wall(Cell::new(5, 5), Cell::new(5, 6)), Some(Engine::Lattice)),
        (corners(Paths, "12x400"), Some(Engine::Lattice)),
        (corners(Paths, "24x24").steps(..=48), Some(Engine::Backtrack)),
        (on(Trees, "20x20"), Some(Engine::Determinant)),
        (on(Cuts, "8x8"), Some(Engine::Lattice)),
        (on(Cuts, "8x8").block(Cell::new(3, 3)), Some(Engine::Frontier)),
        (on(ClosedTours, "41x41"), None),
    ];
    for (question, engine) in choices {
        let estimate = gridcount::estimate(&question, &Options::default().memory(1 << 33)).unwrap();
        assert_eq!((estimate.engine, estimate.fits()), (engine, true), "{question:?}");
    }
}

/// A band two cells thick on the diagonal: each of its 2x2 squares can be passed in two ways.
#[test]
fn a_sparse_board_may_be_far_wider_than_any_sweep() {
    let symbol = |row: usize, col: usize| if row.abs_diff(col) <= 1 { '.' } else { '#' };
    let map: String =
        (0..200).flat_map(|row| (0..200).map(move |col| symbol(row, col)).chain(['\n'])).collect();
    let board = Board::from_map(map, &Default::default()).unwrap();
    let question = Question::new(Paths, board).start(Cell::TOP_LEFT).end(Cell::BOTTOM_RIGHT);
    let answer = gridcount::count(&question, &Options::default().memory(1_000_000)).unwrap();
    assert_eq!(*answer.total(), "2^199".parse().unwrap());
}

/// The warnings of some work, which is cancelled at the first.
fn warnings(work: impl FnOnce(&Options) -> Result<(), gridcount::Error>) -> Vec<String> {
    let (cancel, warnings) = (Cancel::default(), Arc::new(Mutex::new(Vec::new())));
    let sink = warnings.clone();
    let options = Options::default().threads(1).memory(1 << 40).cancel(cancel.clone());
    let outcome = work(&options.warnings(move |warning| {
        sink.lock().unwrap().push(warning.to_string());
        cancel.cancel();
    }));
    let warnings = warnings.lock().unwrap().clone();
    assert_eq!(outcome.err().map(|e| e.kind()), warnings.first().map(|_| ErrorKind::Cancelled));
    warnings
}

fn hidato_of_three_clues(side: usize) -> Question {
    let (mut cells, last) = (vec![".".to_string(); side * side], side * side);
    (cells[0], cells[last - 2]) = ("1".into(), last.to_string());
    cells[side / 2 * (side + 1)] = (last / 2).to_string();
    let map: String = cells.chunks(side).map(|row| row.join(" ") + "\n").collect();
    let boards = Board::read(map, Hidato, &Default::default(), None).unwrap();
    Question::new(Hidato, boards[0].clone())
}

#[test]
fn every_verb_announces_long_work_and_no_other() {
    use gridcount::{Goal, best, count, formula, goishi, heatmap, list, solutions, table};

    let told = |work: &str, warnings: Vec<String>| {
        let start = format!("{work} is forecast to take");
        assert!(matches!(&warnings[..], [one] if one.starts_with(&start)), "{work}: {warnings:?}");
    };
    let powered =
        on(ClosedTours, "14x1e12").modulo("2^3000".parse::<gridcount::Natural>().unwrap());
    for long in [on(Cycles, "14x3000"), on(Forests, "17x17"), powered] {
        told("this count", warnings(|options| count(&long, options).map(drop)));
    }
    let search = warnings(|options| count(&hidato_of_three_clues(9), options).map(drop));
    told("the search for this puzzle's answers", search);
    let tables = [("NxN", 1, 23), ("9xN", 1, 100_000), ("16xN", 1, 2000)];
    for (size, first, last) in tables {
        let cycles = on(Cycles, size);
        let terms =
            |options: &_| table(&cycles, first..=last, options)?.try_for_each(|n| n.map(drop));
        told(&format!("the table up to n = {last}"), warnings(terms));
    }
    let endless = |options: &_| table(&on(Cycles, "NxN"), 23.., options)?.next().unwrap();
    told("this count", warnings(|options| endless(options).map(drop)));
    told("this proof", warnings(|options| formula(&on(Cycles, "12xN"), options).map(drop)));
    let (wide, stored) = (on(Cycles, "21x21"), "storing all these solutions");
    told(stored, warnings(|options| solutions(&wide, options).map(drop)));
    told(stored, warnings(|options| list(&wide, 1_000_000, options).map(drop)));
    told(stored, warnings(|options| heatmap(&wide, options).map(drop)));
    told(stored, warnings(|options| best(&wide, Goal::Max, options).map(drop)));
    let stones = on(Goishi, "4x8");
    told("this census", warnings(|options| goishi::census(&stones, options).map(drop)));

    let short = on(Cycles, "8x8");
    let quick = warnings(|options| count(&short, options).and(heatmap(&short, options).map(drop)));
    assert!(quick.is_empty());
}

#[test]
fn a_puzzle_with_too_few_clues_is_estimated_by_its_sweep() {
    for side in [9, 20, 50] {
        let estimate = gridcount::estimate(&hidato_of_three_clues(side), &Options::default());
        let estimate = estimate.unwrap();
        assert_eq!((estimate.engine, estimate.fits()), (Some(Engine::Frontier), false));
    }
}

#[test]
fn a_powered_strip_fits_its_estimate_and_has_one_in_any_budget() {
    let strips = [
        (ClosedTours, "10x1e12"),
        (Paths, "7x1e12"),
        (Trees, "7x1e12"),
        (Matchings, "10x1e12"),
        (Regions, "7x1e12"),
    ];
    for (family, size) in strips {
        let question = on(family, size).modulo(1_000_000_007);
        let needed = gridcount::estimate(&question, &Options::default()).unwrap().memory_bytes;
        let within = |share: f64| Options::default().memory((needed * share) as u64);
        assert_eq!(gridcount::count(&question, &within(1.0)).err(), None, "{family}");
        assert!(!gridcount::estimate(&question, &within(0.1)).unwrap().fits(), "{family}");
    }
}

#[test]
fn a_puzzle_s_clauses_keep_to_the_budget() {
    let (puzzle, options) = (hidato_of_three_clues(20), Options::default().memory(30_000_000));
    assert_eq!(gridcount::solve(&puzzle, &options).unwrap_err().kind(), ErrorKind::OverBudget);
    assert_eq!(gridcount::count(&puzzle, &options).unwrap_err().kind(), ErrorKind::OverBudget);
}
