//! Which cells of a board are joined.

use dashu_int::ops::Gcd;

use super::{AXES, Axes, COLS, DEPTH, LAYERS, Moves, ROWS, Wrap};
use crate::base::{Result, over_limit};

/// The most steps that are tried, from all cells together.
const MAX_STEPS: usize = 20_000_000;

/// So many cells along each axis.
pub type Step = [isize; AXES];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Geometry {
    pub axes: Axes,
    /// Within a layer. They ascend, and there is at least one.
    moves: Vec<Moves>,
    pub wraps: [bool; AXES],
    /// Whether a step round the columns comes back upside down.
    pub is_twisted: bool,
    /// Whether a side was to wrap, and is too short.
    has_short_side: bool,
}

impl Geometry {
    pub fn new(axes: Axes, moves: &[Moves], wraps: &[Wrap]) -> Self {
        let is_asked = |kinds: &[Wrap]| wraps.iter().any(|wrap| kinds.contains(wrap));
        let mut asked = [false; AXES];
        asked[ROWS] = is_asked(&[Wrap::Rows, Wrap::Both]);
        asked[COLS] = is_asked(&[Wrap::Cols, Wrap::Both, Wrap::Mobius]);
        asked[if axes.has[LAYERS] { LAYERS } else { DEPTH }] = is_asked(&[Wrap::Layers]);
        let wraps = std::array::from_fn(|axis| asked[axis] && axes.sides[axis] > 2);
        let mut moves = Vec::from_iter(moves.iter().map(|own| own.simplest()));
        moves.sort_unstable();
        moves.dedup();
        let is_twisted = wraps[COLS] && is_asked(&[Wrap::Mobius]);
        Self { axes, moves, wraps, is_twisted, has_short_side: wraps != asked }
    }

    /// What is to be said if a side is too short to wrap.
    pub fn note(&self) -> Option<String> {
        self.has_short_side.then(|| {
            "a side of 1 or 2 cells does not wrap here; sources that give it loops or doubled \
             edges may have other counts"
                .into()
        })
    }

    /// Its kind of move, if it has just one.
    pub fn lattice(&self) -> Option<Moves> {
        if let [only] = self.moves[..] { Some(only) } else { None }
    }

    pub fn has(&self, is_it: impl Fn(Moves) -> bool) -> bool {
        self.moves.iter().copied().any(is_it)
    }

    pub fn is_hexagonal(&self) -> bool {
        self.lattice().is_some_and(Moves::is_hexagonal)
    }

    /// Whether it is one layer that does not wrap.
    pub fn is_flat(&self) -> bool {
        self.wraps == [false; AXES] && !self.axes.is_stacked()
    }

    pub fn is_plain(&self) -> bool {
        self.lattice() == Some(Moves::Orthogonal) && self.is_flat()
    }

    /// Whether steps within a layer cross each other.
    pub fn has_crossings(&self) -> bool {
        self.lattice() != Some(Moves::Orthogonal) && !self.is_hexagonal()
    }

    pub fn is_planar(&self) -> bool {
        let is_torus = self.wraps[ROWS] && self.wraps[COLS];
        !(self.has_crossings() || is_torus || self.is_twisted || self.axes.is_stacked())
    }

    /// The most cells that a step spans along an axis, however long that is. `None` if there is no most.
    pub fn reach(&self, axis: usize) -> Option<usize> {
        let of = |moves: &Moves| match *moves {
            _ if axis > COLS => Some(1),
            Moves::Bishop if !self.wraps[1 - axis] => Some(self.axes.sides[1 - axis] - 1),
            Moves::Knight => Some(2),
            Moves::Leaper(a, b) => Some(a.max(b) as usize),
            other => (!other.rides()).then_some(1),
        };
        self.moves.iter().map(of).try_fold(1, |most, own| Some(own?.max(most)))
    }

    /// How often a rider can repeat a step before it leaves the board or has been everywhere.
    fn longest_ride(&self, step: [isize; 2]) -> usize {
        let (along, sides) = (|| (0..2).filter(|&axis| step[axis] != 0), self.axes.sides);
        let to_border = along().filter(|&axis| !self.wraps[axis]).map(|axis| sides[axis] - 1).min();
        let round = along().fold(1, |all: usize, axis| all / all.gcd(sides[axis]) * sides[axis]);
        to_border.unwrap_or(round << u8::from(self.is_twisted))
    }

