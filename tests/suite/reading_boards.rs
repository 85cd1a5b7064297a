//! Clues, drawings and files of several boards read like clean ones, or are refused.

use crate::reading_graphs::{DIMACS, HOUSE, counts_with, found, given};
use crate::reading_weights::{count, refused};
use crate::support::{damaged, on, readers, rng};
use gridcount::Family::{self, *};
use gridcount::{Board, Cell, Error, ErrorKind, Format, Options, Question, Reading, Weights};

/// It has 4 answers, and an empty first row and last column.
const ZIP: &str = ". . . .\n. 1 . .\n. . 2 .\n. . 3 .\n";
const LINKS: &str = "A...\n..B.\n.A..\n..B.\n";
const MAZE: &str =
    "+--+--+--+\n|S |     |\n+  +  +  +\n|   ##   |\n+  +--+  +\n|      E |\n+--+--+--+\n";

fn read(family: Family, text: &str) -> Result<Vec<Board>, Error> {
    Board::read(text, family, &Default::default(), None)
}

fn counts(family: Family, text: &str) -> Result<Vec<u64>, Error> {
    counts_with(family, text, &found())
}

fn legend(text: &str) -> Reading {
    found().legend(text.parse().unwrap())
}

/// A text as editors and chats leave it, and below a title.
fn saved(text: &str) -> Vec<String> {
    let titled = format!("My favourite one from Monday\n{text}");
    [crate::reading_graphs::saved(text), vec![titled]].concat()
}

#[test]
fn a_vertex_without_an_edge_is_one() {
    for (text, reading) in [
        (format!("{HOUSE}60\n"), found()),
        (format!("{HOUSE}60 60\n"), given(Format::Edges)),
        (DIMACS.replace("5 6", "6 6"), found()),
        ("Elo?\n".into(), found()),
        (format!("6 6\n{}", HOUSE.replace('0', "")), given(Format::HeadedEdges)),
    ] {
        let counts = [Trees, Cuts].map(|family| counts_with(family, &text, &reading));
        assert_eq!(counts, [Ok(vec![0]), Ok(vec![1])], "{text:?}");
    }
}

#[test]
fn the_icgca_lines_act_as_flags() {
    assert_eq!(counts(Paths, &format!("{DIMACS}t 3 5\n")), Ok(vec![4]));
    assert_eq!(counts(Paths, &format!("{DIMACS}l 3\nt 3 5\n")), Ok(vec![3]));
    refused(counts(Cycles, &format!("{DIMACS}t 3 5\n")), "line t");
}

#[test]
fn names_stay_text() {
    let names = ["<b>&\"'", "a:b", "c\\d\u{7}", "]]>"];
    let board =
        Board::from_edges([], names.iter().copied().zip(names[1..].iter().copied())).unwrap();
    let weights = Weights::read("name,weight\na:b,5\na:b:]]> 1\n", &board);
    assert!(weights.is_ok(), "{weights:?}");
    let question = Question::new(Tours, board.clone()).start(board.cell("]]>").unwrap());
    let solved = gridcount::solve(&question, &Options::default()).unwrap();
    let solution = solved.solution().unwrap();
    let json: serde_json::Value = serde_json::from_str(&solution.to_json()).unwrap();
    assert!(json["cells"].as_array().unwrap().iter().rev().eq(&names));
    let map = gridcount::heatmap(&question, &Options::default()).unwrap();
    let json: serde_json::Value = serde_json::from_str(&map.to_json()).unwrap();
    assert_eq!(json["cells"][0]["cell"], names[0]);
    for svg in [solution.to_svg(), map.to_svg()] {
        assert!(svg.contains("&lt;b&gt;&amp;"), "{svg}");
        assert!(!svg.contains("<b>") && !svg.contains('\u{7}'), "{svg}");
    }
}

