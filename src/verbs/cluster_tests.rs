//! A count on a cluster must agree with a local one, however it is broken off.

use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use tempfile::tempdir;

use crate::base::{ErrorKind, Natural};
use crate::family::Family;
use crate::model::{Board, Cell};
use crate::plan::runner;
use crate::question::Question;
use crate::run::Options;
use crate::run::cluster::fake::Fake;

const PLENTY: u64 = 4 << 30;

fn on(fake: &Fake, split: Option<bool>) -> Options {
    Options::default().cluster(Arc::new(fake.clone()), split)
}

fn corner_paths(size: &str) -> Question {
    let board = Board::from_size(size).unwrap();
    Question::new(Family::Paths, board).start(Cell::TOP_LEFT).end(Cell::BOTTOM_RIGHT)
}

fn total(question: &Question, options: &Options) -> Result<Natural, ErrorKind> {
    let count = super::count(question, options).map_err(|error| error.kind())?;
    Ok(count.total().clone())
}

#[test]
fn a_count_goes_on_after_each_breakdown_on_any_workers() {
    // The first has a far front to keep, and the second only fits by moduli.
    for (size, split, memory) in [("13x13", true, PLENTY), ("15x15", false, 132_000_000)] {
        let (question, scratch) = (corner_paths(size), tempdir().unwrap());
        let folder = scratch.path().join("saved");
        let mut breakdowns = 0;
        let found = loop {
            let lifetime = if split { 11 } else { 2 };
            let fake = Fake { lifetime, ..Fake::new(2 + breakdowns % 3, memory, runner) };
            let saving =
                on(&fake, Some(split)).checkpoint(&folder).checkpoint_every(Duration::ZERO);
            match total(&question, &saving) {
                Err(ErrorKind::Cluster) if breakdowns < 50 => breakdowns += 1,
                found => break found,
            }
        };
        assert_eq!(found, total(&question, &Options::default()));
        assert!(breakdowns > 1, "{size}");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2, "only its file and its lock stay");
    }
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() {
            copy(&from, &to);
        } else {
            fs::copy(from, to).unwrap();
        }
    }
}

#[test]
fn a_stored_checkpoint_goes_on_and_a_damaged_one_is_refused() {
    let fixture =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/checkpoint-v1-cluster");
    let (question, scratch) = (corner_paths("11x11"), tempdir().unwrap());
    let (folder, fake) = (scratch.path(), Fake::new(3, PLENTY, runner));
    let options = on(&fake, Some(true)).checkpoint(folder);
    copy(&fixture, folder);
    let here = Options::default().checkpoint(folder);
    assert_eq!(total(&question, &here), Err(ErrorKind::BadInput));
    assert_eq!(total(&question, &options), total(&question, &Options::default()));
    assert!(fake.tasks.load(Relaxed) < 10, "it began again");

    copy(&fixture, folder);
    let mut paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let worker_folder = paths.find(|path| path.is_dir());
    let file = fs::read_dir(worker_folder.unwrap()).unwrap().next().unwrap().unwrap().path();
    let mut bytes = fs::read(&file).unwrap();
    bytes[200] ^= 1;
    fs::write(file, bytes).unwrap();
    assert_eq!(total(&question, &options), Err(ErrorKind::Rejected));
}

#[test]
fn what_does_not_fit_the_workers_is_refused_before_any_task() {
    for split in [None, Some(false), Some(true)] {
        let fake = Fake::new(4, 1 << 30, runner);
        assert_eq!(total(&corner_paths("26x26"), &on(&fake, split)), Err(ErrorKind::OverBudget));
        assert_eq!(fake.tasks.load(Relaxed), 0);
    }
}

#[test]
fn the_terms_of_a_table_are_tasks() {
    let locks = Question::new(Family::Locks, Board::from_size("2xN").unwrap()).up_to_symmetry();
    for question in [corner_paths("NxN").modulo(1000_u64), locks] {
        let terms =
            |options: &Options| Vec::from_iter(super::table(&question, 1..=6, options).unwrap());
        let fake = Fake::new(2, PLENTY, runner);
        assert_eq!(terms(&on(&fake, None)), terms(&Options::default()));
        assert_eq!(fake.tasks.load(Relaxed), 6);
    }
}
