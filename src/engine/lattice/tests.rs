//! Small boards are planned as one straight, exact sweep, which `tests/suite/agreement.rs` checks against
//! the brute force. Here every other sweep plan and arithmetic must agree with that one.

use dashu_int::UBig;
use fastrand::Rng;
use gridcount_kernel::bound;

use super::modulus_plan::ModulusPlan;
use super::sweep_plan::{Heading, SweepPlan};
use crate::model::{Grid, Need};
use crate::problem::{Job, Shape};
use crate::run::{Context, Options, Tally};

/// Half of the boards are kept by a flip or a half turn.
pub fn random_job(rng: &mut Rng, rows: usize, cols: usize) -> Job {
    let cells = rows * cols;
    if rng.u8(..8) == 0 {
        return super::job(Grid::new(rows, cols, Need::May), Shape::Cut);
    }
    let mut grid = Grid::new(rows, cols, if rng.u8(..3) == 0 { Need::Must } else { Need::May });
    let symmetry = rng.u8(..4);
    let images = |cell: usize| match symmetry {
        0 => [cell, cells - 1 - cell],
        1 => [cell, (rows - 1 - cell / cols) * cols + cell % cols],
        _ => [cell; 2],
    };
    for _ in 0..rng.u8(..3) {
        let need = [Need::Never, Need::May, Need::Must][rng.usize(..3)];
        for cell in images(rng.usize(..cells)) {
            match need {
                Need::Never => grid.remove(cell),
                _ if grid.is_open(cell) => grid.sites[cell].cell = need,
                _ => {}
            }
        }
    }
    let mut ends = images(if rng.bool() { rng.usize(..cols) } else { rng.usize(..cells) }).to_vec();
    if symmetry == 2 {
        ends[1] = rng.usize(..cells);
    }
    ends.dedup();
    ends.retain(|&end| grid.is_open(end));
    ends.truncate(rng.usize(..5));
    ends.iter().for_each(|&end| grid.sites[end].cell = Need::Must);
    let shape = if ends.is_empty() && rng.bool() { Shape::Cycle } else { Shape::Path { ends } };
    let sizes = (rng.u8(..3) == 0 && cells < 60).then(|| 1..=rng.usize(4..=cells));
    let modulus = [None, None, Some(1 << 64), Some(1_000_000_007), Some(1000_u128)][rng.usize(..5)];
    Job { cells: sizes, modulus: modulus.map(UBig::from), ..super::job(grid, shape) }
}

pub fn wanted(job: &Job, mut tally: Tally) -> Tally {
    if let Some(modulus) = &job.modulus {
        tally.values_mut().for_each(|count| *count %= modulus);
    }
    let is_wanted = |size| job.cells.as_ref().is_none_or(|cells| cells.contains(&size));
    tally.into_iter().filter(|(size, count)| is_wanted(*size) && !count.is_zero()).collect()
}

/// Says whether the job has a solution.
fn check(job: &Job, rng: &mut Rng) -> bool {
    let context = Context::new(&Options::default().memory(1 << 32).threads(2));
    let plan = |[transposed, upside_down, folded]: [bool; 3]| {
        SweepPlan::new(job, Heading { transposed, upside_down, folded, centred: false }).unwrap()
    };
    let straight = plan([false; 3]);
    let exact = ModulusPlan::One(gridcount_kernel::arithmetic::Arithmetic::exact(straight.gain));
    let whole = exact.count(&straight, None, &context).unwrap();
    let bound = UBig::ONE << bound::bits(&straight.half.schedule.sweep) as usize;
    assert!(whole.values().sum::<UBig>() <= bound, "{job:?}");
    let expected = wanted(job, whole);
    let may_turn = job.grid.rows < 10;
    let others = [true, true, false].map(|own| plan([may_turn && rng.bool(), rng.bool(), own]));
    let centred = SweepPlan::new(job, Heading { centred: true, ..others[0].heading });
    for plan in others.into_iter().chain(centred) {
        let all = ModulusPlan::all(job, &plan);
        for runs in [all[0], all[rng.usize(..all.len())]] {
            let found = wanted(job, runs.count(&plan, None, &context).unwrap());
            assert_eq!(found, expected, "{:?}, {runs:?}: {job:?}", plan.heading);
        }
    }
    !expected.is_empty()
}

fn check_random(seed: u64, jobs: usize, mut size: impl FnMut(&mut Rng) -> (usize, usize)) {
    let mut rng = Rng::with_seed(seed);
    let solvable = (0..jobs).filter(|_| {
        let (rows, cols) = size(&mut rng);
        check(&random_job(&mut rng, rows, cols), &mut rng)
    });
    assert!(solvable.count() > jobs / 2);
}

#[test]
fn plans_agree_on_small_boards() {
    check_random(1, 1000, |rng| (rng.usize(3..=6), rng.usize(3..=6)));
}

/// Here a closing takes more than one table.
#[test]
fn plans_agree_on_wide_boards() {
    check_random(2, 30, |rng| (rng.usize(7..=9), rng.usize(9..=11)));
}

#[test]
fn plans_agree_on_counts_of_many_limbs() {
    check_random(3, 60, |rng| (rng.usize(30..=90), rng.usize(3..=5)));
}

#[test]
fn plans_agree_on_boards_with_a_middle_cell() {
    check_random(4, 1000, |rng| (2 * rng.usize(1..=3) + 1, 2 * rng.usize(1..=3) + 1));
    check_random(5, 20, |rng| (2 * rng.usize(3..=8) + 1, 11));
    let job = super::job(Grid::new(9, 9, Need::May), Shape::Cycle);
    assert!(
        SweepPlan::new(&job, Heading { folded: true, centred: true, ..Heading::default() })
            .is_some()
    );
}