#[test]
fn names_that_look_alike_are_noted() {
    let is_noted = |a: &str, b: &str| {
        let board = Board::from_edges([], [(a, "x"), ("x", b)]).unwrap();
        board.notes().iter().any(|note| note.contains("spell them alike"))
    };
    for (a, b) in [("York", "york"), ("York", "York."), ("Besançon", "Besanc\u{327}on")] {
        assert!(is_noted(a, b), "{a} {b}");
    }
    for (a, b) in [("a", "A"), ("node_1_12", "node_11_2"), ("York", "Cork")] {
        assert!(!is_noted(a, b), "{a} {b}");
    }
}

/// A table of symbols that spaces part, with a line round every cell.
fn ruled(text: &str, rule: &str, bar: char) -> String {
    let cells = |row: &str| row.replace(' ', &format!(" {bar} ")).replace('.', " ");
    let rows = text.lines().map(|row| format!("{bar} {} {bar}\n{rule}\n", cells(row)));
    format!("{rule}\n{}", rows.collect::<String>())
}

#[test]
fn the_blank_cells_of_a_table_are_open() {
    for text in [
        "S\t\t\n\t\t\n\t\tE\n".into(),
        "Floor plan,,\nS,,\n,,\n,,E\n".into(),
        "S;;;#\r\n;;;#\r\n;;E;#\r\n".into(),
        ruled("S . .\n. . .\n. . E\n", "+---+---+---+", '|'),
        "3 3\nS..\n...\n\n..E\n".into(),
    ] {
        assert_eq!(counts(Tours, &text), Ok(vec![2]), "{text:?}");
    }
}

#[test]
fn an_arukone_is_filled_unless_it_says_otherwise() {
    let file = |option| format!("pzprv3\narukone\n3\n4\n{option}\nA . . B\n. . . .\nA . . B\n");
    for (text, count) in [
        ("https://puzz.link/p?arukone/4/3/1h2j1h2".into(), 4),
        ("https://puzz.link/p?arukone/e/4/3/1h2j1h2".into(), 30),
        (file("passallcell"), 4),
        (file("dontpassallcell"), 30),
    ] {
        assert_eq!(counts(Numberlink, &text), Ok(vec![count]), "{text}");
    }
    let variant = read(Numberlink, "https://puzz.link/p?numlin/v:/4/3/1h2j1h2");
    assert!(variant.unwrap()[0].notes()[0].contains("variant"));
}

#[test]
fn every_way_of_writing_clues_reads_alike() {
    let links = LINKS.replace("", " ").replace(" \n ", "\n");
    for (family, clean) in [(Zip, ZIP), (Numberlink, &links[1..])] {
        let expected = counts(family, clean).unwrap();
        assert!(expected[0] > 0);
        let table = |mark: &str| clean.replace(' ', mark).replace('.', "");
        let (touching, commas) = (clean.replace(' ', ""), clean.replace(' ', ","));
        let rows: Vec<Vec<_>> = clean.lines().map(|row| row.split(' ').collect()).collect();
        let mut texts = [clean, &touching, &format!("4 4\n{clean}"), &commas].map(saved).concat();
        texts.extend([
            clean.replace('.', "0"),
            clean.replace('.', "__"),
            clean.replace('.', "_").replace(' ', ""),
            clean.replace('.', "-"),
            ruled(clean, "+---+---+---+---+", '|'),
            ruled(clean, "┠───┼───┼───┼───┨", '│'),
            table(","),
            table(";").replace('\n', "\r\n"),
            table("\t"),
            format!("Monday's puzzle,,,\n{}", clean.replace(' ', ",")),
            format!(",,,,,\n,{},,,,,\n", clean.replace(' ', ",").replace('\n', ",\n,")),
            format!("{rows:?}"),
        ]);
        for text in texts {
            assert_eq!(counts(family, &text).as_ref(), Ok(&expected), "{text:?}");
        }
    }
    assert_eq!(counts(Numbrix, "01 00 00\n00 05 00\n00 00 09\n"), Ok(vec![2]));
    assert_eq!(counts_with(Hidato, "1 _ .\n_ 4 .\n", &legend(".=blocked")), Ok(vec![2]));
    assert_eq!(counts_with(Numbrix, "1 0 -1\n0 4 -1\n", &legend("-1=blocked")), Ok(vec![0]));
    // A row of labels alone is no title, and two zeros are a pair.
    assert_eq!(counts(Numberlink, "ABBA\n....\n"), Ok(vec![1]));
    assert_eq!(counts(Numberlink, "0.0\n1.1\n"), Ok(vec![1]));
}

