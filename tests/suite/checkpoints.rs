//! A count that is stopped at any moment goes on to the same number, and a checkpoint that is not
//! its own is never used.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use crate::support::typed::Typed;
use crate::support::{corners, forcing, on, rng};
use gridcount::{
    Cancel, Cell, Count, Engine, Error, ErrorKind, Family, Measure, Options, Question,
};

const FILE: &str = "gridcount.checkpoint";

fn folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("checkpoints").join(name);
    let _ = fs::remove_dir_all(&folder);
    folder
}

/// Cancels a count once so much of it is done. Also gives the first progress that it reported.
fn count_until(share: f64, question: &Question, options: Options) -> (Result<Count, Error>, f64) {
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
    let lattice = || forcing(Engine::Lattice);
    let frontier = || forcing(Engine::Frontier);
    vec![
        ("twins", corners(Family::Paths, "8x80"), lattice()),
        ("middle-row", on(Family::ClosedTours, "8x121"), lattice()),
        ("two-legs", on(Family::Paths, "6x90").start(Cell::new(2, 3)), lattice()),
        ("cuts", on(Family::Cuts, "7x70"), lattice()),
        ("by-size", on(Family::Cycles, "5x40").by(Measure::Cells), lattice()),
        ("modular", on(Family::Tours, "6x50").modulo(1_000_000_007), lattice()),
        ("middle-cell", corners(Family::Paths, "61x9"), lattice()),
        ("moduli", on(Family::Cycles, "8x200"), lattice().memory(400_000)),
        ("frontier-routes", on(Family::Paths, "5x40").block(Cell::new(2, 2)), frontier()),
        ("frontier-sizes", corners(Family::Paths, "4x12").by(Measure::Steps), frontier()),
        ("frontier-cuts", on(Family::Cuts, "5x30"), frontier()),
        ("symmetry", on(Family::Cycles, "6x6").up_to_symmetry(), Options::default()),
        (
            "rules",
            Typed::new("arrays 6x30 --values 0..2 --rule x != x[1,1] --by total(x == 0)")
                .question(),
            frontier(),
        ),
        ("tiles", Typed::new("tilings 6x40 --tile trominoes").question(), frontier()),
        ("subset", on(Family::Locks, "3x4").by(Measure::Cells), Options::default()),
        ("subset-midway", on(Family::Locks, "16x16").cells(..=3), Options::default()),
    ]
}

#[test]
fn a_cancelled_count_goes_on_from_where_it_stopped() {
    let shared = [
        ("shards", on(Family::Cycles, "13x13"), forcing(Engine::Frontier)),
        ("narrow", corners(Family::Paths, "14x14"), Options::default().memory(10_500_000)),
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

#[test]
fn a_long_layer_of_locks_is_saved_midway() {
    // The work of the first is all in its last layer. The other's layers have rows to keep.
    for (size, dots) in [("8x8", 5), ("5x5", 10)] {
        let question = on(Family::Locks, size).cells(..=dots).by(Measure::Cells);
        let folder = folder(&format!("layer-{size}"));
        let options = Options::default().checkpoint(&folder).threads(1);
        let mut midway = 0;
        for share in [0.2, 0.35, 0.5, 0.65] {
            let (outcome, first) = count_until(share, &question, options.clone());
            assert_eq!(outcome.unwrap_err().kind(), ErrorKind::Cancelled, "{size} at {share}");
            assert!(share < 0.3 || (first - share).abs() < 0.15, "{size}: {first} at {share}");
            midway += usize::from(state(&folder)["place"]["subset"]["sets"].is_u64());
        }
        assert!(midway >= 2, "{size}");
        let plain = gridcount::count(&question, &Options::default());
        assert_eq!(gridcount::count(&question, &options), plain);
    }
}

#[test]
fn a_fold_is_saved_while_its_halves_meet() {
    let (question, folder) = (corners(Family::Paths, "10x200"), folder("meeting"));
    let options = forcing(Engine::Lattice).checkpoint(&folder).threads(1);
    let error = count_until(0.99, &question, options.clone()).0.unwrap_err();
    assert!(error.to_string().contains("goes on from"), "{error}");
    assert_eq!(state(&folder)["place"]["lattice"]["rows"], 100);
    let plain = gridcount::count(&question, &Options::default());
    assert_eq!(gridcount::count(&question, &options), plain);
}

#[test]
fn a_count_of_one_step_promises_nothing_and_keeps_its_result() {
    for question in [on(Family::ClosedTours, "8x1e12").modulo(97), on(Family::Goishi, "4x4")] {
        let options = Options::default().checkpoint(folder("one-step"));
        let error = count_until(-1.0, &question, options.clone()).0.unwrap_err();
        assert_eq!(error.to_string(), "interrupted before there was anything to save");
        let whole = gridcount::count(&question, &options);
        assert_eq!(whole, gridcount::count(&question, &Options::default()));
        assert_eq!(count_until(-1.0, &question, options), (whole, 1.0));
    }
}

#[test]
fn the_drafts_of_a_killed_count_are_cleared_and_other_files_stay() {
    let folder = folder("drafts");
    let names = ["gridcount.checkpoint.aB3xYz.partial", "notes.partial", "gridcount.lock"];
    fs::create_dir_all(&folder).unwrap();
    names.iter().for_each(|name| fs::write(folder.join(name), "text").unwrap());
    gridcount::count(&corners(Family::Paths, "3x3"), &Options::default().checkpoint(&folder))
        .unwrap();
    let is_kept = |name| fs::read(folder.join(name)).is_ok_and(|bytes| bytes == b"text");
    assert_eq!(names.map(is_kept), [false, true, true]);
}

/// What the checkpoint's header says of the job under way.
fn state(folder: &Path) -> serde_json::Value {
    let bytes = fs::read(folder.join(FILE)).unwrap_or_default();
    let header = bytes.split(|&byte| byte == b'\n').nth(1).unwrap_or(b"{}");
    serde_json::from_slice::<serde_json::Value>(header).unwrap()["state"].take()
}

/// `GRIDCOUNT_WRITE_FIXTURES=1` writes those that are missing. Those that exist must never change.
#[test]
fn stored_checkpoints_of_version_1_go_on() {
    for (name, question, options) in kinds() {
        let stored = format!("{}/tests/fixtures/checkpoints-v1/{name}", env!("CARGO_MANIFEST_DIR"));
        let folder = folder(&format!("stored-{name}"));
        let options = options.checkpoint(&folder).threads(1);
        if std::env::var_os("GRIDCOUNT_WRITE_FIXTURES").is_some() && !Path::new(&stored).exists() {
            // Only at its very end does a board of odd length have two fronts, or end within a row.
            let mut share = if name.starts_with("middle") { 0.99 } else { 0.6 };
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
    let (question, folder) = (corners(Family::Paths, "8x40"), folder("damaged"));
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
            let (status, out, _) = text(&killed);
            assert!(status.is_none() && out.is_empty() || out == expected, "{killed:?}");
        }
        assert_eq!(text(&command(args, &folder).output().unwrap()).1, expected, "{args}");
    }
}

fn signal(child: &Child, name: &str) {
    Command::new("kill").args([name, &child.id().to_string()]).status().unwrap();
}

/// Starts a count, and waits until it has saved a state.
fn under_way(mut command: Command, folder: &Path) -> Child {
    let child = command.spawn().unwrap();
    while state(folder).is_null() {
        std::thread::sleep(Duration::from_millis(1));
    }
    child
}

/// The command, after some words of the shell.
fn after(words: &str, command: &Command) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{words}; exec \"$@\""), "sh"]);
    shell.arg(command.get_program()).args(command.get_args());
    shell.stdout(Stdio::piped()).stderr(Stdio::piped());
    shell
}

