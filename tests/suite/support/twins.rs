//! Brute-force twins of the families on any board. They share no code with the library: each tries
//! every subset or every sequence, and keeps what meets the definitions in the reference.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound;

use fastrand::Rng;
use gridcount::Family::*;
use gridcount::{Board, Cell, Family, Measure, Moves, Question, Solution, Weights, Wrap};

use super::Range;

/// Cells are numbered row by row. An edge has its lesser cell first.
pub type Edge = (usize, usize);

/// A solution, in a way that does not depend on how it is written.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Found {
    pub cells: BTreeSet<usize>,
    /// Those that it holds or severs. Those of a solution with a direction run that way.
    pub steps: BTreeSet<Edge>,
}

#[derive(Clone, Debug)]
pub struct Ask {
    pub family: Family,
    pub rows: usize,
    pub cols: usize,
    /// If set, the board is this graph, on the cells of one row.
    pub graph: Option<Vec<Edge>>,
    pub moves: Option<Moves>,
    pub wrap: Option<Wrap>,
    pub blocked: Vec<usize>,
    pub via: Vec<usize>,
    pub optional: Vec<usize>,
    pub walls: Vec<Edge>,
    pub used: Vec<Edge>,
    pub ends: [Option<usize>; 2],
    pub cells: Range,
    pub steps: Range,
    pub size: Range,
    pub parts: usize,
    pub populations: Option<Vec<u64>>,
    /// Each number or label, after its cell.
    pub clues: Vec<(usize, usize)>,
    /// `--directed`, `--equal`, `--perfect` or `--fill`, whichever the family has.
    pub switch: bool,
}

fn within(size: usize, (min, max): Range) -> bool {
    min.is_none_or(|min| size as u64 >= min) && max.is_none_or(|max| size as u64 <= max)
}

pub fn edge(a: usize, b: usize) -> Edge {
    (a.min(b), a.max(b))
}

fn pieces(cells: &BTreeSet<usize>, edges: &BTreeSet<Edge>) -> Vec<BTreeSet<usize>> {
    let mut pieces: Vec<BTreeSet<usize>> = cells.iter().map(|&cell| [cell].into()).collect();
    for (a, b) in edges {
        let joined = pieces.extract_if(.., |piece| piece.contains(a) || piece.contains(b));
        let joined = joined.flatten().collect();
        pieces.push(joined);
    }
    pieces
}

fn subsets<T: Copy + Ord>(items: &[T]) -> impl Iterator<Item = BTreeSet<T>> {
    (0..1_u32 << items.len())
        .map(|bits| (0..items.len()).filter(|at| bits >> at & 1 == 1).map(|at| items[at]).collect())
}

impl Found {
    pub fn edges(&self) -> BTreeSet<Edge> {
        self.steps.iter().map(|&(a, b)| edge(a, b)).collect()
    }

    pub fn size(&self, measure: Measure) -> u64 {
        (match measure {
            Measure::Cells => self.cells.len(),
            Measure::Steps => self.steps.len(),
            _ => pieces(&self.cells, &self.steps).len(),
        }) as u64
    }

    pub fn moved(&self, ask: &Ask, to: impl Fn(usize) -> usize) -> Self {
        let step = |&(a, b): &Edge| if ask.has_way() { (to(a), to(b)) } else { edge(to(a), to(b)) };
        let cells = self.cells.iter().map(|&cell| to(cell)).collect();
        Self { cells, steps: self.steps.iter().map(step).collect() }
    }
}

impl Ask {
    pub fn new(family: Family, rows: usize, cols: usize) -> Self {
        let (graph, moves, wrap, blocked, via, optional, walls, used, ends) = Default::default();
        let (cells, steps, size, populations, clues, switch) = Default::default();
        Self {
            family,
            rows,
            cols,
            graph,
            moves,
            wrap,
            blocked,
            via,
            optional,
            walls,
            used,
            ends,
            cells,
            steps,
            size,
            parts: 2,
            populations,
            clues,
            switch,
        }
    }

    pub fn is_route(&self) -> bool {
        matches!(self.family, Paths | Tours | Cycles | ClosedTours)
    }

    fn is_numbered(&self) -> bool {
        matches!(self.family, Zip | Numbrix | Hidato)
    }

    fn is_closed(&self) -> bool {
        matches!(self.family, Cycles | ClosedTours)
    }

    fn has_way(&self) -> bool {
        self.is_route() && self.switch || self.is_numbered()
    }

    pub fn open(&self) -> Vec<usize> {
        (0..self.rows * self.cols).filter(|cell| !self.blocked.contains(cell)).collect()
    }