#[test]
fn links_and_files_of_numberlink_read_like_maps() {
    let expected = counts(Numberlink, LINKS);
    for text in [
        "https://puzz.link/p?numlin/4/4/1k2h1j2g",
        "http://pzv.jp/p.html?numlin_play/4/4/-10k+100h-10j+100g",
        "Puzzle 20\nhttps://puzz.link/p?numlin/v:/4/4/1k2h1j2g",
        "https://puzz.link/p?pzprv3/numlin/4/4/1%20.%20.%20./.%20.%202%20./.%201%20.%20./.%20.%202%20./",
        "pzprv3\nnumlin\n4\n4\n1 . . . \n. . 2 . \n. 1 . . \n. . 2 . \n0 0 0 \n0 0 0 \n0 0 0 \n0 0 0 \n",
    ] {
        assert_eq!(counts(Numberlink, text), expected, "{text}");
    }
    let wide = counts(Numberlink, "https://puzz.link/p?numlin/3/2/1g12g2");
    assert_eq!(wide, counts(Numberlink, "A.A\nB.B"));
}

#[test]
fn drawings_have_walls_symbols_and_clues() {
    let boxed = MAZE.replace('+', "┼").replace('-', "─").replace('|', "│");
    let mut texts = saved(MAZE);
    texts.extend([
        boxed,
        format!("#6 edge to edge\n{MAZE}"),
        format!("3 3\n{MAZE}"),
        MAZE.replacen("+--", "+  ", 1),
        MAZE.replace("E |", "E"),
    ]);
    for text in texts {
        assert_eq!(counts(Paths, &text), Ok(vec![1]), "{text}");
    }
    let clued = "+---+---+---+\n| 1         |\n+   +---+   +\n|     2     |\n+   +   +   +\n|         3 |\n+---+---+---+\n";
    assert_eq!(counts(Zip, clued), Ok(vec![1]));
    let cuts = on(Cuts, "3x4").parts(3).block(Cell::TOP_LEFT);
    for cut in gridcount::list(&cuts, 0, &Options::default()).unwrap().take(30) {
        let board = read(Cuts, &cut.unwrap().to_string()).unwrap().remove(0);
        assert_eq!(count(&Question::new(Cuts, board).parts(3)), Ok(1));
    }
}

#[test]
fn each_of_several_boards_gets_an_answer() {
    let (first, second) = ("2 3\n...\n...\n", "4 3\n....\n....\n....\n");
    let digits = |text: &str| text.replace('.', "1 ");
    for (text, reading) in [
        (format!("{first}{second}"), found()),
        (format!("{first}\n{second}\n0 0\n"), found()),
        (format!("2\n{first}{second}"), found()),
        (format!("Case 1\n{first}Case 2\n{second}"), found()),
        (digits(&format!("2 3\n...\n...\n{second}0 0\n")), legend("1=open,0=blocked")),
    ] {
        for text in saved(&text) {
            assert_eq!(counts_with(LoopCovers, &text, &reading), Ok(vec![1, 3]), "{text:?}");
        }
    }
    assert_eq!(counts(Cycles, &format!("{first}0 0\n")), Ok(vec![3]));
    assert_eq!(counts(Trees, "Dlo\nBw\n"), Ok(vec![11, 3]));
    assert_eq!(counts(Zip, &format!("4 4\n{ZIP}{}", "1 2\n12\n")).unwrap().len(), 2);
}

