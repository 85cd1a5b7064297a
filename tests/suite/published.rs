//! Counts that others have published, and values that follow from the reference's conventions.

use crate::support::{corners, on, total};
use gridcount::Family::*;
use gridcount::{Cell, Measure, Moves, Options, Question, Wrap};

#[track_caller]
fn check(question: Question, expected: &str) {
    assert_eq!(total(&question), expected);
}

#[test]
fn oeis() {
    // A007764
    check(corners(Paths, "14x14"), "69450664761521361664274701548907358996488");
    let word: gridcount::Natural = "2^64".parse().unwrap();
    check(corners(Paths, "14x14").modulo(word), "7325084430148192264");
    check(corners(Paths, "12x12").modulo(1_000_000_007), "985762183");
    // A288032
    check(on(Paths, "11x11"), "5028368533802124263609489682");
    // A001184
    check(corners(Tours, "13x13"), "17337631013706758184626");
    // A145157
    check(on(Tours, "11x11").start(Cell::TOP_LEFT), "41433610713353366");
    // A120443
    check(on(Tours, "11x11"), "786671485270308848");
    // A140517
    check(on(Cycles, "14x14"), "38157703688577845304445530851242055267353");
    // A003763
    check(on(ClosedTours, "14x14"), "56126499620491437281263608");
    // A068416
    check(on(Cuts, "14x14"), "39565596445488219947994403962984729307");
    // A163889
    check(on(Locks, "3x3").cells(4..=9), "389112");
}

#[test]
fn other_families_and_moves_in_the_oeis() {
    // A007341, A080691, A004003, A028420, A059525, A222202 and A172477
    check(on(Trees, "6x6"), "32565539635200");
    check(on(Forests, "4x4"), "8790016");
    check(on(Matchings, "8x8").perfect(), "12988816");
    check(on(Matchings, "5x5"), "2810694");
    check(on(Regions, "5x5"), "2301877");
    check(on(LoopCovers, "6x6"), "13903");
    check(on(Cuts, "6x6").parts(6).equal(), "451206");
    // A140519, A001230 and A222199
    check(on(ClosedTours, "5x5").moves(Moves::King), "2462064");
    check(on(ClosedTours, "6x6").moves(Moves::Knight), "9862");
    check(on(ClosedTours, "5x5").wrap(Wrap::Both), "23580");
}

#[test]
fn project_euler() {
    // Problem 237
    check(on(Tours, "4x10").start(Cell::TOP_LEFT).end(Cell::BOTTOM_LEFT), "2329");
    // Problem 879
    check(on(Locks, "3x3"), "389488");
    check(on(Locks, "4x4"), "4350069824940");
}

/// On a line the used dots stay one run, which grows at either end.
#[test]
fn locks_on_a_line_reach_the_widest_layers() {
    check(on(Locks, "1x22").cells(22..), &(1_u64 << 21).to_string());
}

#[test]
fn shortest_paths_are_binomial() {
    check(corners(Paths, "30x30").steps(58..=58), "30067266499541040");
}

#[test]
fn a_ladder_has_a_power_of_two_of_corner_paths() {
    let power: gridcount::Natural = "2^2999".parse().unwrap();
    check(corners(Paths, "2x3000"), &power.to_string());
}

#[test]
fn what_colour_parity_rules_out_needs_no_memory() {
    check(on(ClosedTours, "99x99"), "0");
    check(corners(Tours, "100x100"), "0");
}

#[test]
fn a_size_whose_residue_is_zero_is_still_listed() {
    let question = on(Cycles, "3x3").by(Measure::Cells).modulo(4);
    let answer = gridcount::count(&question, &Options::default()).unwrap();
    assert_eq!(answer.by().unwrap(), [(4, 0.into()), (6, 0.into()), (8, 1.into())]);
}

#[test]
fn classes_in_the_oeis() {
    let classes = |family, size, expected| check(on(family, size).up_to_symmetry(), expected);
    // A068392
    classes(Cuts, "3x3", "11");
    classes(Cuts, "4x4", "92");
    classes(Cuts, "6x6", "140834");
    // A209077
    classes(ClosedTours, "6x6", "149");
    classes(ClosedTours, "10x10", "58407763266");
    // A265914
    classes(Tours, "4x4", "38");
    classes(Tours, "8x8", "377919174");
    let sides = gridcount::table(&on(Tours, "NxN").up_to_symmetry(), 3..=4, &Options::default());
    let terms: Vec<_> = sides.unwrap().map(|term| term.unwrap().1.to_string()).collect();
    assert_eq!(terms, ["3", "38"]);
}

#[test]
fn longest_cycles() {
    // A301648
    let best = gridcount::best(&on(Cycles, "9x9"), gridcount::Goal::Max, &Options::default());
    let best = best.unwrap().unwrap();
    assert_eq!([best.weight().to_string(), best.count().to_string()], ["80", "6663430912"]);
}
