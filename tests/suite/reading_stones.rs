//! Every form of a board of stones reads alike, here and in the parser of puzz.link.

use crate::support::{damaged, on, rng};
use gridcount::Family::Goishi;
use gridcount::goishi::{self, Recipe};
use gridcount::{Board, Error, Options, Question};

const MAP: &str = "oooo\n..oo\n.o..\n";
const URL: &str = "https://puzz.link/p?goishi/4/3/1io";
const PZPRV3: &str = "pzprv3\ngoishi\n3\n4\n0 0 0 0 \n. . 0 0 \n. 0 . . \n";

/// The first answer, which names every stone.
fn read(text: impl AsRef<[u8]>) -> Result<Option<Vec<(usize, usize)>>, Error> {
    let question = Question::new(Goishi, Board::from_stones(text, &Default::default())?);
    let solved = gridcount::solve(&question, &Options::default())?;
    Ok(solved.solution().and_then(|answer| answer.cells()))
}

#[test]
fn every_form_reads_alike() {
    let expected = read(MAP).unwrap();
    assert_eq!(expected.as_ref().map(Vec::len), Some(7));
    for text in [
        "Seven stones\r\n3 4\r\nO*#●\r\n-_oo\r\n·o..".into(),
        "o,o,o,o\n.,.,o,o\n.,o,.,.".into(),
        format!("{URL}\n{MAP}"),
        r#"{"board":["oooo","..oo",".o.."],"url":""}"#.into(),
        format!("  <{URL}>\n"),
        "http://pzv.jp/p.html?goishi_edit/4/3/1ir/".into(),
        "puzz.link/p?goishi%2F4%2F3%2F1IO=&utm_source=feed".into(),
        PZPRV3.into(),
        "\u{FEFF}pzprv3.1\r\ngoishi\r\n3\r\n4\r\n1 2 0 0\r\n. . 0 0\r\n. 0 . .\r\nhistory:{}"
            .to_owned(),
    ] {
        assert_eq!(read(&text), Ok(expected.clone()), "{text}");
    }
    let digits = Board::from_stones("1111\n0011\n0100", &"1=stone,0=empty".parse().unwrap());
    let question = Question::new(Goishi, digits.unwrap());
    assert!(gridcount::solve(&question, &Options::default()).unwrap().is_unique());
}

#[test]
fn faults_are_named() {
    for (text, cause) in [
        (URL.replace("1io", "1i"), "has 2 digits, but 3 rows of 4 need 3"),
        (URL.replace("1io", "1iz"), "digit 3"),
        (URL.replace("goishi", "nurikabe"), "'nurikabe'"),
        (URL.replace("4/3", "4000/3000"), "past the limit"),
        ("https://puzz.link/".into(), "no board in it"),
        (format!("{URL}\n{URL}"), "line 2: a second URL"),
        (PZPRV3.replace("3\n4", "2\n3"), "line 5: this row has 4 fields"),
        (PZPRV3.replace("3\n4", "4\n3"), "give 4 rows, but 3 follow"),
        (PZPRV3.replace(". . 0", ". # 0"), "line 6, field 2"),
        (PZPRV3.repeat(2), "line 8: a second pzprv3"),
        ("1111\n0011\n0100".into(), "1=stone,0=empty"),
        ("oo\no@".into(), "line 2, column 2"),
    ] {
        let message = read(&text).unwrap_err().to_string();
        assert!(message.contains(cause), "{text}\n{message}");
    }
}

#[test]
fn damaged_text_never_panics() {
    let (mut rng, mut accepted) = (rng(1), 0);
    for _ in 0..20_000 {
        let text = damaged(&mut rng, &[MAP, URL, PZPRV3], "019ov./?&%{ \n●");
        accepted += usize::from(Board::from_stones(text, &Default::default()).is_ok());
    }
    assert!(accepted > 2000, "{accepted}");
}

#[test]
#[ignore = "needs the npm package pzpr, which scripts/test installs"]
fn puzz_link_reads_what_is_written_and_writes_what_is_read() {
    const SCRIPT: &str = "
        const pzpr = require('pzpr');
        for (const text of process.argv.slice(1)) {
            new pzpr.Puzzle().open(text, (puzzle) => {
                const marks = Array.from(puzzle.board.cell, (cell) => (cell.ques === 7 ? '.' : 'o'));
                const shown = [puzzle.board.cols, marks.join(''), puzzle.getURL(), puzzle.getFileData()];
                console.log(JSON.stringify(shown));
            });
        }";
    for (size, stones) in [("3x4", 7), ("5x9", 16), ("7x6", 15), ("4x11", 14), ("10x10", 25)] {
        let recipe = Recipe::new(stones, 1).count(2);
        for puzzle in goishi::generate(&on(Goishi, size), &recipe, &Options::default()).unwrap() {
            let (puzzle, mut node) = (puzzle.unwrap(), std::process::Command::new("node"));
            let output =
                node.args(["-e", SCRIPT, &puzzle.to_url(), &puzzle.to_pzprv3()]).output().unwrap();
            let lines = String::from_utf8(output.stdout).unwrap();
            assert_eq!(lines.lines().count(), 2, "{}", String::from_utf8_lossy(&output.stderr));
            for line in lines.lines() {
                let (cols, marks, url, file): (usize, String, String, String) =
                    serde_json::from_str(line).unwrap();
                assert_eq!((cols, marks), (puzzle.rows()[0].len(), puzzle.rows().concat()));
                assert_eq!(read(file), Ok(puzzle.answer().cells()));
                // In its own links it crops the board to the stones, and adds a margin.
                let moves = |cells: Vec<(usize, usize)>| -> Vec<_> {
                    let pairs = cells.array_windows();
                    pairs.map(|[a, b]| (b.0.wrapping_sub(a.0), b.1.wrapping_sub(a.1))).collect()
                };
                assert_eq!(read(url).unwrap().map(moves), puzzle.answer().cells().map(moves));
            }
        }
    }
}
