//! Orders the rows of a sparse matrix so that its elimination stays sparse.
//!
//! Source: George's nested dissection (1973), with a level of a breadth-first search as each separator.

use crate::problem::Minor;

/// So few rows are taken as dense.
const FEW: usize = 6;
/// A matrix without good separators is not searched more often than this.
const MOST_SEARCHES: usize = 300;

/// Some rows that are eliminated together, and the later rows that this changes.
#[derive(Debug)]
pub struct Front {
    pub pivots: usize,
    pub size: usize,
    /// The matrix's entries in the pivots' columns, by their places here.
    pub given: Vec<([u32; 2], i64)>,
    /// The front that takes over the later rows, and their places there.
    pub parent: Option<(usize, Vec<u32>)>,
}

impl Front {
    pub fn entries(&self) -> f64 {
        self.size as f64 * (self.size + 1) as f64 / 2.0
    }

    pub fn products(&self) -> f64 {
        ((self.size as f64).powi(3) - ((self.size - self.pivots) as f64).powi(3)) / 6.0
    }
}

/// In the order of the elimination.
pub fn fronts(minor: &Minor) -> Vec<Front> {
    let groups = groups(minor);
    let (mut turns, mut group_of) = (vec![0; minor.rows.len()], Vec::new());
    for (group, rows) in groups.iter().enumerate() {
        for &row in rows {
            turns[row as usize] = group_of.len() as u32;
            group_of.push(group);
        }
    }
    let (mut fronts, mut children) =
        (Vec::<Front>::new(), vec![Vec::<(usize, Vec<u32>)>::new(); groups.len()]);
    let mut places = vec![0; turns.len()];
    for (group, rows) in groups.iter().enumerate() {
        let entries = rows.iter().flat_map(|&row| {
            let (turns, col) = (&turns, turns[row as usize]);
            let all = minor.rows[row as usize]
                .iter()
                .map(move |&(other, entry)| ([turns[other as usize], col], entry));
            all.filter(|([row, col], _)| row >= col)
        });
        let (entries, own) = (Vec::from_iter(entries), std::mem::take(&mut children[group]));
        let mut members = Vec::from_iter(rows.iter().map(|&row| turns[row as usize]));
        members.extend(
            entries
                .iter()
                .map(|entry| entry.0[0])
                .chain(own.iter().flat_map(|child| child.1.iter().copied())),
        );
        members.sort_unstable();
        members.dedup();
        (0..).zip(&members).for_each(|(place, &turn)| places[turn as usize] = place);
        let place = |turn: u32| places[turn as usize];
        for (child, later) in own {
            fronts[child].parent = Some((group, later.into_iter().map(place).collect()));
        }
        let given = entries.into_iter().map(|(at, entry)| (at.map(place), entry)).collect();
        fronts.push(Front { pivots: rows.len(), size: members.len(), given, parent: None });
        if let Some(&next) = members.get(rows.len()) {
            children[group_of[next as usize]].push((group, members.split_off(rows.len())));
        }
    }
    fronts
}

/// Each separator comes after the two parts that it keeps apart.
fn groups(minor: &Minor) -> Vec<Vec<u32>> {
    let mut search = Search { minor, marks: vec![0; minor.rows.len()], mark: 0 };
    let (mut groups, mut parts) = (Vec::new(), vec![Vec::from_iter(0..minor.rows.len() as u32)]);
    let mut patience = MOST_SEARCHES * minor.rows.len();
    while let Some(part) = parts.pop() {
        patience = patience.saturating_sub(part.len());
        if part.len() <= FEW || patience == 0 {
            groups.extend((!part.is_empty()).then_some(part));
            continue;
        }
        search.enter(&part);
        let pieces =
            Vec::from_iter(part.iter().filter_map(|&row| Some(search.levels(row)?.concat())));
        let [whole] = &pieces[..] else {
            parts.extend(pieces);
            continue;
        };
        search.enter(&part);
        let levels = search.levels(whole[whole.len() - 1]).expect("it is in the part");
        let (mut before, mut best) = (levels[0].len(), (f64::INFINITY, 0));
        for (at, level) in levels[..levels.len() - 1].iter().enumerate().skip(1) {
            let ratio = level.len() as f64 / before.min(part.len() - before - level.len()) as f64;
            best = if ratio < best.0 { (ratio, at) } else { best };
            before += level.len();
        }
        let (_, at @ 1..) = best else {
            groups.push(part);
            continue;
        };
        search.enter(&levels[at + 1]);
        let leads_on = |row: &u32| {
            minor.rows[*row as usize].iter().any(|own| search.marks[own.0 as usize] == search.mark)
        };
        let (separator, mut near): (Vec<u32>, Vec<u32>) =
            levels[at].iter().partition(|row| leads_on(row));
        near.extend(levels[..at].iter().flatten());
        parts.extend([near, levels[at + 1..].concat()]);
        groups.push(separator);
    }
    groups.reverse();
    groups
}

struct Search<'a> {
    minor: &'a Minor,
    /// By row: `mark`, if it is still to be reached.
    marks: Vec<u32>,
    mark: u32,
}

impl Search<'_> {
    fn enter(&mut self, rows: &[u32]) {
        self.mark += 1;
        rows.iter().for_each(|&row| self.marks[row as usize] = self.mark);
    }

    /// By their distance from a row, unless that has been reached.
    fn levels(&mut self, first: u32) -> Option<Vec<Vec<u32>>> {
        let mut take = |&row: &u32| std::mem::take(&mut self.marks[row as usize]) == self.mark;
        let next = |level: &Vec<u32>, take: &mut dyn FnMut(&u32) -> bool| {
            let beside =
                level.iter().flat_map(|&row| &self.minor.rows[row as usize]).map(|own| own.0);
            Some(Vec::from_iter(beside.filter(take))).filter(|next| !next.is_empty())
        };
        let first = take(&first).then(|| vec![first])?;
        Some(std::iter::successors(Some(first), |level| next(level, &mut take)).collect())
    }
}
