//! The taut answers of a Numberlink as clauses. A model may also have stray loops.
//!
//! No clause says that a cell has just one label: the edges imply it, and the solver is quicker without.

use batsat::Lit;
use hashbrown::HashMap;

use super::{Clauses, Links, edge_variables, link};
use crate::engine::search::{Effort, Searching};
use crate::model::{Grid, Need, ascending};
use crate::problem::{Clues, HEADINGS, step};

/// The most steps along the bottom of a U that is looked at. Wider ones prune little.
const WIDEST_U: isize = 7;

struct Encoder {
    clauses: Clauses,
    links: Links,
    /// By cell.
    used: Vec<Lit>,
    /// Whether a cell is joined to two others. What the solver learns is far shorter in these terms.
    turns: HashMap<(usize, [usize; 2]), Lit>,
}

/// With `fills`, only those that leave no cell empty.
pub fn encode(
    grid: &Grid,
    clues: &Clues,
    fills: bool,
    effort: &Effort,
) -> Searching<(Clauses, Links)> {
    let (mut clauses, mut free) = (Clauses::new(effort), grid.clone());
    grid.edges().for_each(|[a, b]| _ = free.set_edge(a, b, Need::May));
    let (links, always) = (edge_variables(&free, &mut clauses)?, clauses.always()?);
    let (by_cell, pairs) = (clues.by_cell(links.len()), clues.cells.len() / 2);
    let (mut used, mut labels) = (vec![always; links.len()], vec![Vec::new(); links.len()]);
    for cell in grid.open_cells() {
        let sides = Vec::from_iter(links[cell].iter().map(|link| link.1));
        if let Some(clue) = by_cell[cell] {
            labels[cell] = (0..pairs).map(|pair| always ^ (pair != clue as usize / 2)).collect();
            clauses.exactly_one(&sides)?;
            continue;
        }
        used[cell] = if fills { always } else { clauses.variable()? };
        labels[cell] = (0..pairs).map(|_| clauses.variable()).collect::<Searching<_>>()?;
        clauses.none_or_two(&sides);
        clauses.implies(used[cell], sides.iter().copied());
        sides.iter().chain(&labels[cell]).for_each(|&own| clauses.implies(own, [used[cell]]));
    }
    // Two neighbours are joined just if they have one label.
    for (a, own) in links.iter().enumerate() {
        clauses.admit()?;
        for &(b, taken) in own {
            for (&here, &there) in labels[a].iter().zip(&labels[b]) {
                clauses.add([!taken, !here, there]);
                if a < b {
                    clauses.add([taken, !here, !there]);
                }
            }
        }
    }
    let mut encoder = Encoder { clauses, links, used, turns: HashMap::new() };
    for cell in grid.open_cells().filter(|&cell| by_cell[cell].is_none()) {
        encoder.nest_turns(cell, &by_cell)?;
        if grid.is_plain() && !fills {
            encoder.forbid_empty_us(grid, cell);
        }
    }
    Ok((encoder.clauses, encoder.links))
}

impl Encoder {
    fn turn(&mut self, cell: usize, ends: [usize; 2]) -> Searching<Lit> {
        if let Some(&turn) = self.turns.get(&(cell, ascending(ends))) {
            return Ok(turn);
        }
        let edges = ends.map(|end| link(&self.links, [cell, end]).expect("they are neighbours"));
        let turn = !self.clauses.any(&edges.map(|own| !own))?;
        self.turns.insert((cell, ascending(ends)), turn);
        Ok(turn)
    }

    /// The inside of a turn is another cell beside both its ends. It is joined to neither, and if it has the lesser
    /// number it is not empty.
    fn nest_turns(&mut self, cell: usize, by_cell: &[Option<u32>]) -> Searching<()> {
        let beside =
            |links: &Links, cell: usize| Vec::from_iter(links[cell].iter().map(|link| link.0));
        let own = beside(&self.links, cell);
        for (a, b) in (0..own.len()).flat_map(|at| (0..at).map(move |before| (at, before))) {
            let ends = [own[a], own[b]];
            for inner in beside(&self.links, ends[0]).into_iter().filter(|&other| other != cell) {
                let [Some(first), Some(second)] = ends.map(|end| link(&self.links, [inner, end]))
                else {
                    continue;
                };
                let (turn, used) = (self.turn(cell, ends)?, self.used[inner]);
                [!first, !second]
                    .into_iter()
                    .chain((inner < cell).then_some(used))
                    .for_each(|own| self.clauses.implies(turn, [own]));
                let mut others = beside(&self.links, inner);
                others.retain(|other| !ends.contains(other));
                if let ([a, b], None) = (&others[..], by_cell[inner]) {
                    let nested = self.turn(inner, [*a, *b])?;
                    self.clauses.implies(turn, [!used, nested]);
                }
            }
        }
        Ok(())
    }

    /// A U whose bottom begins at this cell has something inside it, or else the path could cut across.
    fn forbid_empty_us(&mut self, grid: &Grid, cell: usize) {
        for (along, side) in
            [(2, 1), (2, 3), (3, 0), (3, 2)].map(|(a, b)| (HEADINGS[a], HEADINGS[b]))
        {
            let at = |steps: isize, up: isize| {
                step(grid, cell, [0, 1].map(|axis| steps * along[axis] + up * side[axis]))
            };
            let edge = |a: Option<usize>, b: Option<usize>| link(&self.links, [a?, b?]);
            let Some(first) = edge(at(0, 0), at(0, 1)) else { continue };
            let mut clause = vec![!first];
            for width in 1..=WIDEST_U {
                let [Some(bottom), Some(_)] =
                    [0, 1].map(|up| edge(at(width - 1, up), at(width, up)))
                else {
                    break;
                };
                clause.push(!bottom);
                if let Some(last) = edge(at(width, 0), at(width, 1)).filter(|_| width > 1) {
                    self.clauses.add(clause.iter().copied().chain([!last]));
                }
                clause.extend(at(width, 1).map(|inner| self.used[inner]));
            }
        }
    }
}
