//! The files that the command writes: nothing else is written over, and nothing found is dropped.
#![cfg(all(feature = "cli", unix))]

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

/// An empty folder, and a shell in it that knows `gridcount`.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn file(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn shell(&self, line: &str) -> Command {
        let own = Path::new(env!("CARGO_BIN_EXE_gridcount")).parent().unwrap().display();
        let mut shell = Command::new("sh");
        shell.env("PATH", format!("{own}:{}", std::env::var("PATH").unwrap()));
        shell.args(["-c", line]).current_dir(&self.0);
        shell
    }

    /// Gives standard output.
    #[track_caller]
    fn run(&self, line: &str, status: i32, message: &str) -> String {
        let output = self.shell(line).output().unwrap();
        let err = String::from_utf8_lossy(&output.stderr);
        let is_expected = output.status.code() == Some(status) && err.contains(message);
        assert!(is_expected, "{line}: {output:?}");
        String::from_utf8_lossy(&output.stdout).into()
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.file(name)).unwrap()).into()
    }

    fn files(&self) -> usize {
        fs::read_dir(&self.0).unwrap().count()
    }
}

#[test]
fn an_input_is_never_written_over() {
    let folder = Folder::new();
    folder.run(r"printf '1 1\n1 1\n' > m.svg; ln m.svg hard.svg; ln -s m.svg soft.svg", 0, "");
    for line in [
        "solve tours m.svg --output m.svg",
        "list tours m.svg --output ./hard.svg",
        "sample tours soft.svg --output m.svg",
        "heatmap tours m.svg --output soft.svg",
        "solve tours - --output m.svg < hard.svg",
        "best tours 2x2 --min --weights m.svg --output m.svg",
        "best tours 2x2 --min --weights - --output m.svg < m.svg",
        "hint goishi m.svg --output m.svg",
        "census goishi m.svg --list --output a.svg --answers m.svg",
        "generate goishi 2x2 --stones 3 --mask m.svg --output m.svg",
        "formula tours 2xN --weights m.svg --certificate m.svg",
    ] {
        folder.run(&format!("gridcount {line}"), 2, "this command reads it");
    }
    assert_eq!((&*folder.text("m.svg"), folder.files()), ("1 1\n1 1\n", 3));
}

#[test]
fn a_file_of_another_kind_is_refused_before_the_work() {
    let folder = Folder::new();
    let ours = "gridcount solve tours 2x2 -o ours.svg && gridcount solve tours 2x2 -o ours.png";
    folder.run(ours, 0, "");
    let [svg, png] = ["ours.svg", "ours.png"].map(|name| fs::read(folder.file(name)).unwrap());
    let others = [&b"notes"[..], b"{\"format\": \"other\"}", b"<html><svg/></html>", b"see <svg>"];
    // The work would be refused too, but with another status.
    for (line, name, picture) in [
        ("formula paths 40xN --certificate", "notes.txt", &svg),
        ("sample paths 30x30 --output", "a.svg", &png),
        ("heatmap paths 30x30 --output", "a.png", &svg),
        ("census goishi 7x7 --list --output new.svg --answers", "a.svg", &png),
    ] {
        for bytes in others.into_iter().chain([&picture[..]]) {
            fs::write(folder.file(name), bytes).unwrap();
            folder.run(&format!("gridcount {line} {name}"), 2, "it exists, and is not");
            assert_eq!(fs::read(folder.file(name)).unwrap(), bytes);
        }
    }
    let both = "ln -s b.svg c.svg; gridcount census goishi 3x4 --list -o b.svg --answers c.svg";
    folder.run(both, 2, "names the file of --output");
    folder.run("ln -s no/a.svg lost.svg; gridcount sample paths 30x30 -o lost.svg", 2, "folder");
    folder.run("ln -s loop.svg loop.svg; gridcount sample paths 30x30 -o loop.svg", 2, "link");
}