    /// One of each two opposite steps, with whether it leaves only the cells at which r + c is even.
    fn steps(&self) -> Vec<(Step, bool)> {
        let mut steps = Vec::new();
        for &moves in &self.moves {
            for step @ [down, right] in moves.steps() {
                let most = if moves.rides() { self.longest_ride(step) } else { 1 };
                let is_rung = moves == Moves::Honeycomb && right == 0;
                steps.extend((1..=most as isize).map(|k| ([k * down, k * right, 0, 0], is_rung)));
            }
        }
        let across = [(DEPTH, [0, 0, 1, 0]), (LAYERS, [0, 0, 0, 1])].into_iter();
        steps.extend(across.filter(|own| self.axes.has[own.0]).map(|own| (own.1, false)));
        steps
    }

    pub fn check_size(&self) -> Result<()> {
        if self.steps().len().saturating_mul(self.axes.cells()) <= MAX_STEPS {
            return Ok(());
        }
        Err(over_limit!(
            "the board is past the limit of {MAX_STEPS} steps from all its cells together",
            "ask about a smaller one"
        ))
    }

    /// The cell so far from another, unless that is off the board.
    pub fn shifted(&self, cell: usize, by: Step) -> Option<usize> {
        let (mut place, mut rounds) = (self.axes.place(cell), [0; AXES]);
        for axis in (0..AXES).filter(|&axis| by[axis] != 0) {
            let (to, side) = (place[axis] as isize + by[axis], self.axes.sides[axis] as isize);
            (place[axis], rounds[axis]) = (to.rem_euclid(side) as usize, to.div_euclid(side));
            (self.wraps[axis] || rounds[axis] == 0).then_some(())?;
        }
        if self.is_twisted && rounds[COLS] % 2 != 0 {
            place[ROWS] = self.axes.sides[ROWS] - 1 - place[ROWS];
        }
        Some(self.axes.number(place))
    }

    fn end_of(&self, from: usize, (step, is_rung): (Step, bool)) -> Option<usize> {
        let is_odd = || self.axes.place(from)[..2].iter().sum::<usize>() % 2 == 1;
        self.shifted(from, step).filter(|&to| to != from && !(is_rung && is_odd()))
    }

    /// Each edge at least once, from either end.
    pub fn edges(&self) -> impl Iterator<Item = [usize; 2]> {
        self.steps().into_iter().flat_map(move |step| {
            (0..self.axes.cells()).filter_map(move |from| Some([from, self.end_of(from, step)?]))
        })
    }

    pub fn joins(&self, a: usize, b: usize) -> bool {
        self.step_between([a, b]).is_some()
    }

    /// The step from the first cell to the second, and whether it leaves the board and comes in opposite.
    /// One that does not is preferred.
    pub fn step_between(&self, [a, b]: [usize; 2]) -> Option<(Step, bool)> {
        let places = [a, b].map(|cell| self.axes.place(cell).map(|at| at as isize));
        let direct: Step = std::array::from_fn(|axis| places[1][axis] - places[0][axis]);
        let as_seen_from_a = |own @ (step, _): (Step, bool)| {
            let mut back = step.map(|by| -by);
            let rounds = (places[1][COLS] + step[COLS]) / self.axes.sides[COLS] as isize;
            back[ROWS] *= if self.is_twisted && rounds % 2 == 1 { -1 } else { 1 };
            let there = (self.end_of(a, own) == Some(b)).then_some(step);
            there.into_iter().chain((self.end_of(b, own) == Some(a)).then_some(back))
        };
        let steps = self.steps().into_iter().flat_map(as_seen_from_a);
        steps.map(|step| (step, step != direct)).min_by_key(|&(step, is_round)| {
            (is_round, step.iter().map(|by| by.abs()).sum::<isize>())
        })
    }

    /// The same moves on a box that does not wrap.
    pub fn within(&self, sides: [usize; AXES]) -> Self {
        let axes = Axes { sides, ..self.axes };
        Self { axes, wraps: [false; AXES], is_twisted: false, ..self.clone() }
    }
}
