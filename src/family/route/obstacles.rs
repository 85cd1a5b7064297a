//! The simple reasons for which there is no path or cycle.

use crate::base::{Arrange, counted};
use crate::model::{BiconnectedComponents, Graph, Grid, Need, UNREACHED};
use crate::problem::obstacle::{colour_tally, colouring, colours_can_balance, size};
use crate::problem::{Problem, Shape};

pub fn first(problem: &Problem) -> Option<String> {
    let route = Reasons { problem, grid: &problem.grid, graph: Graph::from_grid(&problem.grid) };
    let checks = [
        Reasons::cut_off,
        |route: &Reasons| size(route.problem, "cell"),
        Reasons::too_far,
        Reasons::crowded,
        Reasons::shut_in,
        Reasons::closed_early,
        Reasons::no_loop,
        Reasons::dead_ends,
        Reasons::bottleneck,
        Reasons::colours,
        Reasons::parity_of_size,
    ];
    checks.into_iter().find_map(|check| check(&route))
}

struct Reasons<'a> {
    problem: &'a Problem,
    grid: &'a Grid,
    graph: Graph,
}

impl<'a> Reasons<'a> {
    fn ends(&self) -> &'a [usize] {
        self.problem.shape.ends()
    }

    fn is_cycle(&self) -> bool {
        self.problem.shape == Shape::Cycle
    }

    fn free_ends(&self) -> usize {
        if self.is_cycle() { 0 } else { 2 - self.ends().len() }
    }

    /// A cell of every solution.
    fn anchor(&self) -> Option<usize> {
        self.ends().first().copied().or(self.grid.cells_that(Need::Must).next())
    }

    fn cut_off(&self) -> Option<String> {
        let anchor = self.anchor()?;
        let distances = self.graph.distances(anchor);
        let far = self.grid.cells_that(Need::Must).find(|&cell| distances[cell] == UNREACHED)?;
        // The smaller piece is the one that looks cut off.
        let mut cells = [far, anchor];
        cells.arrange_by_key(|&cell| self.graph.piece_of(cell).len());
        let [lost, other] = cells.map(|cell| self.grid.name(cell));
        Some(format!("the cell {lost} is cut off: no way leads from it to {other}"))
    }

    fn too_far(&self) -> Option<String> {
        let anchor = self.anchor()?;
        let there = self.graph.distances(anchor);
        let last = if self.is_cycle() { Some(anchor) } else { self.ends().get(1).copied() };
        let onwards = last.map(|last| self.graph.distances(last));
        let steps =
            |cell: usize| there[cell] as usize + onwards.as_ref().map_or(0, |on| on[cell] as usize);
        let far = self.grid.cells_that(Need::Must).max_by_key(|&cell| steps(cell))?;
        let most = self.problem.cells.end().saturating_sub(self.problem.shape.cells_over_steps());
        let mut stops = vec![anchor, far];
        stops.extend(last.filter(|&last| last != anchor));
        stops.dedup();
        (steps(far) > most).then(|| {
            format!(
                "a route that holds {} takes at least {}, but may take at most {most}",
                self.grid.names(stops.into_iter()),
                counted(steps(far), "step")
            )
        })
    }

    fn crowded(&self) -> Option<String> {
        self.graph.vertices().find_map(|cell| {
            let used = self.graph.neighbours(cell).filter(|link| link.1 == Need::Must).count();
            let (most, what) =
                if self.ends().contains(&cell) { (1, "an end") } else { (2, "a cell") };
            let name = self.grid.name(cell);
            (used > most)
                .then(|| format!("{used} edges at {name} must be used, but {what} has {most}"))
        })
    }

    fn shut_in(&self) -> Option<String> {
        let mut needed = self.grid.cells_that(Need::Must);
        let cell = needed.find(|&cell| self.graph.neighbours(cell).len() == 0)?;
        Some(format!("the cell {} is cut off: no edge leaves it", self.grid.name(cell)))
    }

    /// The edges that must be used are a whole route already, or can be part of none.
    fn closed_early(&self) -> Option<String> {
        self.grid.edges().find(|&[a, b]| self.grid.edge(a, b) == Need::Must)?;
        let used = Graph::from_grid(&self.grid.walled(|a, b| self.grid.edge(a, b) != Need::Must));
        let needed = self.grid.cells_that(Need::Must).count().max(*self.problem.cells.start());
        used.pieces().into_iter().find_map(|piece| {
            let is_loop = piece.iter().all(|&cell| used.neighbours(cell).len() == 2);
            let joins_ends =
                self.ends().len() == 2 && self.ends().iter().all(|end| piece.contains(end));
            let what = match (is_loop, joins_ends) {
                (true, _) if !self.is_cycle() => "close a loop, which no path has",
                (true, _) if piece.len() < needed => {
                    "close a loop, and leave out cells that are asked for"
                }
                (_, true) if piece.len() < needed => {
                    "join the two ends, and leave out cells that are asked for"
                }
                _ => return None,
            };
            Some(format!("the edges that must be used from {} on {what}", self.grid.name(piece[0])))
        })
    }

    fn no_loop(&self) -> Option<String> {
        let tree_edges = || self.graph.vertices().count() - self.graph.pieces().len();
        (self.is_cycle() && self.grid.edge_count() == tree_edges())
            .then(|| "the board has no loop: at most one way joins any two cells".into())
    }

    /// How to say that some places each need an end of the route, if there are too few of those.
    fn lack_of_ends(&self, places: usize) -> Option<&'static str> {
        (places > self.free_ends()).then_some(match self.free_ends() {
            _ if self.is_cycle() => "a cycle has no end",
            0 => "both ends are fixed elsewhere",
            1 => "only one end is free",
            _ => "it has only two ends",
        })
    }

    fn dead_ends(&self) -> Option<String> {
        let is_dead =
            |cell: &usize| self.graph.neighbours(*cell).len() < 2 && !self.ends().contains(cell);
        let dead: Vec<usize> = self.grid.cells_that(Need::Must).filter(is_dead).collect();
        let (lack, cells) = (self.lack_of_ends(dead.len())?, self.grid.names(dead.iter().copied()));
        Some(match dead[..] {
            [_] => format!("the cell {cells} is a dead end: a route would stop there, but {lack}"),
            _ => format!("the cells {cells} are dead ends: a route would stop at each, but {lack}"),
        })
    }

    fn bottleneck(&self) -> Option<String> {
        let anchor = self.anchor()?;
        let mut traps = self.traps(anchor);
        // The anchor may itself lie in a trap. Seen from the way into another, that shows.
        if let Some(&(gate, _)) = traps.first().filter(|_| self.lack_of_ends(traps.len()).is_none())
        {
            traps = self.traps(gate);
        }
        let lack = self.lack_of_ends(traps.len())?;
        let mut gates: Vec<usize> = traps.iter().map(|trap| trap.0).collect();
        if gates.iter().all(|&gate| gate == gates[0]) {
            gates.truncate(1);
        }
        let (are, them) =
            if gates.len() == 1 { ("is a bottleneck", "it") } else { ("are bottlenecks", "them") };
        Some(format!(
            "{} {are}: a route that passes {them} to reach {} cannot come back, and {lack}",
            self.grid.names(gates.into_iter()),
            self.grid.names(traps.iter().map(|trap| trap.1))
        ))
    }

    /// The innermost components that a route through `root` must enter, and that hold no fixed end:
    /// each as the one cell that leads into it, and a cell that is needed in it.
    fn traps(&self, root: usize) -> Vec<(usize, usize)> {
        let neighbours = |cell| self.graph.neighbours(cell).map(|link| link.0);
        let mut components = BiconnectedComponents::new(self.grid.sites.len());
        components.explore(root, neighbours(root), neighbours);
        // For each subtree: a needed cell, and whether it holds a fixed end or a trap.
        let mut below = vec![(None, false); self.grid.sites.len()];
        let (mut traps, mut needed_sides) = (Vec::new(), 0);
        for &cell in components.reached[1..].iter().rev() {
            let (needed, has_end) = below[cell];
            let needed = (self.graph.needs[cell] == Need::Must).then_some(cell).or(needed);
            let (mut has_end, gate) =
                (has_end || self.ends().contains(&cell), components.parent(cell));
            if let Some(needed) = needed.filter(|_| !has_end && components.begins_at(cell)) {
                traps.push((gate, needed));
                has_end = true;
            }
            needed_sides += usize::from(gate == root && needed.is_some());
            below[gate] = (below[gate].0.or(needed), below[gate].1 || has_end);
        }
        // A cycle can lie wholly on one side of the root.
        traps.retain(|trap| !(self.is_cycle() && needed_sides == 1 && trap.0 == root));
        traps
    }

    fn colours(&self) -> Option<String> {
        if colours_can_balance(self.grid, &self.problem.shape) {
            return None;
        }
        let rule = match *self.ends() {
            _ if self.is_cycle() => "a cycle has as many black cells as white".into(),
            [a, b] if self.side(a) != self.side(b) => {
                "a route from black to white has as many cells of each".into()
            }
            [a, _] => format!("a route with two {0} ends has one more {0} cell", self.colour(a)),
            [a] => format!(
                "a route from {0} has as many cells of each, or one more {0}",
                self.colour(a)
            ),
            _ => "a route has at most one more cell of either".into(),
        };
        Some(format!("{}, {rule}, but {}", colouring(self.grid), colour_tally(self.grid)))
    }

    fn side(&self, cell: usize) -> usize {
        usize::from(self.grid.colour(cell) < 0)
    }

    fn colour(&self, cell: usize) -> &'static str {
        ["black", "white"][self.side(cell)]
    }

    fn parity_of_size(&self) -> Option<String> {
        let (is_odd, which) = match *self.ends() {
            _ if !self.grid.has_two_colours() => return None,
            _ if self.is_cycle() => (false, "a cycle"),
            [a, b] => (self.side(a) == self.side(b), "a route between these ends"),
            _ => return None,
        };
        let least = self.grid.cells_that(Need::Must).count().max(*self.problem.cells.start());
        let most = self.grid.open_cells().count().min(*self.problem.cells.end());
        (least == most && (least % 2 == 1) != is_odd).then(|| {
            let parity = if is_odd { "odd" } else { "even" };
            let colouring = colouring(self.grid);
            format!("{colouring}, {which} has an {parity} number of cells, so not {least}")
        })
    }
}
