//! Lattices as plain data: which cells are joined, straight from the definitions, and where each lies in space.

use fastrand::Rng;
use gridcount::{Board, Family, Question};

/// The layer, the first side of a box, the row and the column.
pub type Place = [i64; 4];

/// An expression for `--where`, and its meaning at r, c and N.
pub type Shape = (&'static str, fn(i64, i64, i64) -> bool);

pub const SHAPES: [Shape; 4] = [
    ("c <= r", |r, c, _| c <= r),
    ("abs(r - c) < 2", |r, c, _| (r - c).abs() < 2),
    ("r + c > 0", |r, c, _| r + c > 0),
    ("r > 0 and c < 3", |r, c, _| r > 0 && c < 3),
];

#[derive(Clone, Debug)]
pub struct Lattice {
    /// `None` where the board has no such axis.
    pub sides: [Option<i64>; 4],
    pub moves: Vec<&'static str>,
    pub wraps: Vec<&'static str>,
    pub shape: Option<Shape>,
    /// In place of rows and columns: the edges of a graph, whose vertices are the columns.
    pub graph: Option<Vec<(i64, i64)>>,
    /// The axis whose side is written as N, or as 2N+1.
    pub varying: Option<(usize, bool)>,
}

const MOVES: [&str; 13] = [
    "orthogonal",
    "triangular",
    "triangular",
    "hex",
    "honeycomb",
    "honeycomb",
    "king",
    "rook",
    "bishop",
    "queen",
    "1,2",
    "0,2",
    "1,1",
];

impl Lattice {
    pub fn flat(rows: i64, cols: i64) -> Self {
        let (moves, wraps) = Default::default();
        Self {
            sides: [None, None, Some(rows), Some(cols)],
            moves,
            wraps,
            shape: None,
            graph: None,
            varying: None,
        }
    }

    pub fn random(rng: &mut Rng, most_cells: usize) -> Self {
        let mut own = Self::flat(rng.i64(1..5), rng.i64(1..6));
        own.sides[0] = (rng.u8(..3) == 0).then(|| rng.i64(1..5));
        match rng.u8(..7) {
            0 | 1 => own.sides[1] = Some(rng.i64(1..4)),
            2 => {
                let pairs = (0..own.side(3)).flat_map(|a| (0..a).map(move |b| (a, b)));
                own.graph = Some(pairs.filter(|_| rng.u8(..3) > 0).collect());
                own.sides[..3].copy_from_slice(&[Some(rng.i64(1..5)), None, Some(1)]);
            }
            _ => own.moves = (0..1 + rng.u8(..5) / 4).map(|_| rng.choice(MOVES).unwrap()).collect(),
        }
        if own.graph.is_none() {
            own.wraps.extend(
                rng.choice(["rows", "cols", "both", "mobius", "mobius"])
                    .filter(|_| rng.u8(..3) == 0),
            );
            own.wraps.extend((own.wraps == ["mobius"] && rng.u8(..4) == 0).then_some("rows"));
            own.shape = rng.choice(SHAPES).filter(|_| rng.u8(..3) == 0);
        }
        own.wraps.extend((own.sides[..2] != [None; 2] && rng.u8(..3) == 0).then_some("layers"));
        if (1..=most_cells).contains(&own.cells().len()) {
            own
        } else {
            Self::random(rng, most_cells)
        }
    }

    pub fn side(&self, axis: usize) -> i64 {
        self.sides[axis].unwrap_or(1)
    }

    fn n(&self) -> i64 {
        self.varying.map_or(0, |(axis, is_odd)| self.side(axis) >> u8::from(is_odd))
    }

    pub fn cells(&self) -> Vec<Place> {
        let [layers, depth, rows, cols] = [0, 1, 2, 3].map(|axis| self.side(axis));
        let place = |at: i64| {
            [at / cols / rows / depth, at / cols / rows % depth, at / cols % rows, at % cols]
        };
        let is_kept = |&[.., r, c]: &Place| self.shape.is_none_or(|shape| shape.1(r, c, self.n()));
        (0..layers * depth * rows * cols).map(place).filter(is_kept).collect()
    }

    pub fn wraps(&self, axis: usize) -> bool {
        let names: &[&str] = match axis {
            1 if self.sides[0].is_some() => &[],
            0 | 1 => &["layers"],
            2 => &["rows", "both"],
            _ => &["cols", "both", "mobius"],
        };
        self.side(axis) > 2 && names.iter().any(|name| self.wraps.contains(name))
    }

    /// Where one lands who goes so far down and to the right.
    fn landing(&self, [r, c]: [i64; 2], [down, right]: [i64; 2]) -> Option<[i64; 2]> {
        let ([mut r, mut c], [rows, cols]) = ([r + down, c + right], [self.side(2), self.side(3)]);
        while self.wraps(3) && !(0..cols).contains(&c) {
            c -= cols * c.signum();
            r = if self.wraps.contains(&"mobius") { rows - 1 - r } else { r };
        }
        let r = if self.wraps(2) { r.rem_euclid(rows) } else { r };
        ((0..rows).contains(&r) && (0..cols).contains(&c)).then_some([r, c])
    }

    fn steps_from(&self, [r, c]: [i64; 2]) -> Vec<[i64; 2]> {
        let leaps = |a: i64, b: i64| {
            [[a, b], [b, a]].into_iter().flat_map(|[a, b]| [[a, b], [a, -b], [-a, b], [-a, -b]])
        };
        let rides =
            |a: i64| (1..2 * self.side(2) * self.side(3)).flat_map(move |k| leaps(k * a, k));
        let of = |moves: &&str| -> Vec<[i64; 2]> {
            match *moves {
                "orthogonal" => leaps(0, 1).collect(),
                "king" => leaps(0, 1).chain(leaps(1, 1)).collect(),
                "triangular" | "hex" => vec![[0, 1], [1, 0], [1, 1]],
                "honeycomb" => vec![[0, 1], [1 - (r + c) % 2, 0]],
                "rook" => rides(0).collect(),
                "bishop" => rides(1).collect(),
                "queen" => rides(0).chain(rides(1)).collect(),
                leaper => {
                    leaps(leaper[..1].parse().unwrap(), leaper[2..].parse().unwrap()).collect()
                }
            }
        };
        if self.moves.is_empty() {
            of(&"orthogonal")
        } else {
            self.moves.iter().flat_map(of).collect()
        }
    }

    fn leads(&self, a: Place, b: Place) -> bool {
        let is_next = |axis: usize| {
            let is_twin = (0..4).all(|other| other == axis || a[other] == b[other]);
            is_twin
                && (b[axis] == a[axis] + 1
                    || self.wraps(axis) && b[axis] == 0 && a[axis] == self.side(axis) - 1)
        };
        let ([.., r, c], [.., row, col]) = (a, b);
        let within = || match &self.graph {
            Some(edges) => edges.contains(&(c, col)),
            None => self
                .steps_from([r, c])
                .into_iter()
                .any(|step| self.landing([r, c], step) == Some([row, col])),
        };
        is_next(0) || is_next(1) || a[..2] == b[..2] && within()
    }

    pub fn joins(&self, a: Place, b: Place) -> bool {
        a != b && (self.leads(a, b) || self.leads(b, a))
    }

    pub fn name(&self, [layer, depth, r, c]: Place) -> String {
        let within = match (&self.graph, self.sides[1]) {
            (Some(_), _) => format!("v{c}"),
            (_, Some(_)) => format!("{depth},{r},{c}"),
            _ => format!("{r},{c}"),
        };
        within + &self.sides[0].map_or(String::new(), |_| format!("@{layer}"))
    }

    /// A question on it, as flags give it. With `as_strip`, N is left standing.
    pub fn question(&self, family: Family, flags: &[(&str, String)], as_strip: bool) -> Question {
        let side = |axis: usize| match self.varying {
            Some((own, is_odd)) if own == axis && as_strip => {
                Some(if is_odd { "2N+1" } else { "N" }.into())
            }
            _ => self.sides[axis].map(|side| side.to_string()),
        };
        let vertex = |at: i64| format!("v{at}");
        let board = match &self.graph {
            Some(edges) => Board::from_edges(
                (0..self.side(3)).map(vertex),
                edges.iter().map(|&(a, b)| (vertex(a), vertex(b))),
            ),
            None => Board::from_size(&Vec::from_iter((1..4).filter_map(side)).join("x")),
        };
        let n = if as_strip { "N".into() } else { self.n().to_string() };
        let mut all = Vec::from_iter(side(0).map(|layers| ("layers", layers)));
        all.extend(self.moves.iter().map(|own| ("moves", own.to_string())));
        all.extend(self.wraps.iter().map(|own| ("wrap", own.to_string())));
        all.extend(self.shape.map(|own| ("where", own.0.replace('N', &n))));
        with(Question::new(family, board.unwrap()), &[&all, flags].concat())
    }

    /// The same on its edge list.
    pub fn as_graph(&self, family: Family, flags: &[(&str, String)]) -> Question {
        let cells = self.cells();
        let pairs = (0..cells.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
        let edges = pairs.map(|(a, b)| (cells[a], cells[b])).filter(|&(a, b)| self.joins(a, b));
        let edges = edges.map(|(a, b)| (self.name(a), self.name(b)));
        with(
            Question::new(
                family,
                Board::from_edges(cells.iter().map(|&at| self.name(at)), edges).unwrap(),
            ),
            flags,
        )
    }

    /// Four times the square of the distance in space, where a step along an axis is 1 long.
    fn distance(&self, a: Place, b: Place) -> i64 {
        let [layers, depth, down, right] = [0, 1, 2, 3].map(|axis| a[axis] - b[axis]);
        let height = |[.., r, c]: Place| 3 * r - (r + c) % 2;
        let within = match self.moves[..] {
            _ if self.wraps(2) || self.wraps(3) => 4 * (down * down + right * right),
            ["triangular" | "hex"] => 3 * down * down + (2 * right - down).pow(2),
            ["honeycomb"] => 3 * right * right + (height(a) - height(b)).pow(2),
            _ => 4 * (down * down + right * right),
        };
        within + 4 * (layers * layers + depth * depth)
    }

    /// Every permutation of its cells that keeps all their distances and edges.
    pub fn isometries(&self) -> Vec<Vec<usize>> {
        let (cells, mut open, mut whole) = (self.cells(), vec![Vec::<usize>::new()], Vec::new());
        let relation = |a: usize, b: usize| {
            (self.distance(cells[a], cells[b]), self.joins(cells[a], cells[b]))
        };
        while let Some(images) = open.pop() {
            let next = images.len();
            if next == cells.len() {
                whole.push(images);
                continue;
            }
            let fits = |&image: &usize| {
                (0..next).all(|at| relation(at, next) == relation(images[at], image))
            };
            open.extend(
                (0..cells.len()).filter(fits).map(|image| [&images[..], &[image]].concat()),
            );
        }
        whole
    }
}

pub fn with(question: Question, flags: &[(&str, String)]) -> Question {
    flags.iter().fold(question, |question, (flag, text)| question.flag(flag, text).unwrap())
}
