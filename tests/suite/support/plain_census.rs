//! A census by the plain table f(remaining, position, arrival). It shares no code with the library.

/// For each number of stones from 1: the layouts that can be cleared, and the puzzles.
pub fn census(rows: usize, cols: usize, reversal: bool) -> Vec<[u64; 2]> {
    let cells = rows * cols;
    // By cell: the cells above it, to its left, to its right and below it.
    let rays: Vec<[u32; 4]> = (0..cells)
        .map(|cell| {
            let mask = |is_on: &dyn Fn(usize) -> bool| {
                (0..cells).filter(|&at| is_on(at)).map(|at| 1 << at).sum()
            };
            let (row, col): (u32, u32) =
                (mask(&|at| at / cols == cell / cols), mask(&|at| at % cols == cell % cols));
            let (before, after) = (mask(&|at| at < cell), mask(&|at| at > cell));
            [col & before, row & before, row & after, col & after]
        })
        .collect();
    // The ways to finish, up to 2, for each heading that arrives and for none.
    let mut finishes = vec![[0_u8; 5]; cells << cells];
    finishes[..cells].fill([1; 5]);
    let mut tally = vec![[0; 2]; cells];
    for remaining in 1..1_u32 << cells {
        let without = |stone: u32| (remaining - (1 << stone)) as usize * cells + stone as usize;
        let mut answers = 0;
        for position in 0..cells {
            if remaining >> position & 1 == 1 {
                answers += finishes[without(position as u32)][4];
                continue;
            }
            let mut ways = [0; 4];
            for (heading, ray) in rays[position].iter().enumerate() {
                if let stones @ 1.. = ray & remaining {
                    let first = if heading < 2 { stones.ilog2() } else { stones.trailing_zeros() };
                    ways[heading] = finishes[without(first)][heading];
                }
            }
            let all: u8 = ways.iter().sum();
            let barred =
                |arrival: usize| if reversal || arrival == 4 { 0 } else { ways[3 - arrival] };
            finishes[remaining as usize * cells + position] =
                std::array::from_fn(|arrival| (all - barred(arrival)).min(2));
        }
        let stones = remaining.count_ones() as usize;
        tally[stones - 1][0] += u64::from(answers > 0);
        tally[stones - 1][1] += u64::from(answers == 1 && stones > 1);
    }
    tally
}