#[test]
fn what_is_ambiguous_or_faulty_is_refused_with_the_way_out() {
    let faults = [
        (Trees, "2 2\n..\n..\n2 2\n..\n..\n3 3\n...\n", "line 7"),
        (Trees, "3\n2 2\n..\n..\n2 2\n..\n..\n", "3 boards, but 2 follow"),
        (Trees, "2 2\n..\n..\n0 0\n2 2\n..\n..\n", "line 5"),
        (Paths, &MAZE.replace("|S |", "|S|"), "line 2, column 3"),
        (Paths, &MAZE.replace("+  +--+  +", "+  +- +  +"), "neither a line nor a gap"),
        (Paths, &MAZE.replace("+  +  +  +\n", ""), "line 6"),
        (Paths, &MAZE.repeat(2), "one whole drawing"),
        (Paths, &MAZE.replace('S', "@"), "line 2, column 2: unknown symbol '@'"),
        (Hidato, "1 _ .\n_ 4 .\n", "'.=blocked'"),
        (Numbrix, "1 - .\n- - 6\n", "'-=open'"),
        (Numbrix, "1 - 0\n0 0 6\n", "'-=blocked'"),
        (Cycles, "...\n...\n\n...\n...\n", "line 3, column 1: this empty line"),
        (Cycles, "..\n\n..\n\n\n..\n\n..\n", "line 4, column 1: this empty line"),
        (Zip, "1 .\n. .\n\n. .\n. 2\n", "could part two boards"),
        (Cycles, "...\n ...\n  ...\n", "line 3, column 1: this row is indented"),
        (Cycles, "+-+-+\n| | |\n+-+-+\n| | |\n+-+-+\n", "give its size, 2x2"),
        (Paths, "type octile\nheight 1\nwidth 2\nmap\n.S\n", "Moving AI"),
        (Tours, "E???\n", "--format map or --format graph6"),
        (Numbrix, "1,,\n,\n,,9\n", "line 2"),
        (Zip, "Monday,,\n,,\n1,,\n,,2\n", "line 2, column 1"),
        (Numberlink, "https://puzz.link/p?numlin/4/4/1k2h", "copy the whole link"),
        (Numberlink, "https://puzz.link/p?numlin/2/1/..", "character 1"),
        (Numberlink, "https://puzz.link/p?goishi/2/2/0", "'goishi'"),
    ];
    for (family, text, words) in faults {
        let error = read(family, text).expect_err(text);
        assert_eq!(error.kind(), ErrorKind::BadInput, "{text:?}: {error}");
        assert!(error.to_string().contains(words), "{text:?}: {error}");
    }
}

#[test]
fn no_damage_makes_a_reader_panic() {
    let (several, table) = ("2 2\n..\n..\n1 2\n..\n0 0\n", "1,,\n,,\n,,2\n");
    let link = "https://puzz.link/p?numlin/4/4/1k2h1j2g";
    let texts = [HOUSE, DIMACS, ZIP, LINKS, MAZE, "Dlo\nBw\n", several, table, link];
    let formats = [Format::Edges, Format::HeadedEdges, Format::Graph6];
    let readings = [[found(), found(), found()], formats.map(given)].concat();
    let (mut rng, mut boards) = (rng(1), 0);
    for _ in 0..30_000 {
        let text = damaged(&mut rng, &texts, "+-| \n\t,;\"[{0129~é#");
        let reading = rng.choice(&readings).unwrap();
        let family = rng.choice([Trees, Zip, Numberlink]).unwrap();
        boards += usize::from(counts_with(family, &text, reading).is_ok());
    }
    assert!(boards > 1000, "only {boards} texts were boards");
}

#[test]
fn what_the_fuzzer_found_is_read_or_refused() {
    let found = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/fuzzed"));
    let read = |file: std::fs::DirEntry| readers::read(&std::fs::read(file.path()).unwrap());
    assert!(found.unwrap().map(Result::unwrap).map(read).count() > 0);
}
