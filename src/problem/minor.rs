//! A count that is a determinant.

use hashbrown::HashMap;

/// A symmetric matrix of whole numbers that has no negative eigenvalue. So if the determinant of its
/// first rows and columns is 0, so is its own, and none exceeds the product of its diagonal.
#[derive(Debug)]
pub struct Minor {
    /// Each with its column, and none 0.
    pub rows: Vec<Vec<(u32, i64)>>,
    /// Its determinant is the count to this power.
    pub power: usize,
}

impl Minor {
    /// The sum of v·vᵀ over some sparse vectors. Rows and columns are for the indices that are `kept`.
    pub fn of_vectors(
        kept: impl Iterator<Item = usize>,
        vectors: &mut dyn Iterator<Item = Vec<(usize, i64)>>,
        power: usize,
    ) -> Self {
        let numbers: HashMap<usize, u32> = kept.zip(0..).collect();
        let mut rows = vec![Vec::new(); numbers.len()];
        for vector in vectors {
            let entries = Vec::from_iter(
                vector.into_iter().filter_map(|(at, entry)| Some((*numbers.get(&at)?, entry))),
            );
            for &(row, a) in &entries {
                rows[row as usize].extend(entries.iter().map(|&(col, b)| (col, a * b)));
            }
        }
        let mut sums = vec![0; rows.len()];
        for row in &mut rows {
            row.iter().for_each(|&(col, entry)| sums[col as usize] += entry);
            row.retain_mut(|(col, entry)| {
                *entry = std::mem::take(&mut sums[*col as usize]);
                *entry != 0
            });
        }
        Self { rows, power }
    }

    pub fn zero() -> Self {
        Self { rows: vec![Vec::new()], power: 1 }
    }

    pub fn diagonal(&self) -> impl Iterator<Item = u64> {
        let entry = |(at, row): (u32, &Vec<(u32, i64)>)| {
            row.iter().find(|own| own.0 == at).map_or(0, |own| own.1 as u64)
        };
        (0..).zip(&self.rows).map(entry)
    }
}
