//! A rule or a tile reads as it is typed, or is refused with its place; and published counts of them.

use gridcount::ErrorKind;

use crate::support::typed::Typed;
use crate::support::{damaged, readers, rng};

#[test]
fn published_counts() {
    let counts = [
        // Project Euler 161 and 670, and LeetCode 1411
        ("tilings 9x12 --tile trominoes", "20574308184277971"),
        (
            "arrays 2x1e16 --values 0..3 --rule x != x[1,0] or x not in [x[0,-1], x[0,1], x[1,-1], x[1,1]] \
             --rule not x == x[0,1] == x[0,2] == x[0,3] \
             --rule x in [x[0,1], x[1,0]] or x[1,1] in [x[0,1], x[1,0]] --mod 1000004321",
            "551055065",
        ),
        ("colorings 5000x3 --colours 3 --mod 1e9+7", "30228214"),
        // Golomb, Polyominoes
        ("tilings 3x20 --tile pentominoes --each-once --up-to-symmetry", "2"),
        // OEIS A006506, A133515, A058527, A182275, A224239 and A287595
        ("independent-sets 15x15", "52521741712869136440040654451875316861275"),
        ("dominating-sets 10x10", "48225130114674924906540348115"),
        (
            "arrays 8x8 --rule 2 * sum(row) == len(row) --rule 2 * sum(column) == len(column)",
            "116963796250",
        ),
        ("tilings 6x6 --tile rectangles", "535236230270"),
        ("tilings 10x10 --tile squares --up-to-symmetry", "187623057932"),
        ("matchings 9x9 --rule x or all(neighbours)", "2980178704765860"),
    ];
    for (line, expected) in counts {
        assert_eq!(Typed::new(line).total(), expected, "{line}");
    }
}

/// As one automaton at each cell, none of these would compile.
#[test]
fn rules_on_whole_lines_are_within_the_limits() {
    let lines = [
        "arrays 9x9 --values 1..9 --rule row.count(x) == column.count(x) == 1",
        "arrays 30x30 --rule sum(row) == 1 == sum(column) and x + sum(x[d,d] for d in range(1, 30)) < 2",
    ];
    for typed in lines.map(Typed::new) {
        let solved = typed.answer(gridcount::solve(&typed.question(), &Default::default()));
        assert!(solved.other().is_some(), "{typed}");
    }
    // No part of it is checked in the last row.
    assert_eq!(Typed::new("arrays 2x3 --rule sum(row) == 1 and x[1,0] >= 0").total(), "24");
}

#[test]
fn a_pasted_rule_reads_like_a_clean_one() {
    let texts = [
        "x + x[0,1] <= 1",
        " x+x[ 0 , +1 ]<=1\r\n",
        "\u{FEFF}x\u{A0}+ x[0,−1] ≤ 1",
        "(x +\n x[0,1]) <= True",
    ];
    for text in texts {
        assert_eq!(Typed::new("arrays 2x3").with("rule", text).total(), "25", "{text}");
    }
}

/// Each has the text that the caret is under, and a word of the advice.
#[test]
fn a_fault_has_a_caret_and_a_way_out() {
    let faults = [
        ("x + * x[0,1] == 1", "* x", "a name"),
        ("sum(neigbours) == 1", "neig", "neighbours"),
        ("x = 1", "= 1", "=="),
        ("x && x[0,1]", "&&", "and"),
        ("x + up == 1", "up", "edges"),
        ("total(x) == x", "x", "total"),
        ("1 // x == 1", "x ==", "guard"),
        ("x / 2", "/ 2", "//"),
        ("__import__(1)", "__", ""),
    ];
    for (text, place, word) in faults {
        let error = Typed::new("arrays 3x3").with("rule", text).count().unwrap_err();
        let message = error.to_string();
        let lines = Vec::from_iter(message.lines());
        let at = lines.iter().position(|line| line.trim() == "^").expect(&message);
        assert!(lines[at - 1][lines[at].len() - 1..].starts_with(place), "{message}");
        assert!(error.kind() == ErrorKind::BadInput && message.contains(word), "{message}");
    }
}

#[test]
fn each_limit_is_refused() {
    let cells =
        (0..900).map(|at| format!("{} * x[{},{}] + ", 1_u64 << (at % 50), at / 30, at % 30));
    let rules = [
        "x + ".repeat(10_000) + "x",
        "(".repeat(200) + "x" + &")".repeat(200),
        "not ".repeat(200) + "x",
        "x[0,5000]".into(),
        "x + 9 ** 9 ** 9".into(),
        "sum(1 for v in range(1000000000))".into(),
        "total(x * 2 ** 70) == 1".into(),
        String::from_iter(cells) + "x == 123456789012",
    ];
    for rule in rules {
        let error = Typed::new("arrays 40x40").with("rule", &rule).count().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::OverLimit, "{error}");
    }
    for line in [
        "arrays 2x2 --values 0..5000",
        "tilings 2x2 --tile 200x200",
        "tilings 200x200 --tile rectangles",
    ] {
        assert_eq!(Typed::new(line).count().unwrap_err().kind(), ErrorKind::OverLimit, "{line}");
    }
}

#[test]
fn no_damaged_rule_or_tile_panics() {
    let rules = [
        "x == 0 or sum([x[0,-1], x[0,1], x[-1,1]]) == 1",
        "2 * len([v for v in neighbours if v > x]) <= len(neighbours)",
        "total([x[0,1], x[1,0]].count(2 - x)) % 3 == 1",
        "row <= row[1,0] and (r, c) not in [(0, 1)]",
        "max(set(column)) ** 2 // 3 if degree else -up",
    ];
    let (mut rng, mut counted) = (rng(1), 0);
    for _ in 0..3000 {
        counted += readers::rule(&damaged(&mut rng, &rules, "x()[],-*/%<=019 .{é"));
        counted +=
            readers::tile(&damaged(&mut rng, &["##/#.", "2x3", "L4", "trominoes"], "#./x019 \né"));
    }
    assert!(counted > 2000, "only {counted} were counted");
}