#[test]
fn an_earlier_output_an_empty_file_and_a_device_are_written() {
    let folder = Folder::new();
    for (line, name) in [
        ("solve tours 2x2 --output", "a.svg"),
        ("solve tours 2x2 --output", "a.png"),
        ("formula tours 2xN --certificate", "2xN"),
    ] {
        folder.run(&format!(": > {name}; gridcount {line} {name}"), 0, "");
        let first = folder.text(name);
        folder.run(&format!("gridcount {} {name}", line.replace("tours", "cycles")), 0, "");
        assert!(!first.is_empty() && folder.text(name) != first, "{name}");
    }
    let edited = "\u{FEFF}<?xml version=\"1.0\"?>\n<!-- edited -->\n<!DOCTYPE svg>\n<svg\n/>";
    fs::write(folder.file("a.svg"), edited).unwrap();
    folder.run("gridcount solve tours 2x2 --output a.svg", 0, "");
    assert!(folder.text("a.svg").starts_with("<svg "));

    let formula = "gridcount formula tours 2xN --certificate";
    let report = folder.run(&format!("{formula} /dev/null"), 0, "");
    let piped = folder.run(&format!("{formula} /dev/stdout"), 0, "");
    assert!(piped.starts_with('{') && piped.ends_with(&report));
    folder.run(&format!("echo before > log; {formula} /dev/stdout >> log"), 0, "");
    assert_eq!(folder.text("log"), format!("before\n{piped}"));
}

#[test]
fn a_write_follows_links_keeps_the_mode_and_fails_whole() {
    let folder = Folder::new();
    let mode = |name| fs::metadata(folder.file(name)).unwrap().permissions().mode() & 0o777;
    folder.run("umask 027; ln -s real.svg link.svg; gridcount solve tours 2x2 -o link.svg", 0, "");
    assert_eq!(mode("real.svg"), 0o640);
    let (first, again) = (folder.text("real.svg"), "gridcount list tours 3x3 -o link.svg");
    folder.run(&format!("trap '' XFSZ; ulimit -f 1; {again}"), 2, "cannot write link.svg");
    assert_eq!((folder.text("real.svg"), folder.files()), (first.clone(), 2));
    folder.run(&format!("chmod 664 real.svg; umask 077; {again}"), 0, "");
    assert!(folder.file("link.svg").is_symlink() && folder.text("real.svg") != first);
    assert_eq!(mode("real.svg"), 0o664);
}

#[test]
fn an_interrupted_search_keeps_its_sheet() {
    let folder = Folder::new();
    for (line, name) in [
        ("generate goishi 8x8 --stones 24 --count 5000", "-INT"),
        ("generate zip 6x6 --count 5000", "-TERM"),
        ("list paths 20x20 --limit 2500", "-INT"),
    ] {
        let mut shell = folder.shell(&format!("exec gridcount {line} --json --output a.svg"));
        let mut child = shell.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        // The full pipe keeps it from finishing.
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let first = lines.by_ref().take(2).count();
        Command::new("kill").args([name, &child.id().to_string()]).status().unwrap();
        let mut notes = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
        assert!(notes.any(|note| note.starts_with("saving")), "{line}");
        let (found, last) = (first + lines.count(), notes.last().unwrap());
        assert!(last.contains(&format!("the sheet has the first {found}")), "{line}: {last}");
        assert_eq!(child.wait().unwrap().code(), Some(130));
        let each = if line.starts_with("list") { 1 } else { 2 };
        assert_eq!(folder.text("a.svg").matches("<g transform").count(), each * found, "{line}");
    }
}

#[test]
fn a_search_for_many_puzzles_says_how_it_stands() {
    let folder = Folder::new();
    let mut shell = folder.shell("exec gridcount generate zip 7x7 --count 1e9");
    let mut child = shell.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let mut notes = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    let is_told = notes.any(|note| note.contains(" of 1000000000 found; at this pace"));
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(is_told);
}

#[test]
fn a_sheet_keeps_to_the_budget() {
    let folder = Folder::new();
    let many = "gridcount sample locks 6x6 --dots 4 --samples 10000 --memory 20M --output a.svg";
    folder.run(many, 3, "a sheet of 10000 would need");
    // All its pixels would take 60 MB.
    if cfg!(target_os = "linux") {
        let large = "gridcount sample tours 6x6 --samples 75 --threads 1 --output a.png";
        folder.run(&format!("ulimit -d 30000; {large}"), 0, "");
        let png = fs::read(folder.file("a.png")).unwrap();
        let side = |at: usize| u32::from_be_bytes(png[at..at + 4].try_into().unwrap());
        assert!(side(16) * side(20) > 15_000_000 && png[png.len() - 8..].starts_with(b"IEND"));
    }
}
