//! Cuts a small board into many pieces by taking off one whole piece at a time.
//!
//! A state is the cells that are left, and the number of pieces that they must make. The next piece holds
//! the greatest of them. Of the images of a state under the board's symmetries, the least stands for all.
//! Source: Harris, Counting nonomino tilings and other things of that ilk (2010).

use std::ops::RangeInclusive;

use super::step::{Ended, Stepper, Successors};
use crate::base::{Arrange, Bits};
use crate::model::{Graph, Grid, Need, Symmetry};
use crate::problem::{Districts, Shape, narrow_orders};

pub const MAX_CELLS: usize = 128;

/// What each value of each byte of a set stands for.
struct ByByte<T>(Vec<[T; 256]>);

impl<T: Copy> ByByte<T> {
    /// `of` gives that of each cell.
    fn new(bytes: usize, empty: T, of: impl Fn(usize) -> Option<T>, join: fn(T, T) -> T) -> Self {
        let table = |byte: usize| {
            let mut table = [empty; 256];
            for value in 1..256_usize {
                let cell = of(8 * byte + value.trailing_zeros() as usize);
                table[value] = join(table[value & (value - 1)], cell.unwrap_or(empty));
            }
            table
        };
        Self((0..bytes).map(table).collect())
    }

    #[inline(always)]
    fn of<const N: usize>(&self, set: Bits<N>, join: impl Fn(T, T) -> T) -> T {
        let tables = &self.0[..8 * N];
        let byte = |at: usize| tables[at][usize::from((set.0[at / 8] >> (at % 8 * 8)) as u8)];
        // In pairs, which wait for each other less.
        (1..4 * N)
            .fold(join(byte(0), byte(1)), |all, at| join(all, join(byte(2 * at), byte(2 * at + 1))))
    }
}

struct Carver<const N: usize> {
    neighbours: Vec<Bits<N>>,
    weights: Vec<u64>,
    beside: ByByte<Bits<N>>,
    weight: ByByte<u64>,
    images: Vec<ByByte<Bits<N>>>,
    sizes: RangeInclusive<u64>,
    parts: u64,
    /// The cells that are too light to be a piece by themselves.
    light: Bits<N>,
    has_weightless: bool,
}

/// The board has at most `MAX_CELLS` open cells.
pub fn stepper(grid: &Grid, districts: &Districts) -> Box<dyn Stepper> {
    match grid.open_cells().count() {
        0..=64 => Box::new(Carver::<1>::new(grid, districts)),
        _ => Box::new(Carver::<2>::new(grid, districts)),
    }
}

/// The pieces that hold one cell of a state.
struct Search<'a, const N: usize> {
    carver: &'a Carver<N>,
    cells: Bits<N>,
    /// Those that are not connected to the first.
    apart: Bits<N>,
    parts: u64,
    origin: u32,
    to: &'a mut Successors,
    ended: &'a mut u64,
    /// It stops at so much work.
    patience: u64,
}

impl<const N: usize> Carver<N> {
    fn new(grid: &Grid, districts: &Districts) -> Self {
        // From a corner, the edge of what is left stays shortest.
        let mut cells = match grid.network() {
            Some(_) => narrow_orders(&Graph::from_grid(grid), &Shape::Cut)[0].clone(),
            None => grid.open_cells().collect(),
        };
        if grid.network().is_none() {
            cells.arrange_by_key(|cell| cell / grid.cols + cell % grid.cols);
        }
        cells.reverse();
        let number = |cell: usize| cells.iter().position(|&own| own == cell).expect("it is open");
        let neighbours = Vec::from_iter(
            cells.iter().map(|&cell| Bits::of(grid.neighbours(cell).map(|link| number(link.0)))),
        );
        let weights = Vec::from_iter(cells.iter().map(|&cell| districts.weight(cell)));
        let keeps = |symmetry: &Symmetry| {
            let is_alike = |cell: usize| {
                grid.is_open(symmetry.apply(cell))
                    && districts.weight(symmetry.apply(cell)) == districts.weight(cell)
            };
            grid.network().is_none()
                && cells.iter().all(|&cell| is_alike(cell))
                && grid
                    .edges()
                    .all(|[a, b]| grid.edge(symmetry.apply(a), symmetry.apply(b)) != Need::Never)
        };
        let table = |of: &dyn Fn(usize) -> Option<Bits<N>>| {
            ByByte::new(8 * N, Bits::EMPTY, of, |a, b| a | b)
        };
        let image = |symmetry: Symmetry| {
            table(&|at| Some(Bits::of([number(symmetry.apply(*cells.get(at)?))])))
        };
        let sizes = districts.possible_sizes(grid);
        Self {
            beside: table(&|at| neighbours.get(at).copied()),
            weight: ByByte::new(8 * N, 0, |at| weights.get(at).copied(), |a, b| a + b),
            images: Symmetry::of_rectangle(grid.rows, grid.cols).filter(keeps).map(image).collect(),
            light: Bits::of((0..cells.len()).filter(|&at| weights[at] < *sizes.start())),
            parts: districts.parts as u64,
            has_weightless: weights.contains(&0),
            neighbours,
            weights,
            sizes,
        }
    }

