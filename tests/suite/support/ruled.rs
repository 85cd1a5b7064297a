//! A question with rules as plain data, and its solutions by brute force.

use std::collections::{BTreeMap, BTreeSet};

use gridcount::Family::*;
use gridcount::Solution;

use super::rule_meaning::Scene;
use super::rule_tree::Expr;
use super::tiles::{Placed, Tiles};
use super::twins::{Ask, Edge, Found, edge};
use super::typed::Typed;

/// A solution of any family.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Held {
    /// For each cell, and 0 where it is blocked.
    pub x: Vec<i64>,
    /// Those that rules see.
    pub edges: BTreeSet<Edge>,
    /// As in [`Found`]: severed by a cut, and in the direction of a route that has one.
    pub steps: BTreeSet<Edge>,
    pub tiles: BTreeSet<Placed>,
}

#[derive(Clone)]
pub struct Ruled {
    pub ask: Ask,
    /// The least and the greatest `x`.
    pub values: (i64, i64),
    pub tiles: Tiles,
    pub clues: BTreeMap<usize, i64>,
    /// Each with its text.
    pub rules: Vec<(Expr, String)>,
}

impl Held {
    pub fn cells(&self) -> impl Iterator<Item = usize> {
        (0..self.x.len()).filter(|&cell| self.x[cell] != 0)
    }

    pub fn has_step(&self, (a, b): Edge) -> bool {
        self.steps.contains(&(a, b)) || self.steps.contains(&(b, a))
    }
}

/// Every way to give each of `places` one of `values` values, unless there are more than `most`.
fn words(places: usize, values: usize, most: usize) -> Option<impl Iterator<Item = Vec<usize>>> {
    let count = values.checked_pow(places as u32).filter(|&count| count <= most)?;
    Some(
        (0..count)
            .map(move |word| (0..places).map(|at| word / values.pow(at as u32) % values).collect()),
    )
}

impl Ruled {
    pub fn new(ask: Ask) -> Self {
        let (tiles, clues, rules) = Default::default();
        Self { ask, values: (0, 1), tiles, clues, rules }
    }

    pub fn has_values(&self) -> bool {
        matches!(self.ask.family, Arrays | Colourings)
    }

    pub fn has_edges(&self) -> bool {
        !self.has_values() && !matches!(self.ask.family, IndependentSets | DominatingSets)
    }

