//! The memory budget, progress, cancellation and estimates, through the library.

use std::sync::{Arc, Mutex};

use crate::support::on;
use gridcount::{Board, Cancel, Cell, Engine, ErrorKind, Family, Options, Question};

fn one_for_each_engine() -> [(Question, Engine); 3] {
    [
        (on(Family::Cycles, "14x14"), Engine::Lattice),
        (on(Family::Cycles, "11x11"), Engine::Frontier),
        (on(Family::Locks, "4x5"), Engine::Subset),
    ]
}

#[test]
fn progress_rises_to_one() {
    for (question, engine) in one_for_each_engine() {
        let reports = Arc::new(Mutex::new(Vec::new()));
        let sink = reports.clone();
        let options = Options::default().engine(engine).threads(1);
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
        let options =
            Options::default().engine(engine).cancel(cancel.clone()).progress(move |done| {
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
        let options = || Options::default().engine(engine).threads(2);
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
        on(Family::Cycles, "10x60"),
        on(Family::Tours, "9x30").start(Cell::new(3, 3)),
        on(Family::Cuts, "9x40").modulo("2^61-1".parse::<gridcount::Natural>().unwrap()),
        on(Family::Cycles, "9x12").by(gridcount::Measure::Cells),
    ];
    for question in questions {
        let lattice = || Options::default().engine(Engine::Lattice).threads(1);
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
    let mut rng = crate::support::rng(1);
    for family in [Family::Paths, Family::Tours, Family::Cycles, Family::ClosedTours, Family::Cuts]
    {
        for _ in 0..40 {
            let case = crate::support::random::case(&mut rng, family, 5..=9, 64);
            let options = Options::default().engine(Engine::Frontier);
            let estimate = gridcount::estimate(&case.question(), &options).unwrap();
            let within = options.memory(estimate.memory_bytes as u64);
            assert!(gridcount::count(&case.question(), &within).is_ok(), "{case:?}: {estimate:?}");
        }
    }
}

#[test]
fn a_frontier_that_outgrows_the_budget_stops() {
    let options = Options::default().engine(Engine::Frontier).memory(1_000_000);
    let error = gridcount::count(&on(Family::Cycles, "14x14"), &options).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::OverBudget);
    assert!(error.to_string().contains("outgrew"), "{error}");
}

#[test]
fn the_planner_picks_the_engine_that_suits() {
    let corners = |size| on(Family::Paths, size).start(Cell::TOP_LEFT).end(Cell::BOTTOM_RIGHT);
    let choices = [
        (
            corners("16x16").block(Cell::new(3, 3)).wall(Cell::new(5, 5), Cell::new(5, 6)),
            Some(Engine::Lattice),
        ),
        (corners("12x400"), Some(Engine::Lattice)),
        (corners("24x24").steps(..=48), Some(Engine::Frontier)),
        (on(Family::Cuts, "8x8"), Some(Engine::Lattice)),
        (on(Family::Cuts, "8x8").block(Cell::new(3, 3)), Some(Engine::Frontier)),
        (on(Family::ClosedTours, "41x41"), None),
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
    let question =
        Question::new(Family::Paths, board).start(Cell::TOP_LEFT).end(Cell::BOTTOM_RIGHT);
    let answer = gridcount::count(&question, &Options::default().memory(1_000_000)).unwrap();
    assert_eq!(*answer.total(), "2^199".parse().unwrap());
}
