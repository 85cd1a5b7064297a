//! A map as people save it reads like the clean one, or is refused with the place and the cause.

use fastrand::Rng;
use gridcount::{Board, Cell, Error, ErrorKind, Family, Legend, Natural, Question};

use crate::reading_weights::count;

/// It has 16 tours. Dropping or misreading a row or a column changes that.
const CLEAN: &str = "S....#\n......\n..#...\n......\n.....E\n";
/// It has 4 tours.
const DIGITS: &str = "1 0 0 0 0\n0 0 0 0 0\n0 0 2 0 0\n0 0 0 0 -1\n";
const SIGNED: &str = "0=open,-1=blocked,1=start,2=end";

fn read(map: impl AsRef<[u8]>, legend: &str) -> Result<Board, Error> {
    Board::from_map(map, &if legend.is_empty() { Legend::default() } else { legend.parse()? })
}

fn tours(map: impl AsRef<[u8]>, legend: &str) -> Result<u64, Error> {
    count(&Question::new(Family::Tours, read(map, legend)?))
}

fn parted(separator: &str, around: (&str, &str)) -> String {
    let row = |line: &str| line.chars().map(String::from).collect::<Vec<_>>().join(separator);
    CLEAN.lines().map(|line| format!("{}{}{}\n", around.0, row(line), around.1)).collect()
}

#[test]
fn every_way_of_typing_a_map_reads_alike() {
    let maps = [
        CLEAN.into(),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', "  \n\n"),
        CLEAN.trim_end().into(),
        CLEAN.to_lowercase().replace('#', "x"),
        CLEAN.replace('#', "*"),
        CLEAN.replace('S', "Ｓ").replace('#', "＃"),
        format!("\u{FEFF}{CLEAN}"),
        format!("Warehouse floor, level 2\n{CLEAN}"),
        format!("# Test\nCase 12\n5 6\n{CLEAN}"),
        format!("6 5\n{CLEAN}"),
        format!("```text\n{CLEAN}```\n"),
        format!("Floor plan;;;;;\n;;;;;\n{}", parted(";", ("", ""))),
        parted("", ("\t", "")),
        parted("", ("\"", "\"")),
        parted(" ", ("    ", " ")),
        parted("\u{A0}", ("", "")),
        parted("\t", ("", "")),
        parted(", ", ("", ",")),
        parted(",", (",,", ",,")),
        parted("\",\"", ("\"", "\"")),
        format!("[{}]", parted("','", ("['", "'],"))),
        format!("Floor\n{:?}", CLEAN.lines().collect::<Vec<_>>()),
    ];
    for map in maps {
        assert_eq!(tours(&map, ""), Ok(16), "{map:?}");
    }
}

#[test]
fn a_byte_order_mark_names_the_encoding() {
    for bytes_of in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<u8> = format!("\u{FEFF}{CLEAN}").encode_utf16().flat_map(bytes_of).collect();
        assert_eq!(tours(bytes, ""), Ok(16));
    }
}

#[test]
fn legends_give_symbols_their_meaning() {
    let as_floats = DIGITS.replace(' ', ".000e+00 ").replace('\n', ".0\n");
    let nested = "[[1,0,0,0,0],\n [0,0,0,0,0],\n [0,0,2,0,0],\n [0,0,0,0,-1]]";
    for map in [DIGITS, &format!("5 4\n{DIGITS}"), &as_floats, nested] {
        assert_eq!(tours(map, SIGNED), Ok(4), "{map:?}");
    }
    assert_eq!(tours("1\n0\n2\n-1\n", SIGNED), Ok(1));
    assert_eq!(tours(CLEAN.replace('.', "o"), "O=open"), Ok(16));
    assert_eq!(tours(CLEAN.replace('.', "x"), "x=open"), Ok(16));
    let squares = CLEAN.replace('.', "⬜").replace('#', "⬛\u{FE0F}");
    assert_eq!(tours(squares, "⬜=open,⬛=blocked"), Ok(16));
    assert_eq!(tours("  S....\n  ......\n  .. ...\n  ......\n  .....E\n", "space=blocked"), Ok(16));
    assert_eq!(tours(parted(",", ("", "")).replace('#', ""), "space=blocked"), Ok(16));
    assert_eq!(tours("####\n#S #\n#E #\n####\n", "space=open"), Ok(1));
}

#[test]
fn no_space_that_is_a_cell_is_lost() {
    let maps = [
        ("S  \n   \n  E\n", "space=open", Family::Paths, 12),
        (".. \n.. \n", "space=open", Family::Paths, 49),
        ("   \n # \n   \n", "space=open", Family::Cycles, 1),
        (",,\n,#,\n,,\n", "space=open", Family::Cycles, 1),
        ("...\n   \n...\n", "space=blocked", Family::Cycles, 0),
        (".,.\n,\n.,.\n", "space=blocked", Family::Cycles, 0),
        (" \nFloor\n \n  ..\n  ..\n \n", "space=blocked", Family::Cycles, 1),
    ];
    for (map, legend, family, expected) in maps {
        let question = Question::new(family, read(map, legend).unwrap());
        assert_eq!(count(&question), Ok(expected), "{map:?}");
    }
}