    pub fn scene(&self) -> Scene<'_> {
        Scene::new(&self.ask, &self.clues)
    }

    fn holding(&self, cells: impl IntoIterator<Item = usize>) -> Held {
        let mut x = vec![0; self.ask.rows * self.ask.cols];
        cells.into_iter().for_each(|cell| x[cell] = 1);
        Held { x, ..Held::default() }
    }

    fn of_found(&self, found: Found, edges: &[Edge]) -> Held {
        let own = found.edges();
        let is_held = |edge: &Edge| own.contains(edge) != (self.ask.family == Cuts);
        let edges = edges.iter().copied().filter(is_held).collect();
        Held { edges, steps: found.steps, ..self.holding(found.cells) }
    }

    fn of_tiles(&self, tiles: BTreeSet<Placed>, edges: &[Edge]) -> Held {
        let is_inside = |(a, b): &Edge| tiles.iter().any(|own| own.contains(a) && own.contains(b));
        let edges: BTreeSet<Edge> = edges.iter().copied().filter(is_inside).collect();
        let covered = self.holding(tiles.iter().flatten().copied());
        Held { steps: edges.clone(), edges, tiles, ..covered }
    }

    /// The solutions without the rules, unless there are more than `most`.
    pub fn unruled(&self, most: usize) -> Option<Vec<Held>> {
        let (ask, open, edges) = (&self.ask, self.ask.open(), self.ask.edges());
        let mut all: Vec<Held> = match ask.family {
            Tilings => {
                let tilings = self.tiles.tilings(ask, most)?;
                tilings.into_iter().map(|tiles| self.of_tiles(tiles, &edges)).collect()
            }
            Subgraphs => Vec::from_iter(words(edges.len(), 2, most)?.map(|word| {
                let steps = edges.iter().zip(word).filter(|own| own.1 == 1).map(|own| *own.0);
                let steps = BTreeSet::from_iter(steps);
                let cells = steps.iter().flat_map(|&(a, b)| [a, b]).collect();
                self.of_found(Found { cells, steps }, &edges)
            })),
            _ if self.has_edges() => {
                ask.all().into_iter().map(|found| self.of_found(found, &edges)).collect()
            }
            family => {
                let (least, greatest) = self.values;
                let most = if family == Arrays { most } else { 8 * most };
                Vec::from_iter(words(open.len(), (greatest - least + 1) as usize, most)?.map(
                    |word| {
                        let mut held = self.holding([]);
                        open.iter()
                            .zip(word)
                            .for_each(|(&at, own)| held.x[at] = least + own as i64);
                        held
                    },
                ))
            }
        };
        let within = |size: usize, (min, max): super::Range| {
            (min.unwrap_or(0)..=max.unwrap_or(u64::MAX)).contains(&(size as u64))
        };
        all.retain(|held @ Held { x, .. }| {
            let is_seen = |&cell: &usize| {
                x[cell] == 1 || held.cells().any(|other| edges.contains(&edge(cell, other)))
            };
            let is_one = match ask.family {
                Colourings => edges.iter().all(|&(a, b)| x[a] != x[b]),
                IndependentSets => edges.iter().all(|&(a, b)| x[a] + x[b] < 2),
                DominatingSets => open.iter().all(is_seen),
                _ => true,
            };
            is_one
                && ask.via.iter().all(|&cell| x[cell] == 1)
                && ask.used.iter().all(|edge| held.edges.contains(edge))
                && within(held.cells().count(), ask.cells)
                && within(held.steps.len(), ask.steps)
        });
        (all.len() <= most).then_some(all)
    }

    /// One of the library's solutions, as the twin has them.
    pub fn held(&self, solution: &Solution) -> Held {
        let ask = &self.ask;
        if self.has_values() {
            let values = solution.values().unwrap().concat();
            assert!((0..values.len()).all(|at| values[at].is_none() == ask.blocked.contains(&at)));
            let x = values.into_iter().map(Option::unwrap_or_default).collect();
            return Held { x, ..Held::default() };
        }
        if !self.has_edges() {
            return self.holding(solution.cells().unwrap().into_iter().map(|at| ask.number(at)));
        }
        if ask.family != Tilings {
            return self.of_found(ask.found(solution), &ask.edges());
        }
        let parts = solution.parts().unwrap().concat();
        let tile = |&part: &usize| (0..parts.len()).filter(|&at| parts[at] == Some(part)).collect();
        self.of_tiles(parts.iter().flatten().map(tile).collect(), &ask.edges())
    }

    /// What a list on a grid is sorted by. A route and its reverse tie.
    pub fn order(&self) -> impl Fn(&Held) -> Vec<Vec<i64>> {
        let ask = &self.ask;
        let mut cells = ask.open();
        cells.sort_by_key(|cell| if ask.cols > ask.rows { cell % ask.cols } else { 0 });
        let place = |cell: usize| cells.iter().position(|&own| own == cell).unwrap();
        let mut edges = ask.edges();
        edges.sort_by_key(|&(a, b)| {
            let (earlier, later) = edge(place(a), place(b));
            if ask.family == Cuts { (later, earlier) } else { (earlier, later) }
        });
        move |held| match ask.family {
            Tilings => Vec::from_iter(cells.iter().map(|cell| {
                let tile = held.tiles.iter().find(|tile| tile.contains(cell));
                let places =
                    (0..).zip(&cells).filter(|own| tile.is_some_and(|t| t.contains(own.1)));
                places.map(|own| own.0).collect()
            })),
            Cuts if ask.parts == 2 => {
                let mut piece = Placed::from([cells[0]]);
                for &(a, b) in cells.iter().flat_map(|_| &held.edges) {
                    if piece.contains(&a) || piece.contains(&b) {
                        piece.extend([a, b]);
                    }
                }
                vec![cells.iter().map(|cell| i64::from(!piece.contains(cell))).collect()]
            }
            family if family == Regions || !self.has_edges() => {
                vec![cells.iter().map(|&cell| held.x[cell]).collect()]
            }
            _ => vec![
                edges.iter().map(|&edge| held.has_step(edge).into()).collect(),
                held.cells().map(|cell| cell as i64).collect(),
            ],
        }
    }

    pub fn typed(&self) -> Typed {
        let Ask { graph, cols, .. } = &self.ask;
        self.typed_with(|cell| match graph {
            Some(_) => format!("v{cell}"),
            None => format!("{},{}", cell / cols, cell % cols),
        })
    }

    pub fn typed_with(&self, cell: impl Fn(usize) -> String) -> Typed {
        let (ask, mut flags) = (&self.ask, Vec::new());
        let mut add = |flag: &str, text: String| flags.push((flag.to_string(), text));
        ask.moves.iter().for_each(|moves| add("moves", moves.to_string()));
        ask.wrap.iter().for_each(|wrap| add("wrap", wrap.to_string()));
        let cells = [
            ("block", &ask.blocked[..]),
            ("via", &ask.via),
            ("optional", &ask.optional),
            ("from", ask.ends[0].as_slice()),
            ("to", ask.ends[1].as_slice()),
        ];
        for (flag, cells) in cells {
            cells.iter().for_each(|&at| add(flag, cell(at)));
        }
        for (flag, edges) in [("wall", &ask.walls), ("use", &ask.used)] {
            edges.iter().for_each(|&(a, b)| add(flag, format!("{}:{}", cell(a), cell(b))));
        }
        let end = |end: Option<u64>| end.map(|end| end.to_string()).unwrap_or_default();
        for (flag, (min, max)) in [("cells", ask.cells), ("steps", ask.steps), ("size", ask.size)] {
            min.or(max).iter().for_each(|_| add(flag, format!("{}..{}", end(min), end(max))));
        }
        match ask.family {
            Cuts => add("parts", ask.parts.to_string()),
            Arrays if self.values != (0, 1) => {
                add("values", format!("{}..{}", self.values.0, self.values.1))
            }
            Colourings => add("colours", (self.values.1 + 1).to_string()),
            _ => {}
        }
        match ask.family {
            _ if self.tiles.each_once => add("each-once", String::new()),
            _ if !ask.switch => {}
            Cuts => add("equal", String::new()),
            Matchings => add("perfect", String::new()),
            _ => add("directed", String::new()),
        }
        self.tiles.names.iter().for_each(|name| add("tile", name.clone()));
        self.tiles.turns.iter().for_each(|turns| add("turns", turns.to_string()));
        self.clues.iter().for_each(|(&at, clue)| add("clue", format!("{}={clue}", cell(at))));
        self.rules.iter().for_each(|rule| add("rule", rule.1.clone()));
        let graph = ask.graph.clone().map(|edges| (ask.cols, edges));
        Typed { family: ask.family, size: format!("{}x{}", ask.rows, ask.cols), graph, flags }
    }
}
