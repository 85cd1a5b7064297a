//! Zip and Numberlink as clauses: each cell between the clues is on one leg, like its neighbours.

use batsat::Lit;

use super::Clauses;
use super::Links;
use crate::engine::search::Searching;
use crate::problem::Clues;

pub fn encode(clues: &Clues, links: &Links, clauses: &mut Clauses) -> Searching<()> {
    let by_cell = clues.by_cell(links.len());
    let legs: Vec<[usize; 2]> =
        clues.legs().map(|(at, _)| [clues.cells[at], clues.cells[at + 1]]).collect();
    // By cell and leg: whether it is on it.
    let mut is_on: Vec<Vec<Lit>> = vec![Vec::new(); links.len()];
    for cell in (0..links.len()).filter(|&cell| by_cell[cell].is_none() && !links[cell].is_empty())
    {
        is_on[cell] = legs.iter().map(|_| clauses.variable()).collect::<Searching<_>>()?;
        clauses.at_most_one(&is_on[cell])?;
        for &(_, taken) in &links[cell] {
            clauses.implies(taken, is_on[cell].iter().copied());
        }
        for &leg in &is_on[cell] {
            clauses.implies(leg, links[cell].iter().map(|link| link.1));
        }
    }
    for (cell, own) in links.iter().enumerate() {
        clauses.admit()?;
        for &(other, taken) in own {
            for (&here, &there) in is_on[cell].iter().zip(&is_on[other]) {
                clauses.add([!taken, !here, there]);
            }
        }
    }
    // By clue and edge: whether each of its legs leaves that way.
    let mut leaves: Vec<Vec<Vec<Lit>>> =
        clues.cells.iter().map(|&at| vec![Vec::new(); links[at].len()]).collect();
    for (leg, &[a, b]) in legs.iter().enumerate() {
        for (cell, goal) in [(a, b), (b, a)] {
            let (clue, mut ways) = (by_cell[cell].unwrap_or(0) as usize, Vec::new());
            for (&(other, taken), by_edge) in links[cell].iter().zip(&mut leaves[clue]) {
                let way = match is_on[other].get(leg) {
                    None if other == goal => taken,
                    None => continue,
                    Some(&is_on) => {
                        let way = clauses.variable()?;
                        clauses.implies(way, [taken]);
                        clauses.implies(way, [is_on]);
                        clauses.add([!taken, !is_on, way]);
                        way
                    }
                };
                ways.push(way);
                by_edge.push(way);
            }
            clauses.exactly_one(&ways)?;
        }
    }
    for (&cell, leaves) in clues.cells.iter().zip(leaves) {
        links[cell].iter().zip(leaves).for_each(|(link, legs)| clauses.implies(link.1, legs));
    }
    Ok(())
}