    fn wraps(&self) -> [bool; 2] {
        let has = |wrap| self.wrap == Some(wrap) || self.wrap == Some(Wrap::Both);
        [has(Wrap::Rows) && self.rows > 2, has(Wrap::Cols) && self.cols > 2]
    }

    pub fn edges(&self) -> Vec<Edge> {
        let gaps = |a: usize, b: usize, side: usize, wraps: bool| {
            [a.abs_diff(b), if wraps { side - a.abs_diff(b) } else { 9 }]
        };
        let is_step = |down: usize, across: usize| match self.moves {
            _ if self.family == Hidato => down.max(across) == 1,
            Some(Moves::King) => down.max(across) == 1,
            Some(Moves::Knight) => down * across == 2,
            _ => down + across == 1,
        };
        let is_edge = |&(a, b): &Edge| match &self.graph {
            Some(edges) => edges.contains(&(a, b)),
            None => {
                let downs = gaps(a / self.cols, b / self.cols, self.rows, self.wraps()[0]);
                let acrosses = gaps(a % self.cols, b % self.cols, self.cols, self.wraps()[1]);
                downs.iter().any(|&down| acrosses.iter().any(|&across| is_step(down, across)))
            }
        };
        let open = self.open();
        let pairs = open.iter().flat_map(|&a| open.iter().map(move |&b| (a, b)));
        pairs
            .filter(|edge| edge.0 < edge.1 && is_edge(edge) && !self.walls.contains(edge))
            .collect()
    }

    pub fn all(&self) -> BTreeSet<Found> {
        let (open, edges) = (self.open(), self.edges());
        let all_cells = BTreeSet::from_iter(open.clone());
        let mut all = BTreeSet::new();
        if self.is_route() || self.is_numbered() {
            open.iter().for_each(|&first| self.walk(&edges, &mut vec![first], &mut all));
        } else if self.family == Regions {
            for cells in subsets(&open) {
                let is_inside = |(a, b): &Edge| cells.contains(a) && cells.contains(b);
                let steps = edges.iter().copied().filter(is_inside).collect();
                all.extend((pieces(&cells, &steps).len() == 1).then_some(Found { cells, steps }));
            }
        } else {
            let sets = subsets(&edges);
            all.extend(sets.filter_map(|steps| self.of_edges(&all_cells, &edges, steps)));
        }
        let covers =
            !matches!(self.family, Paths | Cycles | Regions | Forests | Matchings | Numberlink)
                || self.switch && !self.is_route();
        all.retain(|found| {
            let needed =
                open.iter().filter(|cell| covers && !self.optional.contains(cell)).chain(&self.via);
            needed.into_iter().all(|cell| found.cells.contains(cell))
                && self.used.iter().all(|edge| found.edges().contains(edge))
                && within(found.cells.len(), self.cells)
                && within(found.steps.len(), self.steps)
        });
        all
    }

    fn of_edges(
        &self,
        open: &BTreeSet<usize>,
        edges: &[Edge],
        steps: BTreeSet<Edge>,
    ) -> Option<Found> {
        let degree = |cell: usize| steps.iter().filter(|(a, b)| cell == *a || cell == *b).count();
        let held = |cell: &usize| degree(*cell) > 0 || matches!(self.family, Trees | Cuts);
        let cells: BTreeSet<usize> = open.iter().copied().filter(held).collect();
        let is_forest = || pieces(&cells, &steps).len() + steps.len() == cells.len();
        let label = |cell: usize| self.clues.iter().find(|clue| clue.0 == cell).map(|clue| clue.1);
        match self.family {
            Matchings => cells.len() == 2 * steps.len(),
            LoopCovers => cells.iter().all(|&cell| degree(cell) == 2),
            Forests => is_forest(),
            Trees => cells.len() == steps.len() + 1 && is_forest(),
            Numberlink => {
                let is_leg = |piece: &BTreeSet<usize>| {
                    piece.iter().filter_map(|&cell| label(cell)).collect::<BTreeSet<_>>().len() == 1
                };
                let fits = |&cell: &usize| match label(cell) {
                    Some(_) => degree(cell) == 1,
                    None => [0, 2].contains(&degree(cell)),
                };
                open.iter().all(fits) && pieces(&cells, &steps).iter().all(is_leg)
            }
            _ => {
                let kept = edges.iter().copied().filter(|edge| !steps.contains(edge));
                let parts = pieces(open, &kept.collect());
                let weight =
                    |cell: &usize| self.populations.as_ref().map_or(1, |own| own[*cell] as usize);
                let sizes: BTreeSet<usize> =
                    parts.iter().map(|part| part.iter().map(weight).sum()).collect();
                parts.len() == self.parts
                    && steps.iter().all(|(a, b)| {
                        parts.iter().all(|part| !part.contains(a) || !part.contains(b))
                    })
                    && sizes.iter().all(|&size| within(size, self.size))
                    && (sizes.len() == 1 || !self.switch)
            }
        }
        .then_some(Found { cells, steps })
    }