#[test]
fn what_is_passed_over_is_noted() {
    assert!(read(CLEAN, "").unwrap().notes().is_empty());
    assert!(read(format!("My maze\n{CLEAN}"), "").unwrap().notes()[0].contains("'My maze'"));
}

#[test]
fn faults_are_refused_with_their_place_and_cause() {
    let faults = [
        ("", "", "empty"),
        (" ...\n...\n", "", "space=blocked"),
        ("S...\n....\n...\n", "", "line 3, column 4: this row has 3 cells"),
        ("S...\n\n.@..\n", "", "line 3, column 2: unknown symbol '@'"),
        ("S.\n.S\n", "", "line 2, column 2: a second start 'S', after the one at line 1, column 1"),
        ("0 1\n1 0\n", "", "--legend '0=open,1=blocked' or --legend '1=open,0=blocked'"),
        (DIGITS, "", SIGNED),
        ("...\n. .\n", "", "line 2, column 2: there is a gap"),
        (".. ..\n.. ..\n", "", "space=blocked"),
        (".,,.\n.,.,.\n", "", "line 1, column 3: unknown symbol ''"),
        ("3 3\n...\n...\n", "", "line 1, column 1: the header gives the sides 3 and 3"),
        ("1 2\n0 0\n", SIGNED, "a size header or the first row"),
        ("..\n..\n\n..\n", "space=blocked", "line 3, column 1: spaces are cells"),
        ("..\n\n..\n", "space=blocked", "line 2, column 1: spaces are cells"),
        ("S  \n.\n", "space=open", "line 2, column 2: this row has 1 cells"),
        ("[[0,0],[0,[1]]]", SIGNED, "array 2, item 2"),
        ("\n[[0,0],\n[0 0]]", SIGNED, "line 3 column 4"),
        ("PK\u{3}\u{4}\u{14}\0\u{6}abcdefgh", "", "not text"),
        ("\u{1B}[2J\n", "", "'\\u{1b}'"),
        (CLEAN, "0=wall", "one of open, blocked"),
        (CLEAN, "0=open,0=blocked", "another meaning"),
        // None of these first lines is a title.
        ("S..o.#\n......\n", "", "line 1, column 4"),
        ("Soat.\n.....\n", "", "line 1, column 2"),
        ("S... the start is here\n....\n", "", "line 1"),
        ("roughly 1,0,0\n0,0,2\n", SIGNED, "line 1, column 1"),
        ("oooo\n....\n", "", "line 1, column 1"),
        ("ab\ncd\n", "", "line 1, column 1"),
    ];
    for (map, legend, message) in faults {
        let error = read(map, legend).expect_err(map);
        assert_eq!(error.kind(), ErrorKind::BadInput, "{map:?}");
        assert!(error.to_string().contains(message), "{map:?}: {error}");
    }
}

#[test]
fn maps_past_the_limits_are_refused() {
    let maps = [
        ".".repeat(16_000_001),
        ".".repeat(1_000_001),
        ".\n".repeat(1_000_001),
        format!("[[{}0]]", "0,".repeat(1_000_001)),
    ];
    for map in maps {
        assert_eq!(read(map, "0=open").unwrap_err().kind(), ErrorKind::OverLimit);
    }
}

#[test]
fn no_text_makes_a_parser_panic() {
    let pieces = ".|#|S|E|?|!| |\t|,|;|\n|\r|\"|'|[|]|0|1|2|-|e|^|+|_|x|×|=|open|space|Title|é|\
                  \u{FEFF}|\0|99999999999999999999|center|```";
    let mut rng = Rng::with_seed(1);
    let mut boards = 0;
    for _ in 0..60_000 {
        let alphabet = rng.choose_multiple(pieces.split('|'), 6);
        let text: String = (0..rng.usize(..14)).map(|_| alphabet[rng.usize(..6)]).collect();
        let mut bytes = text.clone().into_bytes();
        bytes.extend((0..rng.usize(..2)).map(|_| rng.u8(..)));
        for legend in ["", SIGNED, "space=blocked", "space=open"] {
            boards += usize::from(tours(&text, legend).is_ok())
                + usize::from(read(&bytes, legend).is_ok());
        }
        let _ = (text.parse::<Cell>(), text.parse::<Legend>(), text.parse::<Natural>());
        let _ = Board::from_size(&text);
    }
    assert!(boards > 1000, "only {boards} texts were boards");
}

#[test]
fn an_error_has_its_place_and_its_advice_apart() {
    let question = Question::new(Family::Paths, Board::new(3, 3).unwrap()).via(Cell::new(3, 0));
    let error = count(&question).unwrap_err();
    assert_eq!(error.places(), [gridcount::Place::Flag("via", Some("3,0".into()))]);
    assert_eq!(error.problem(), "that cell is off the 3x3 board");
    assert_eq!(error.advice().unwrap(), "cells are ROW,COL from 0,0 to 2,2");
}
