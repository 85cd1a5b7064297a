//! Gauss's elimination of a sparse symmetric matrix, front by front. No factor is kept.

use super::dissection::Front;
use super::montgomery::Montgomery;
use crate::base::Result;

const PRODUCTS_BETWEEN_REPORTS: f64 = 1e7;

pub enum Outcome {
    Determinant(u64),
    /// The determinant of the rows up to this one is 0.
    ZeroAt(usize),
    /// A pivot has a factor of the modulus.
    Unknown,
}

/// Where a row begins in a lower triangle.
fn start(row: usize) -> usize {
    row * (row + 1) / 2
}

/// `report` gets the share that is done.
pub fn eliminate(
    fronts: &[Front],
    ring: Montgomery,
    report: &dyn Fn(f64) -> Result<()>,
) -> Result<Outcome> {
    let total = fronts.iter().map(Front::products).sum::<f64>().max(1.0);
    let (mut determinant, mut pivots, mut done, mut due) = (ring.of(1), 0, 0.0, 0.0);
    // By front: its triangle, from when a child first adds to it.
    let mut triangles = vec![Vec::new(); fronts.len()];
    let (mut inverses, mut undivided) = (Vec::new(), Vec::new());
    for (at, front) in fronts.iter().enumerate() {
        let mut triangle = std::mem::take(&mut triangles[at]);
        triangle.resize(start(front.size), 0);
        for &([row, col], entry) in &front.given {
            let sum = &mut triangle[start(row as usize) + col as usize];
            *sum = ring.add(*sum, ring.of(entry));
        }
        inverses.clear();
        for row in 0..front.size {
            let (above, own) = triangle[..start(row + 1)].split_at_mut(start(row));
            undivided.clear();
            for col in 0..row {
                own[col] = ring.less_products(own[col], &undivided, &above[start(col)..]);
                if let Some(&inverse) = inverses.get(col) {
                    undivided.push(own[col]);
                    own[col] = ring.mul(own[col], inverse);
                }
            }
            own[row] = ring.less_products(own[row], &undivided, own);
            if row < front.pivots {
                let Some(inverse) = ring.inverse(own[row]) else {
                    return Ok(if own[row] == 0 {
                        Outcome::ZeroAt(pivots + row)
                    } else {
                        Outcome::Unknown
                    });
                };
                inverses.push(inverse);
                determinant = ring.mul(determinant, own[row]);
            }
            done += (row * undivided.len() - undivided.len().pow(2) / 2) as f64;
            if done >= due {
                due = done + PRODUCTS_BETWEEN_REPORTS.min(total / 8.0);
                report((done / total).min(1.0))?;
            }
        }
        pivots += front.pivots;
        let Some((parent, places)) = &front.parent else { continue };
        let sums = &mut triangles[*parent];
        sums.resize(start(fronts[*parent].size), 0);
        for (row, &to) in (front.pivots..).zip(places) {
            let (entries, sums) = (
                &triangle[start(row) + front.pivots..start(row + 1)],
                &mut sums[start(to as usize)..],
            );
            for (&entry, &col) in entries.iter().zip(places) {
                sums[col as usize] = ring.add(sums[col as usize], entry);
            }
        }
    }
    Ok(Outcome::Determinant(ring.plain(determinant)))
}