    fn walk(&self, edges: &[Edge], route: &mut Vec<usize>, all: &mut BTreeSet<Found>) {
        let (first, last) = (route[0], route[route.len() - 1]);
        let place = |cell: usize| route.iter().position(|&own| own == cell);
        let mut clues: Vec<_> =
            self.clues.iter().map(|&(cell, number)| (number, place(cell))).collect();
        clues.sort();
        let is_whole = match self.family {
            Cycles | ClosedTours => route.len() > 2 && edges.contains(&edge(first, last)),
            Paths => route.len() > 1 || self.ends[0].is_some() && self.ends[0] == self.ends[1],
            Zip => {
                clues.is_sorted_by_key(|clue| clue.1)
                    && clues[0].1 == Some(0)
                    && clues[clues.len() - 1].1 == Some(route.len() - 1)
            }
            _ => clues.iter().all(|&(number, place)| place == Some(number - 1)),
        };
        let mut ends = self.ends.iter().zip([first, last]);
        if is_whole && ends.all(|(wanted, end)| wanted.is_none_or(|own| own == end)) {
            all.insert(self.of_route(route));
        }
        let at_last = edges.iter().filter(|(a, b)| last == *a || last == *b);
        for next in at_last.map(|(a, b)| a + b - last) {
            if !route.contains(&next) {
                route.push(next);
                self.walk(edges, route, all);
                route.pop();
            }
        }
    }

    fn of_route(&self, route: &[usize]) -> Found {
        let steps = (0..route.len() - usize::from(!self.is_closed()))
            .map(|at| (route[at], route[(at + 1) % route.len()]));
        Found { cells: route.iter().copied().collect(), steps: steps.collect() }
            .moved(self, |cell| cell)
    }

    pub fn number(&self, (row, col): (usize, usize)) -> usize {
        row * self.cols + col
    }

    pub fn found(&self, solution: &Solution) -> Found {
        let (edges, open) = (self.edges().into_iter(), BTreeSet::from_iter(self.open()));
        if let Some(parts) = solution.parts().map(|parts| parts.concat()) {
            let steps = edges.filter(|&(a, b)| parts[a] != parts[b]).collect();
            return Found { cells: open, steps };
        }
        if let Some(own) = solution.edges() {
            let steps: BTreeSet<Edge> =
                own.iter().map(|&[a, b]| (self.number(a), self.number(b))).collect();
            let held = steps.iter().flat_map(|&(a, b)| [a, b]).collect();
            let cells = if self.family == Trees { open } else { held };
            return Found { cells, steps };
        }
        let cells: Vec<usize> =
            solution.cells().unwrap().into_iter().map(|cell| self.number(cell)).collect();
        if self.family != Regions {
            return self.of_route(&cells);
        }
        let steps = edges.filter(|(a, b)| cells.contains(a) && cells.contains(b)).collect();
        Found { cells: cells.into_iter().collect(), steps }
    }

    pub fn turned(&self, which: usize, cell: usize) -> usize {
        let spot = [cell / self.cols, cell % self.cols].map(|at| at as i64);
        let (row, col) =
            super::listing::turn(which, (self.rows as i64, self.cols as i64), spot.into());
        self.number((row as usize, col as usize))
    }

    /// The turns that keep the board and each constraint.
    pub fn group(&self) -> Vec<usize> {
        let constraints = |which: usize| {
            let to = |cell: usize| self.turned(which, cell);
            let cells = [&self.blocked, &self.via, &self.optional]
                .map(|own| BTreeSet::from_iter(own.iter().map(|&at| to(at))));
            let edges = [&self.walls, &self.used]
                .map(|own| BTreeSet::from_iter(own.iter().map(|&(a, b)| edge(to(a), to(b)))));
            let mut ends = self.ends.map(|end| end.map(to));
            ends[..if self.has_way() { 0 } else { 2 }].sort();
            let weights = self.populations.as_ref().map(|own| {
                BTreeMap::from_iter(self.open().into_iter().map(|at| (to(at), own[at])))
            });
            let clues = BTreeMap::from_iter(self.clues.iter().map(|&(at, clue)| (to(at), clue)));
            (cells, edges, ends, weights, clues)
        };
        let turns =
            if self.rows == self.cols && self.wraps()[0] == self.wraps()[1] { 8 } else { 4 };
        (0..turns).filter(|&which| constraints(which) == constraints(0)).collect()
    }

