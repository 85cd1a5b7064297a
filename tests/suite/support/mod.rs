//! Questions as plain data, for the library and the brute force to read each in its own way.

pub mod brute;
pub mod lattice_twin;
pub mod listing;
pub mod network_twin;
pub mod pencil_twin;
pub mod plain_census;
pub mod plain_locks;
pub mod random;
pub mod readers;
pub mod rule_meaning;
pub mod rule_random;
pub mod rule_tree;
pub mod ruled;
pub mod ruled_random;
pub mod ruled_symmetry;
pub mod stones;
pub mod tiles;
pub mod twins;
pub mod typed;

use std::fmt;
use std::ops::Bound;

use gridcount::{Board, Cell, Engine, Family, Measure, Natural, Options, Passing, Question};

pub type Spot = (i64, i64);
pub type Range = (Option<u64>, Option<u64>);

/// `GRIDCOUNT_SEED` picks other random questions.
pub fn rng(test: u64) -> fastrand::Rng {
    let seed: u64 = std::env::var("GRIDCOUNT_SEED").map_or(0, |seed| seed.parse().unwrap());
    fastrand::Rng::with_seed(seed << 8 | test)
}

#[derive(Clone)]
pub struct Case {
    pub family: Family,
    pub rows: i64,
    pub cols: i64,
    pub blocked: Vec<Spot>,
    pub walls: Vec<(Spot, Spot)>,
    pub via: Vec<Spot>,
    pub used: Vec<(Spot, Spot)>,
    pub optional: Vec<Spot>,
    pub from: Option<Spot>,
    pub to: Option<Spot>,
    pub cells: Range,
    pub steps: Range,
    pub by: Option<Measure>,
    pub directed: bool,
    pub octagonal: bool,
    pub reversal: bool,
    pub modulus: Option<u128>,
}

impl Case {
    pub fn new(family: Family, rows: i64, cols: i64) -> Self {
        Self {
            family,
            rows,
            cols,
            blocked: Vec::new(),
            walls: Vec::new(),
            via: Vec::new(),
            used: Vec::new(),
            optional: Vec::new(),
            from: None,
            to: None,
            cells: (None, None),
            steps: (None, None),
            by: None,
            directed: false,
            octagonal: false,
            reversal: false,
            modulus: None,
        }
    }

    pub fn is_sequence(&self) -> bool {
        matches!(self.family, Family::Locks | Family::Goishi)
    }

    /// The same question with every cell moved.
    pub fn moved(&self, (rows, cols): Spot, to: impl Fn(Spot) -> Spot) -> Self {
        let spots = |spots: &[Spot]| spots.iter().map(|&spot| to(spot)).collect();
        let edges = |edges: &[(Spot, Spot)]| edges.iter().map(|&(a, b)| (to(a), to(b))).collect();
        Self {
            rows,
            cols,
            blocked: spots(&self.blocked),
            walls: edges(&self.walls),
            via: spots(&self.via),
            used: edges(&self.used),
            optional: spots(&self.optional),
            from: self.from.map(&to),
            to: self.to.map(&to),
            ..self.clone()
        }
    }

    pub fn question(&self) -> Question {
        self.question_on(Board::new(self.rows as u64, self.cols as u64).unwrap())
    }

    pub fn question_on(&self, board: Board) -> Question {
        let cell = |(row, col): Spot| Cell::new(row, col);
        let bound = |end: Option<u64>| end.map_or(Bound::Unbounded, Bound::Included);
        let mut q = Question::new(self.family, board);
        q = self.blocked.iter().fold(q, |q, &spot| q.block(cell(spot)));
        q = self.via.iter().fold(q, |q, &spot| q.via(cell(spot)));
        q = self.optional.iter().fold(q, |q, &spot| q.optional(cell(spot)));
        q = self.walls.iter().fold(q, |q, &(a, b)| q.wall(cell(a), cell(b)));
        q = self.used.iter().fold(q, |q, &(a, b)| q.use_edge(cell(a), cell(b)));
        q = self.from.iter().fold(q, |q, &spot| q.start(cell(spot)));
        q = self.to.iter().fold(q, |q, &spot| q.end(cell(spot)));
        q = self.by.into_iter().fold(q, Question::by);
        q = self.modulus.iter().fold(q, |q, m| q.modulo(Natural::from_le_bytes(&m.to_le_bytes())));
        if self.cells != (None, None) {
            q = q.cells((bound(self.cells.0), bound(self.cells.1)));
        }
        if self.steps != (None, None) {
            q = q.steps((bound(self.steps.0), bound(self.steps.1)));
        }
        if self.reversal {
            q = q.allow_reversal();
        }
        if self.octagonal {
            q = q.passing(Passing::Octagonal);
        }
        if self.directed { q.directed() } else { q }
    }
}

/// The command that asks it, so that a failure can be run again by hand.
impl fmt::Debug for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "gridcount count {} {}x{}", self.family, self.rows, self.cols)?;
        let spots = [
            ("block", &self.blocked[..]),
            ("via", &self.via),
            ("optional", &self.optional),
            ("from", self.from.as_slice()),
            ("to", self.to.as_slice()),
        ];
        for (flag, spots) in spots {
            spots.iter().try_for_each(|(row, col)| write!(f, " --{flag} {row},{col}"))?;
        }
        for (flag, edges) in [("wall", &self.walls), ("use", &self.used)] {
            for (a, b) in edges {
                write!(f, " --{flag} {},{}:{},{}", a.0, a.1, b.0, b.1)?;
            }
        }
        let end = |end: Option<u64>| end.map(|end| end.to_string()).unwrap_or_default();
        for (flag, (min, max)) in [("cells", self.cells), ("steps", self.steps)] {
            if min.or(max).is_some() {
                write!(f, " --{flag} {}..{}", end(min), end(max))?;
            }
        }
        self.by.iter().try_for_each(|by| write!(f, " --by {by}"))?;
        self.modulus.iter().try_for_each(|modulus| write!(f, " --mod {modulus}"))?;
        f.write_str(if self.reversal { " --allow-reversal" } else { "" })?;
        f.write_str(if self.directed { " --directed" } else { "" })?;
        f.write_str(if self.octagonal { " --passing octagonal" } else { "" })
    }
}

/// One of some texts, with a few runs of characters dropped or replaced by `marks`.
pub fn damaged(rng: &mut fastrand::Rng, texts: &[&str], marks: &str) -> String {
    let mut text: Vec<char> = rng.choice(texts).unwrap().chars().collect();
    for _ in 0..rng.usize(..4) {
        let at = rng.usize(..=text.len());
        let end = text.len().min(at + rng.usize(..3).pow(3));
        text.splice(at..end, rng.choice(Vec::from_iter(marks.chars())).filter(|_| rng.bool()));
    }
    String::from_iter(text)
}

pub fn on(family: Family, size: &str) -> Question {
    Question::new(family, Board::from_size(size).unwrap())
}

/// From the top left to the bottom right.
pub fn corners(family: Family, size: &str) -> Question {
    on(family, size).start(Cell::TOP_LEFT).end(Cell::BOTTOM_RIGHT)
}

#[track_caller]
pub fn total(question: &Question) -> String {
    gridcount::count(question, &Options::default()).unwrap().total().to_string()
}

pub fn forcing(engine: Engine) -> Options {
    Options::default().engine(engine)
}

pub fn spot((row, col): (usize, usize)) -> Spot {
    (row as i64, col as i64)
}
