//! A count that is stopped at any moment goes on to the same number, and a checkpoint that is not
//! its own is never used.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use crate::support::{on, rng};
use gridcount::{Cancel, Cell, Engine, Error, ErrorKind, Family, Measure, Options, Question};

const FILE: &str = "gridcount.checkpoint";

fn folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("checkpoints").join(name);
    let _ = fs::remove_dir_all(&folder);
    folder
}

fn corners(size: &str) -> Question {
    on(Family::Paths, size).start(Cell::TOP_LEFT).end(Cell::BOTTOM_RIGHT)
}

/// Cancels a count once so much of it is done. Also gives the first progress that it reported.
fn count_until(
    share: f64,
    question: &Question,
    options: Options,
) -> (Result<gridcount::Count, Error>, f64) {
    let (cancel, first) = (Cancel::default(), Arc::new(Mutex::new(None)));
    let reported = first.clone();
    let options = options.cancel(cancel.clone()).progress(move |done| {
        reported.lock().unwrap().get_or_insert(done);
        if done > share {
            cancel.cancel();
        }
    });
    let outcome = gridcount::count(question, &options);
    (outcome, first.lock().unwrap().unwrap_or(1.0))
}

/// One for each kind of state. A fixture has the name of each.
fn kinds() -> Vec<(&'static str, Question, Options)> {
    let lattice = || Options::default().engine(Engine::Lattice);
    let frontier = || Options::default().engine(Engine::Frontier);
    vec![
        ("twins", corners("8x80"), lattice()),
        ("middle-row", on(Family::ClosedTours, "8x121"), lattice()),
        ("two-legs", on(Family::Paths, "6x90").start(Cell::new(2, 3)), lattice()),
        ("cuts", on(Family::Cuts, "7x70"), lattice()),
        ("by-size", on(Family::Cycles, "5x40").by(Measure::Cells), lattice()),
        ("modular", on(Family::Tours, "6x50").modulo(1_000_000_007), lattice()),
        ("moduli", on(Family::Cycles, "8x200"), lattice().memory(400_000)),
        ("frontier-routes", on(Family::Paths, "5x40").block(Cell::new(2, 2)), frontier()),
        ("frontier-sizes", corners("4x12").by(Measure::Steps), frontier()),
        ("frontier-cuts", on(Family::Cuts, "5x30"), frontier()),
        ("symmetry", on(Family::Cycles, "6x6").up_to_symmetry(), Options::default()),
        ("subset", on(Family::Locks, "3x4").by(Measure::Cells), Options::default()),
    ]
}

#[test]
fn a_cancelled_count_goes_on_from_where_it_stopped() {
    let shared = [
        ("shards", on(Family::Cycles, "13x13"), Options::default().engine(Engine::Frontier)),
        ("narrow", corners("14x14"), Options::default().memory(10_500_000)),
    ];
    for (name, question, options) in kinds().into_iter().chain(shared) {
        let (expected, folder) = (gridcount::count(&question, &Options::default()), folder(name));
        let mut stopped_at = 0.0;
        for (share, threads) in [(0.1, 1), (0.3, 3), (0.5, 2), (0.7, 1), (2.0, 1)] {
            let options = options.clone().checkpoint(&folder).threads(threads);
            let (outcome, first) = count_until(share, &question, options);
            // The parts of a count weigh differently on other threads.
            assert!(first > stopped_at - 0.2, "{name} began at {first}, not {stopped_at}");
            match outcome {
                Err(error) => assert_eq!(error.kind(), ErrorKind::Cancelled, "{name}: {error}"),
                whole => assert_eq!((&whole, share > 0.3), (&expected, true), "{name}"),
            }
            stopped_at = share;
        }
        let (again, first) = count_until(0.0, &question, options.checkpoint(&folder).memory(1));
        assert_eq!((again, first), (expected, 1.0), "{name}");
    }
}

/// `GRIDCOUNT_WRITE_FIXTURES=1` writes those that are missing. Those that exist must never change.
#[test]
fn stored_checkpoints_of_version_1_go_on() {
    for (name, question, options) in kinds() {
        let stored = format!("{}/tests/fixtures/checkpoints-v1/{name}", env!("CARGO_MANIFEST_DIR"));
        let folder = folder(&format!("stored-{name}"));
        let options = options.checkpoint(&folder).threads(1);
        if std::env::var_os("GRIDCOUNT_WRITE_FIXTURES").is_some() && !Path::new(&stored).exists() {
            // Only in its middle row does a board of odd length have two fronts.
            let mut share = if name == "middle-row" { 0.99 } else { 0.6 };
            while count_until(share, &question, options.clone()).0.is_ok() {
                fs::remove_dir_all(&folder).unwrap();
                share -= 0.002;
            }
            fs::copy(folder.join(FILE), &stored).unwrap();
        }
        fs::create_dir_all(&folder).unwrap();
        fs::copy(&stored, folder.join(FILE)).unwrap();
        let (outcome, first) = count_until(2.0, &question, options);
        assert_eq!(outcome, gridcount::count(&question, &Options::default()), "{name}");
        assert!(first > 0.3, "{name} began again, at {first}");
    }
}

#[test]
fn a_table_keeps_its_finished_terms() {
    let (question, folder) = (on(Family::Cycles, "NxN"), folder("table"));
    let terms = |last, options: &Options| -> Vec<_> {
        gridcount::table(&question, 1..=last, options).unwrap().map(Result::unwrap).collect()
    };
    let saving = Options::default().checkpoint(&folder);
    let plain = terms(9, &Options::default());
    assert_eq!(terms(8, &saving), plain[..8]);
    assert_eq!(terms(8, &saving.clone().memory(1)), plain[..8]);
    assert_eq!(terms(9, &saving), plain);
}

