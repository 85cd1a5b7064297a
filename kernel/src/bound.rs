//! A proved bound on a count, which says how many moduli settle it.
//!
//! It counts the sets of edges that leave every cell with none or two, however they link up. That
//! needs masks and no words. A wide board is taken in bands, with the edges between them free.

use super::sweep::{CellRule, Sweep};

const BAND: usize = 12;
/// Counts are scaled down, rounding up, once they pass this. A cell adds up at most 64 of them.
const FULL_BITS: u32 = 56;

/// The count is at most 2 to this power.
pub fn bits(sweep: &Sweep) -> u64 {
    let columns = sweep.width.div_ceil(sweep.width.div_ceil(BAND));
    let band = |first: usize| band_bits(sweep, first, columns.min(sweep.width - first));
    (0..sweep.width).step_by(columns).map(band).sum()
}

fn band_bits(sweep: &Sweep, first: usize, columns: usize) -> u64 {
    // By the ends placed so far, then the edge from the left, then the edges from above.
    let from_left = 1 << columns;
    let mut counts = vec![0_u64; 6 * from_left];
    let mut next = counts.clone();
    counts[sweep.entries as usize >> first & (from_left - 1)] = 1;
    let mut scale = 0;
    for row in sweep.rules.chunks(sweep.width) {
        for by_ends in counts.chunks_mut(2 * from_left) {
            let (closed, open) = by_ends.split_at_mut(from_left);
            for (closed, open) in closed.iter_mut().zip(open) {
                *closed += *open;
                *open = if first > 0 { *closed } else { 0 };
            }
        }
        for (col, rule) in row[first..first + columns].iter().enumerate() {
            next.fill(0);
            step(rule, 1 << col, from_left, &counts, &mut next);
            std::mem::swap(&mut counts, &mut next);
            if counts.iter().any(|count| count >> FULL_BITS != 0) {
                counts.iter_mut().for_each(|count| *count = count.div_ceil(1 << 16));
                scale += 16;
            }
        }
    }
    // The last row leads down only from the exits, so every count that is left is whole.
    let total: u128 = counts.iter().map(|&count| u128::from(count)).sum();
    scale + u64::from(total.next_power_of_two().ilog2())
}

fn step(rule: &CellRule, from_above: usize, from_left: usize, counts: &[u64], next: &mut [u64]) {
    let phantoms = (0..1_u32 << rule.ends.count).map(|taken| taken.count_ones() as usize);
    let ends = phantoms.filter(|&ends| rule.ends.need.allows(ends > 0));
    for (ends, edges) in ends.flat_map(|ends| (0..16_usize).map(move |edges| (ends, edges))) {
        let [up, left, down, right] = [0, 1, 2, 3].map(|side| edges >> side & 1);
        let degree = up + left + down + right + ends;
        let allowed = (degree == 0 || degree == 2)
            && rule.site.cell.allows(degree > 0)
            && rule.site.down.allows(down > 0)
            && rule.site.right.allows(right > 0);
        if allowed {
            let from = up * from_above + left * from_left;
            let to = down * from_above + (right + 2 * ends) * from_left;
            let others =
                (0..(6 - 2 * ends) * from_left).filter(|at| at & (from_above | from_left) == 0);
            others.for_each(|at| next[at + to] += counts[at + from]);
        }
    }
}
