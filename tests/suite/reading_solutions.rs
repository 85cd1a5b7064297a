//! Weights and solutions as people save them read like clean ones, or are refused with the cause.

use crate::support::on;
use gridcount::Family::{Cuts, Cycles, Paths};
use gridcount::{Cell, Error, Family, Goal, Options, Question, Solution, Weights};

fn heaviest(text: impl AsRef<[u8]>) -> Result<String, Error> {
    let question = on(Paths, "2x3").block(Cell::TOP_RIGHT).weights(Weights::from_text(text)?);
    Ok(gridcount::best(&question, Goal::Max, &Options::default())?.unwrap().weight().to_string())
}

fn rank(question: &Question, text: &str) -> Result<u64, Error> {
    let solution = &Solution::read(question, text)?[0];
    Ok(gridcount::solutions(question, &Options::default())?.rank(solution)?.to_u64().unwrap())
}

#[track_caller]
fn refused<T: std::fmt::Debug>(outcome: Result<T, Error>, cause: &str) {
    let message = outcome.unwrap_err().to_string();
    assert!(message.contains(cause), "{message}");
}

#[test]
fn every_way_of_typing_weights_reads_alike() {
    for text in [
        "1 20 0\n-300 4000 50000\n",
        "1,20,#\r\n-300,4000,50000",
        "1;20;\n-300;4000;50000\n;;\n",
        "1\t20\t\n-300\t4000\t50000\n",
        "1,20,0,\n-300,4000,50000,\n",
        "\u{FEFF}Prizes\n\n  +1   20  x\n  \u{2212}300 4_000 5e4\n",
        "\"1\",\"20.0\",\"\"\n\"-300\",\"4000\",\"50000.00\"\n",
        "1.0e+00 2.000e+01 0.0e+00\n-3.0e+02 4.0e+03 5.0e+04\n",
        "[[1, 20, null],\n [-300, 4000, 50000]]",
        "0,0 1\n0,1 20\n1,0 -300\n1,1 4000\n-1,-1 50000\n",
        "cell,weight\n\"0,0\",1\n\"0,1\",20\n\"1,1\",4000\nbottom-right,50000\n",
        "# two cells and an edge\ntop-left = 1\n0,1\t20\n1,2:1,1 54000\n",
    ] {
        assert_eq!(heaviest(text).as_deref(), Ok("54021"), "{text}");
        let wide: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(heaviest(wide).as_deref(), Ok("54021"), "{text}");
    }
}

#[test]
fn faulty_weights_are_refused_with_the_place() {
    for (text, cause) in [
        ("", "no weights"),
        ("1 2\n3 4", "the matrix is 2x2, but the board is 2x3"),
        ("1 2 3\n4 5", "line 2: this row has 2 weights"),
        ("1 2 3\n4 5.5 6", "line 2, column 3: '5.5' is not a whole number"),
        ("1 2 3\n4 # 6", "line 2, column 3: the cell 1,1 is open"),
        ("1 2 3\n4 5 9223372036854775808", "past the limit"),
        ("1,2,3\n0,1 6", "line 1"),
        ("0,0 1\n0,0 2", "line 2, column 1: 0,0 has a weight already"),
        ("0,2 1", "blocked"),
        ("nan 2 3\n4 5 6", "line 1, column 1"),
        ("corner 5\n0,1 6", "line 1"),
        ("0,0:1,1 1", "no edge joins"),
    ] {
        refused(heaviest(text), cause);
    }
    let cuts = on(Cuts, "1x2").weights(Weights::from_text("1 2").unwrap());
    refused(gridcount::best(&cuts, Goal::Min, &Options::default()), "weigh the edges");
    refused(gridcount::count(&cuts, &Options::default()), "--weights");
}

#[test]
fn a_route_may_be_written_from_anywhere() {
    let cycles = on(Cycles, "3x3");
    for text in [
        r#"{"index":"99","cells":[[0,0],[0,1],[1,1],[1,0]]}"#,
        "[[1,1],[0,1],[0,0],[1,0],[1,1]]",
        r#"[{"cells":[[0.0,0.0],["0","1"],[1,1],[1,0]]}]"#,
        "```json\n{\"solution\": {\n  \"cells\": [[1,0],[0,0],[0,1],[1,1]]}}\n```",
    ] {
        assert_eq!(rank(&cycles, text), Ok(8), "{text}");
    }
    refused(rank(&cycles, "[[0,0],[0,1],[1,1],[2,1]]"), "no edge leads from");
    refused(rank(&cycles, "\n[[0,0],[0,3]]"), "line 2: [0,3]");
    refused(rank(&cycles, "{\"cells\":[[0,0],"), "line 1 column 16");
}

#[test]
fn a_drawn_cut_is_read_or_its_fault_is_named() {
    let cuts = on(Cuts, "2x3");
    let drawn = |middle: [&str; 3]| format!("+--+--+--+\n{}\n+--+--+--+\n", middle.join("\n"));
    let clean = drawn(["|     |  |", "+  +--+  +", "|  |     |"]);
    let expected = rank(&cuts, r#"{"parts":[[7,7,3],[7,3,3]]}"#).unwrap();
    for text in [
        format!("#5 edge to edge\n{clean}"),
        clean.replace('\n', " \r\n\r\n    "),
        "+---+---+---+\n| a   a | b |\n|   +---+   |\n| a | b   b |\n+-----------+".into(),
    ] {
        assert_eq!(rank(&cuts, &text), Ok(expected), "{text}");
    }
    for (middle, cause) in [
        (["|  |  |  |", "+  +  +  +", "|  |  |  |"], "3 pieces"),
        (
            ["|  |     |", "+  +  +  +", "|        |"],
            "line 2, column 4: this line ends inside a piece",
        ),
        (["|        |", "+  +  +  +", "|        |"], "one piece"),
        (["|   |    |", "+  +  +  +", "|  |     |"], "line 2, column 5"),
        (["|  |     |", "+  +- +  +", "|  |     |"], "line 3, column 5"),
    ] {
        refused(rank(&cuts, &drawn(middle)), cause);
    }
    refused(rank(&cuts, &clean.repeat(2)), "one whole drawing");
    refused(rank(&on(Cuts, "2x2"), &clean), "line 1");
}

#[test]
fn damaged_text_never_panics() {
    let mut rng = crate::support::rng(1);
    let samples = [
        "1 20 #\n-300 4000 5e4\n",
        "\"0,0\",1\n1,2:1,1 5\n",
        "[[1,20,null],[3,4,5]]",
        r#"{"cells":[[0,0],[0,1],[1,1],[1,0]]}"#,
        r#"{"parts":[[0,0,1],[0,1,1]]}"#,
        "+--+--+--+\n|     |  |\n+  +--+  +\n|  |     |\n+--+--+--+\n",
    ];
    let mut accepted = 0;
    for _ in 0..20_000 {
        let text = crate::support::damaged(&mut rng, &samples, "0129-+|.,;:e\"[]{} \t\n#é");
        accepted += usize::from(heaviest(&text).is_ok());
        for family in [Cycles, Cuts, Family::Locks] {
            accepted += usize::from(rank(&on(family, "2x3"), &text).is_ok());
        }
    }
    assert!(accepted > 2000, "{accepted}");
}
