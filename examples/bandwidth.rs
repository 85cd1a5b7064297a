//! Prints how many bytes a second one thread can read and write back in order, for the benchmark.

use std::hint::black_box;
use std::time::Instant;

fn main() {
    let mut numbers = vec![1_u64; 1 << 27];
    let once = |_| {
        let started = Instant::now();
        numbers.iter_mut().for_each(|number| *number += 1);
        2.0 * size_of_val(black_box(&numbers[..])) as f64 / started.elapsed().as_secs_f64()
    };
    println!("{:.0}", (0..5).map(once).fold(0.0, f64::max));
}