#[test]
fn a_damaged_checkpoint_is_named_and_left_alone() {
    let (question, folder) = (corners("8x40"), folder("damaged"));
    let (options, path) = (Options::default().checkpoint(&folder), folder.join(FILE));
    count_until(0.5, &question, options.clone()).0.unwrap_err();
    let (whole, mut rng) = (fs::read(&path).unwrap(), rng(1));
    let mut spoiled = vec![Vec::new(), [&whole[..], b"\n"].concat()];
    for _ in 0..40 {
        let (mut flipped, at) = (whole.clone(), rng.usize(..whole.len()) >> rng.u8(..8));
        flipped[at] ^= 1 << rng.u8(..8);
        spoiled.extend([flipped, whole[..at].to_vec()]);
    }
    for bytes in spoiled {
        fs::write(&path, &bytes).unwrap();
        let error = gridcount::count(&question, &options).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::BadInput);
        assert!(error.to_string().contains(FILE), "{error}");
        assert_eq!(fs::read(&path).unwrap(), bytes);
    }
    fs::write(&path, "gridcount-checkpoint 2\n").unwrap();
    let error = gridcount::count(&question, &options).unwrap_err();
    assert!(error.to_string().contains("use a later gridcount"), "{error}");
}

#[test]
fn the_checkpoint_of_another_question_is_named_and_left_alone() {
    let folder = folder("other");
    let (own, options) = (on(Family::Paths, "5x5"), Options::default().checkpoint(&folder));
    gridcount::count(&own.clone().start(Cell::new(9, 9)), &options).unwrap_err();
    gridcount::count(&own, &options).unwrap();
    let saved = fs::read(folder.join(FILE)).unwrap();
    let map = gridcount::Board::from_map(".....\n".repeat(4) + "....#", &Default::default());
    for other in [
        on(Family::Paths, "5x6"),
        on(Family::Tours, "5x5"),
        own.clone().directed(),
        own.clone().modulo(7),
        own.clone().steps(..=9),
        own.clone().block(Cell::CENTER),
        Question::new(Family::Paths, map.unwrap()),
    ] {
        let error = gridcount::count(&other, &options).unwrap_err();
        assert!(error.to_string().contains("another question, `count paths 5x5`"), "{error}");
        assert_eq!(fs::read(folder.join(FILE)).unwrap(), saved);
    }
}

#[test]
fn one_folder_serves_one_count_at_a_time() {
    let (question, folder) = (on(Family::Cycles, "NxN"), folder("busy"));
    let table = || gridcount::table(&question, 1..=3, &Options::default().checkpoint(&folder));
    let _first = table().unwrap();
    assert!(table().unwrap_err().to_string().contains("another count is using it"));
}

fn command(args: &str, folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridcount"));
    command.args(args.split(' ')).args(["--checkpoint-every", "1ms", "--checkpoint"]).arg(folder);
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn text(output: &Output) -> (Option<i32>, &str, &str) {
    let [out, err] = [&output.stdout, &output.stderr].map(|bytes| str::from_utf8(bytes).unwrap());
    (output.status.code(), out.trim(), err)
}

/// OEIS A007764.
const PATHS: (&str, &str) = (
    "count paths 15x15 --from top-left --to bottom-right",
    "227449714676812739631826459327989863387613323440",
);

#[test]
fn a_count_that_is_killed_at_random_moments_comes_out_right() {
    let narrow = format!("{} --memory 16M", PATHS.0);
    let counts = [
        PATHS,
        (&narrow, PATHS.1),
        ("count cycles 12x12 --engine frontier", "109331355810135629946698361371"),
        ("count locks 4x5", "162203611691767622"),
    ];
    let mut rng = rng(2);
    for (at, (args, expected)) in counts.into_iter().enumerate() {
        let started = Instant::now();
        let whole = command(args, &folder("timed")).output().unwrap();
        let (took, folder) = (started.elapsed(), folder(&format!("killed-{at}")));
        assert_eq!(text(&whole).1, expected, "{whole:?}");
        for _ in 0..6 {
            let mut child = command(args, &folder).spawn().unwrap();
            std::thread::sleep(took.mul_f64(0.3 * rng.f64()));
            child.kill().unwrap();
            let killed = child.wait_with_output().unwrap();
            assert!(
                matches!(text(&killed), (None, "", _)) || text(&killed).1 == expected,
                "{killed:?}"
            );
        }
        assert_eq!(text(&command(args, &folder).output().unwrap()).1, expected, "{args}");
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_saves_and_a_full_disk_keeps_what_was_saved() {
    let (args, folder) = (format!("{} --memory 16M --threads 1", PATHS.0), folder("interrupted"));
    let child = command(&args, &folder).spawn().unwrap();
    while !folder.join(FILE).exists() {
        std::thread::sleep(Duration::from_millis(1));
    }
    Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap();
    let interrupted = child.wait_with_output().unwrap();
    assert!(matches!(text(&interrupted), (Some(130), "", err) if err.contains("goes on from")));

    let saved = fs::read(folder.join(FILE)).unwrap();
    if cfg!(target_os = "linux") {
        std::os::unix::fs::symlink("/dev/full", folder.join("gridcount.partial")).unwrap();
        let full = command(&args, &folder).output().unwrap();
        assert!(matches!(text(&full), (Some(2), "", err) if err.contains("No space")), "{full:?}");
        assert_eq!(fs::read(folder.join(FILE)).unwrap(), saved);
    }
    assert_eq!(text(&command(&args, &folder).output().unwrap()).1, PATHS.1);
}
