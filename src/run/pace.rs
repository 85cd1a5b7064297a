//! How many times as long as forecast the work takes where this was built to run.
//!
//! The page's figures are its measured times over the forecasts. docs/benchmarks.md has them.

const fn in_a_page(times: f64) -> f64 {
    if cfg!(target_family = "wasm") { times } else { 1.0 }
}

pub const LATTICE: f64 = in_a_page(1.7);
pub const FRONTIER: f64 = in_a_page(8.0);
pub const LOCKS: f64 = in_a_page(15.0);
pub const OTHER: f64 = in_a_page(4.5);