#[cfg(unix)]
#[test]
fn each_signal_to_stop_saves_first() {
    for name in ["-INT", "-TERM", "-HUP"] {
        let folder = folder(&format!("signal{name}"));
        let mut count = command("count cycles 14x3000 --threads 1", &folder);
        // SAFETY: `signal` may be called between a fork and an exec.
        #[allow(unsafe_code)]
        unsafe {
            // The tests themselves may be under nohup.
            std::os::unix::process::CommandExt::pre_exec(&mut count, || {
                libc::signal(libc::SIGHUP, libc::SIG_DFL);
                Ok(())
            });
        }
        let child = under_way(count, &folder);
        signal(&child, name);
        let stopped = child.wait_with_output().unwrap();
        let goes_on =
            matches!(text(&stopped), (Some(130), "", err) if err.contains("goes on from"));
        assert!(goes_on, "{name}: {stopped:?}");
    }
}

#[cfg(unix)]
#[test]
fn a_hangup_that_was_ignored_stays_ignored() {
    let (args, folder) = (format!("{} --memory 16M --threads 1", PATHS.0), folder("nohup"));
    let child = under_way(after("trap '' HUP", &command(&args, &folder)), &folder);
    signal(&child, "-HUP");
    assert_eq!(text(&child.wait_with_output().unwrap()).1, PATHS.1);
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_at_once_where_nothing_can_be_saved() {
    let args = "count closed-tours 14x1e12 --mod 2^3000";
    let mut child = command(args, &folder("powering")).spawn().unwrap();
    let mut notes = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(notes.any(|note| note.contains("forecast")));
    signal(&child, "-INT");
    assert_eq!(notes.collect::<Vec<_>>(), ["interrupted"]);
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

#[cfg(unix)]
#[test]
fn a_full_disk_keeps_what_was_saved() {
    let (args, folder) = (format!("{} --memory 16M --threads 1", PATHS.0), folder("full"));
    let child = under_way(command(&args, &folder), &folder);
    signal(&child, "-INT");
    assert_eq!(child.wait_with_output().unwrap().status.code(), Some(130));
    let saved = fs::read(folder.join(FILE)).unwrap();
    let full = after("trap '' XFSZ; ulimit -f 0", &command(&args, &folder)).output().unwrap();
    assert!(matches!(text(&full), (Some(2), "", err) if err.contains("still there")), "{full:?}");
    assert_eq!(fs::read(folder.join(FILE)).unwrap(), saved);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
    assert_eq!(text(&command(&args, &folder).output().unwrap()).1, PATHS.1);
}
