//! A distributed sweep must agree with a local one, however it is shared out.

use std::sync::Arc;

use fastrand::Rng;

use super::sweep::DistributedSweep;
use super::task::SweepSetup;
use super::worker::LatticeWorker;
use crate::base::json;
use crate::engine::lattice::modulus_plan::ModulusPlan;
use crate::engine::lattice::sweep_plan::{Heading, SweepPlan};
use crate::engine::lattice::tests::{random_job, wanted};
use crate::run::cluster::fake::Fake;
use crate::run::{Context, Dispatcher, Options, Work, parsed};

fn check_random(seed: u64, jobs: usize, mut size: impl FnMut(&mut Rng) -> (usize, usize)) {
    let (mut rng, mut solvable) = (Rng::with_seed(seed), 0);
    let fake = Fake::new(2, 4 << 30, |(Work::Lattice(setup) | Work::Terms(setup))| {
        Ok(Box::new(LatticeWorker::new(parsed(setup)?)))
    });
    let context = &Context::new(&Options::default().cluster(Arc::new(fake), None));
    for _ in 0..jobs {
        let (rows, cols) = size(&mut rng);
        let job = random_job(&mut rng, rows, cols);
        let heading =
            Heading { upside_down: rng.bool(), folded: rng.u8(..4) > 0, ..Heading::default() };
        let plan = &SweepPlan::new(&job, heading).unwrap();
        let all = ModulusPlan::all(&job, plan);
        let (runs, pieces) =
            (all[if rng.bool() { 0 } else { rng.usize(..all.len()) }], rng.usize(1..9));
        let work = Work::Lattice(json(&SweepSetup::new(&job, heading)));
        let dispatcher = &mut Dispatcher::new(work, &context.capacity().unwrap(), context).unwrap();
        let found = runs.gather(plan, context, |runs, progress, finish| {
            runs.iter().enumerate().try_for_each(|(at, numbers)| {
                let sweep =
                    DistributedSweep { plan, numbers, pieces, context, dispatcher, progress };
                finish(at, sweep.count(None)?)
            })
        });
        let expected = wanted(&job, all[0].count(plan, None, context).unwrap());
        assert_eq!(wanted(&job, found.unwrap()), expected, "{heading:?} {runs:?} {pieces} {job:?}");
        solvable += usize::from(!expected.is_empty());
    }
    assert!(solvable > jobs / 2);
}

#[test]
fn pieces_agree_with_the_whole_on_small_boards() {
    check_random(1, 300, |rng| (rng.usize(3..=6), rng.usize(3..=8)));
}

/// Here a stage has several passes.
#[test]
#[ignore = "slow"]
fn pieces_agree_with_the_whole_on_wide_boards() {
    check_random(2, 60, |rng| (rng.usize(3..=6), rng.usize(10..=11)));
}

#[test]
fn pieces_agree_with_the_whole_on_counts_of_many_limbs() {
    check_random(3, 12, |rng| (rng.usize(20..=30), rng.usize(6..=10)));
}