    pub fn cell(&self, cell: usize) -> Cell {
        Cell::new((cell / self.cols) as i64, (cell % self.cols) as i64)
    }

    fn map(&self) -> String {
        let mut rows = vec![vec![serde_json::json!("."); self.cols]; self.rows];
        for &(cell, clue) in &self.clues {
            rows[cell / self.cols][cell % self.cols] = clue.into();
        }
        serde_json::to_string(&rows).unwrap()
    }

    pub fn question(&self) -> Question {
        let name = |vertex: usize| format!("v{vertex}");
        let board = match &self.graph {
            Some(edges) => Board::from_edges(
                (0..self.cols).map(name),
                edges.iter().map(|&(a, b)| (name(a), name(b))),
            ),
            None if self.clues.is_empty() => Board::new(self.rows as u64, self.cols as u64),
            None => Board::read(self.map(), self.family, &Default::default(), None)
                .map(|mut boards| boards.remove(0)),
        };
        self.question_on(board.unwrap())
    }

    pub fn question_on(&self, board: Board) -> Question {
        let cell = |cell: usize| self.cell(cell);
        let bounds =
            |(min, max): Range| [min, max].map(|end| end.map_or(Bound::Unbounded, Bound::Included));
        let given = |range: Range| (range != (None, None)).then(|| <(_, _)>::from(bounds(range)));
        let mut q = Question::new(self.family, board);
        q = self.moves.into_iter().fold(q, Question::moves);
        q = self.wrap.into_iter().fold(q, Question::wrap);
        q = self.blocked.iter().fold(q, |q, &at| q.block(cell(at)));
        q = self.via.iter().fold(q, |q, &at| q.via(cell(at)));
        q = self.optional.iter().fold(q, |q, &at| q.optional(cell(at)));
        q = self.walls.iter().fold(q, |q, &(a, b)| q.wall(cell(a), cell(b)));
        q = self.used.iter().fold(q, |q, &(a, b)| q.use_edge(cell(a), cell(b)));
        q = self.ends[0].map(cell).into_iter().fold(q, Question::start);
        q = self.ends[1].map(cell).into_iter().fold(q, Question::end);
        q = given(self.cells).into_iter().fold(q, Question::cells);
        q = given(self.steps).into_iter().fold(q, Question::steps);
        q = given(self.size).into_iter().fold(q, Question::size);
        if let Some(own) = &self.populations {
            let weigh = |all: Weights, at: usize| all.cell(cell(at), own[at] as i64);
            q = q.weights(self.open().into_iter().fold(Weights::default(), weigh));
        }
        match (self.family, self.switch) {
            (Cuts, false) => q.parts(self.parts as u64),
            (Cuts, true) => q.parts(self.parts as u64).equal(),
            (_, false) => q,
            (Matchings, _) => q.perfect(),
            (Numberlink, _) => q.fill(),
            _ => q.directed(),
        }
    }

    /// A board with few enough edges for the twins. With `is_symmetric`, a rectangle whose
    /// constraints are closed under some turns.
    pub fn random(rng: &mut Rng, family: Family, is_symmetric: bool) -> Self {
        loop {
            let side = rng.usize(1..=4);
            let mut ask = Self::new(family, side, if rng.bool() { side } else { rng.usize(1..=5) });
            let has_clues = ask.is_numbered() || family == Numberlink;
            if !is_symmetric && !has_clues && rng.usize(..3) == 0 {
                (ask.rows, ask.cols) = (1, rng.usize(1..=9));
                let pairs = (0..ask.cols).flat_map(|b| (0..b).map(move |a| (a, b)));
                let edges = rng.usize(ask.cols - 1..=2 * ask.cols);
                ask.graph = Some(rng.choose_multiple(pairs, edges));
            } else {
                let moves = [None, None, Some(Moves::King), Some(Moves::Knight)];
                ask.moves =
                    rng.choice(moves).unwrap().filter(|_| !matches!(family, Numbrix | Hidato));
                let wraps =
                    [None, None, None, Some(Wrap::Rows), Some(Wrap::Cols), Some(Wrap::Both)];
                ask.wrap = rng.choice(wraps).unwrap();
            }
            let turns = if ask.rows == ask.cols && ask.wrap.is_none() { 8 } else { 4 };
            let turn = if is_symmetric { rng.usize(..turns) } else { 0 };
            ask.constrain(rng, turn);
            let (cells, edges) = (ask.open().len(), ask.edges().len());
            let is_small = match family {
                Regions => cells <= 10,
                _ if ask.is_route() || ask.is_numbered() => edges <= 20,
                _ => edges <= 12,
            };
            if is_small && (!has_clues || ask.give_clues(rng)) {
                return ask;
            }
        }
    }