    #[inline(always)]
    fn beside(&self, cells: Bits<N>) -> Bits<N> {
        self.beside.of(cells, |a, b| a | b)
    }

    /// A connected part of some cells. Each such part holds one of the seeds.
    #[inline(always)]
    fn part(&self, cells: Bits<N>, seeds: Bits<N>, work: &mut u64) -> Bits<N> {
        // Small parts lie where the pieces were taken.
        let mut part = seeds.greatest();
        while !part.contains_all(&seeds) {
            let grown = (self.beside(part) | part) & cells;
            *work += 2;
            if grown == part {
                return part;
            }
            part = grown;
        }
        cells
    }

    /// The state that these cells make with so many pieces, unless they plainly cannot. It leaves out
    /// what can only be one piece.
    fn settled(
        &self,
        mut cells: Bits<N>,
        seeds: Bits<N>,
        mut parts: u64,
        work: &mut u64,
    ) -> Option<(Bits<N>, u64)> {
        let (min, max) = (*self.sizes.start(), *self.sizes.end());
        let (mut rest, mut fewest, mut most) = (cells, 0, 0);
        while !rest.is_empty() {
            let part = self.part(rest, seeds & rest, work);
            let weight = self.weight.of(part, |a, b| a + b);
            let range = [
                weight.div_ceil(max.max(1)).max(1),
                weight.checked_div(min).unwrap_or(MAX_CELLS as u64),
            ];
            if range[0] > range[1] {
                return None;
            } else if range[1] == 1 {
                (cells, parts) = (cells - part, parts.checked_sub(1)?);
            } else {
                (fewest, most) = (fewest + range[0], most + range[1].min(MAX_CELLS as u64));
            }
            rest = rest - part;
        }
        (fewest..=most).contains(&parts).then_some((cells, parts))
    }
}

impl<const N: usize> Search<'_, N> {
    /// The piece so far has this weight, and leaves these cells. It may grow by any of `offered`, which are
    /// beside it, and later by those that are `unseen`.
    fn grow(&mut self, left: Bits<N>, weight: u64, mut offered: Bits<N>, unseen: Bits<N>) {
        let carver = self.carver;
        while !offered.is_empty() && self.to.work < self.patience {
            let cell = offered.take_least();
            let (left, weight) = (left.without(cell), weight + carver.weights[cell]);
            self.to.work += 2;
            if weight > *carver.sizes.end() {
                continue;
            }
            // A light cell without a neighbour must still join this piece.
            let alone = (left & carver.light) - carver.beside(left);
            let new = carver.neighbours[cell] & unseen;
            if alone.is_empty() && weight >= *carver.sizes.start() {
                self.take(left);
            }
            if (offered | new).contains_all(&alone)
                && (weight < *carver.sizes.end() || carver.has_weightless)
            {
                self.grow(left, weight, offered | new, unseen - new);
            }
        }
    }

    fn take(&mut self, left: Bits<N>) {
        let seeds = self.carver.beside(self.cells - left) | self.apart;
        let Some((cells, parts)) =
            self.carver.settled(left, seeds, self.parts - 1, &mut self.to.work)
        else {
            return;
        };
        if cells.is_empty() {
            return *self.ended += 1;
        }
        let images = self.carver.images.iter().map(|image| image.of(cells, |a, b| a | b));
        self.to.states.extend(
            images.fold(cells, |least, own| if own.precedes(&least) { own } else { least }).0,
        );
        self.to.states.push(parts);
        self.to.origins.push([self.origin, 1]);
    }
}

impl<const N: usize> Stepper for Carver<N> {
    fn stride(&self) -> usize {
        N + 1
    }

    fn start(&self) -> Vec<u64> {
        [&Bits::<N>::of(0..self.weights.len()).0[..], &[self.parts]].concat()
    }

    fn step(&self, state: &[u64], origin: u32, _: usize, to: &mut Successors, ended: &mut Ended) {
        let cells = Bits::<N>(state[..N].try_into().expect("it is whole"));
        let (first, patience) = (cells.greatest(), to.patience.unwrap_or(u64::MAX));
        let apart = cells - self.part(cells, cells, &mut to.work);
        Search {
            carver: self,
            cells,
            apart,
            parts: state[N],
            origin,
            to,
            ended: &mut ended[0],
            patience,
        }
        .grow(cells, 0, first, cells - first);
    }
}
