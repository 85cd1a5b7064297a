//! Solutions as people save them read like clean ones, or are refused with the cause.

use crate::reading_weights::{heaviest, refused};
use crate::support::on;
use gridcount::Family::{Cuts, Cycles};
use gridcount::{Error, Family, Options, Question, Solution};

fn rank(question: &Question, text: &str) -> Result<u64, Error> {
    let solution = &Solution::read(question, text)?[0];
    Ok(gridcount::solutions(question, &Options::default())?.rank(solution)?.to_u64().unwrap())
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
    let loose_end = "line 2, column 4: this line ends inside a piece";
    for (middle, cause) in [
        (["|  |  |  |", "+  +  +  +", "|  |  |  |"], "3 pieces"),
        (["|  |     |", "+  +  +  +", "|        |"], loose_end),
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