    fn constrain(&mut self, rng: &mut Rng, turn: usize) {
        let (board, family) = (self.clone(), self.family);
        let turned =
            |cell: usize, times: usize| (0..times).fold(cell, |at, _| board.turned(turn, at));
        let few = |rng: &mut Rng| if rng.usize(..4) == 0 { rng.usize(1..=2) } else { 0 };
        let cells = |rng: &mut Rng, from: Vec<usize>| {
            let count = few(rng);
            let images = |at| (0..4).map(move |times| turned(at, times));
            let all = rng.choose_multiple(from, count).into_iter().flat_map(images);
            Vec::from_iter(BTreeSet::from_iter(all))
        };
        let edges = |rng: &mut Rng, from: Vec<Edge>| {
            let count = few(rng);
            let images = |(a, b)| (0..4).map(move |times| edge(turned(a, times), turned(b, times)));
            let all = rng.choose_multiple(from, count).into_iter().flat_map(images);
            Vec::from_iter(BTreeSet::from_iter(all))
        };
        let range = |rng: &mut Rng, most: usize| super::random::range(rng, most as u64);
        self.blocked = cells(rng, self.open());
        self.walls = edges(rng, self.edges());
        self.switch = (self.is_route() || matches!(family, Cuts | Matchings | Numberlink))
            && rng.usize(..3) == 0;
        let open = self.open();
        if family == Cuts {
            self.parts = rng.usize(1..=4);
            let scale = rng.choice([1, 1, 1 << 40]).unwrap();
            let weights: Vec<_> = (0..self.rows * self.cols).map(|_| rng.u64(..4)).collect();
            let weight = |cell: usize| {
                scale * (0..4).map(|times| weights[turned(cell, times)]).max().unwrap()
            };
            let mut ranges = (0..3).map(|_| range(rng, open.len()));
            let (min, max) = ranges.find(|&own| own != (None, None)).unwrap_or_default();
            self.size = (min, max);
            if (self.switch || min.or(max).is_some()) && !open.is_empty() && rng.bool() {
                self.populations = Some((0..weights.len()).map(weight).collect());
                self.size = (min.map(|min| min * scale), max.map(|max| 2 * max * scale));
            }
            return;
        }
        self.used = edges(rng, self.edges());
        if self.is_numbered() {
            return;
        }
        self.via = cells(rng, open.clone());
        (self.cells, self.steps) = (range(rng, open.len()), range(rng, open.len()));
        if matches!(family, Tours | ClosedTours | LoopCovers) {
            self.optional =
                if rng.usize(..5) == 0 { open.clone() } else { cells(rng, open.clone()) };
        }
        if matches!(family, Paths | Tours) && rng.bool() {
            self.ends[0] = rng.choice(open.clone());
            let ends = [None, rng.clone().choice(open), self.ends[0].map(|at| turned(at, 1))];
            self.ends[1] = rng.choice(ends).unwrap();
        }
    }

    /// Mostly those of some solution.
    fn give_clues(&mut self, rng: &mut Rng) -> bool {
        let mut order = self.open();
        rng.shuffle(&mut order);
        if self.family == Numberlink {
            let pairs = rng.usize(1..=3).min(order.len() / 2);
            self.clues = (0..2 * pairs).map(|at| (order[at], 1 + at / 2)).collect();
            return pairs > 0;
        }
        let family = if self.family == Zip { Numbrix } else { self.family };
        let tours = Self { family, ..self.clone() }.all();
        if let Some(tour) = rng.choice(tours.iter()).filter(|_| rng.usize(..6) > 0) {
            let first =
                order.iter().copied().find(|&cell| tour.steps.iter().all(|step| step.1 != cell));
            let next = |&at: &usize| tour.steps.iter().find(|step| step.0 == at).map(|step| step.1);
            order = std::iter::successors(first, next).collect();
        }
        let is_clue = |at: usize, rng: &mut Rng| {
            rng.usize(..4) == 0 || self.family == Zip && (at == 0 || at + 1 == order.len())
        };
        self.clues =
            (0..order.len()).filter(|&at| is_clue(at, rng)).map(|at| (order[at], at + 1)).collect();
        !order.is_empty()
    }
}
