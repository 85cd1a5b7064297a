//! The tests' plain census as a program, for the benchmark: `plain_census ROWS COLS` prints the puzzles.

#[path = "../tests/suite/support/plain_census.rs"]
mod plain_census;

fn main() {
    let side = |at| std::env::args().nth(at).and_then(|side| side.parse().ok()).expect("ROWS COLS");
    println!(
        "{}",
        plain_census::census(side(1), side(2), false).iter().map(|row| row[1]).sum::<u64>()
    );
}
