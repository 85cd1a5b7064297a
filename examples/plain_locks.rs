//! The tests' plain table of locks as a program, for the benchmark: `plain_locks ROWS COLS`.

#[path = "../tests/suite/support/plain_locks.rs"]
mod plain_locks;

fn main() {
    let side = |at| std::env::args().nth(at).and_then(|side| side.parse().ok()).expect("ROWS COLS");
    println!("{}", plain_locks::count(side(1), side(2)));
}
