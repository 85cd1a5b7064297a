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

/// For each byte of a set and each value of it: the cells beside those that it stands for.
struct ByByte<const N: usize>(Vec<[Bits<N>; 256]>);

impl<const N: usize> ByByte<N> {
    fn new(neighbours: &[Bits<N>]) -> Self {
        let table = |byte: usize| {
            let mut table = [Bits::EMPTY; 256];
            for value in 1..256_usize {
                let own = neighbours.get(8 * byte + value.trailing_zeros() as usize);
                table[value] = table[value & (value - 1)] | *own.unwrap_or(&Bits::EMPTY);
            }
            table
        };
        Self((0..8 * N).map(table).collect())
    }
}

/// How the cells beside some others are found.
trait Beside<const N: usize>: Sync + 'static {
    fn of(&self, cells: Bits<N>) -> Bits<N>;
}

impl<const N: usize> Beside<N> for ByByte<N> {
    #[inline(always)]
    fn of(&self, cells: Bits<N>) -> Bits<N> {
        let tables = &self.0[..8 * N];
        let byte = |at: usize| tables[at][usize::from((cells.0[at / 8] >> (at % 8 * 8)) as u8)];
        // In pairs, which wait for each other less.
        (1..4 * N).fold(byte(0) | byte(1), |all, at| all | (byte(2 * at) | byte(2 * at + 1)))
    }
}

/// For a plain grid that is numbered row by row.
struct Shifts {
    /// The cells with an edge to the right, and downwards.
    right: u64,
    down: u64,
    cols: u32,
}

impl Beside<1> for Shifts {
    #[inline(always)]
    fn of(&self, Bits([cells]): Bits<1>) -> Bits<1> {
        let Self { right, down, cols } = *self;
        let along = (cells & right) << 1 | cells >> 1 & right;
        Bits([along | (cells & down) << cols | cells >> cols & down])
    }
}

/// A set under each symmetry, with its cells numbered as a state's are.
type Images<const N: usize> = [Bits<N>; 8];

struct Carver<const N: usize, B> {
    beside: B,
    /// By cell.
    neighbours: Vec<Bits<N>>,
    weights: Vec<u64>,
    images: Vec<Images<N>>,
    /// The cells, in the order of a state's bits.
    order: Vec<usize>,
    sizes: RangeInclusive<u64>,
    parts: u64,
    /// The cells that are too light to be a piece by themselves.
    light: Bits<N>,
    has_weightless: bool,
}

/// The board has at most `MAX_CELLS` open cells.
pub fn stepper(grid: &Grid, districts: &Districts) -> Box<dyn Stepper> {
    fn by_table<const N: usize>(grid: &Grid, districts: &Districts) -> Box<dyn Stepper> {
        Box::new(Carver::new(grid, districts, &Vec::from_iter(grid.open_cells()), ByByte::<N>::new))
    }
    let cells = grid.sites.len();
    if grid.is_plain() && cells <= 64 && grid.cols < 64 {
        let shifts = |neighbours: &[Bits<1>]| {
            let with = |offset: usize| {
                Bits::<1>::of(
                    (0..cells.saturating_sub(offset))
                        .filter(|&at| neighbours[at].contains(at + offset)),
                )
                .0[0]
            };
            Shifts { right: with(1), down: with(grid.cols), cols: grid.cols as u32 }
        };
        Box::new(Carver::new(grid, districts, &Vec::from_iter(0..cells), shifts))
    } else if grid.open_cells().count() <= 64 {
        by_table::<1>(grid, districts)
    } else {
        by_table::<2>(grid, districts)
    }
}

/// The pieces that hold one cell of a state.
struct Search<'a, const N: usize, B> {
    carver: &'a Carver<N, B>,
    cells: Bits<N>,
    weight: u64,
    /// Those that are not connected to the first.
    apart: Bits<N>,
    parts: u64,
    origin: u32,
    to: &'a mut Successors,
    ended: &'a mut u64,
    /// It stops at so much work.
    patience: u64,
}

#[inline(always)]
fn toggled<const N: usize>(images: &Images<N>, cell: &Images<N>) -> Images<N> {
    std::array::from_fn(|at| {
        Bits(std::array::from_fn(|word| images[at].0[word] ^ cell[at].0[word]))
    })
}

impl<const N: usize, B: Beside<N>> Carver<N, B> {
    /// A search numbers the cells as `numbered` lists them.
    fn new(
        grid: &Grid,
        districts: &Districts,
        numbered: &[usize],
        beside: impl FnOnce(&[Bits<N>]) -> B,
    ) -> Self {
        // From a corner, the edge of what is left stays shortest.
        let mut cells = match grid.network() {
            Some(_) => narrow_orders(&Graph::from_grid(grid), &Shape::Cut)[0].clone(),
            None => grid.open_cells().collect(),
        };
        if grid.network().is_none() {
            cells.arrange_by_key(|cell| cell / grid.cols + cell % grid.cols);
        }
        cells.reverse();
        let place = |list: &[usize], cell: usize| list.iter().position(|&own| own == cell);
        let neighbours = Vec::from_iter(numbered.iter().map(|&cell| {
            Bits::of(grid.neighbours(cell).filter_map(|link| place(numbered, link.0)))
        }));
        let weights = Vec::from_iter(numbered.iter().map(|&cell| districts.weight(cell)));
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
        let symmetries = Vec::from_iter(Symmetry::of_rectangle(grid.rows, grid.cols).filter(keeps));
        let images = |&cell: &usize| {
            let image = |at: usize| symmetries.get(at).map_or(cell, |own| own.apply(cell));
            std::array::from_fn(|at| Bits::of(place(&cells, image(at))))
        };
        let sizes = districts.possible_sizes(grid);
        Self {
            beside: beside(&neighbours),
            images: numbered.iter().map(images).collect(),
            order: cells.iter().filter_map(|&cell| place(numbered, cell)).collect(),
            light: Bits::of((0..numbered.len()).filter(|&at| weights[at] < *sizes.start())),
            parts: districts.parts as u64,
            has_weightless: cells.iter().any(|&cell| districts.weight(cell) == 0),
            neighbours,
            weights,
            sizes,
        }
    }

    /// A connected part of some cells. Each such part holds one of the seeds.
    #[inline(always)]
    fn part(&self, cells: Bits<N>, seeds: Bits<N>, work: &mut u64) -> Bits<N> {
        self.part_from(seeds.least(), cells, seeds, work)
    }

    #[inline(always)]
    fn part_from(
        &self,
        mut part: Bits<N>,
        cells: Bits<N>,
        seeds: Bits<N>,
        work: &mut u64,
    ) -> Bits<N> {
        while !part.contains_all(&seeds) {
            let once = (self.beside.of(part) | part) & cells;
            let twice = (self.beside.of(once) | once) & cells;
            *work += 2;
            if twice == once {
                return once;
            }
            part = twice;
        }
        cells
    }

    /// The state that these cells of this weight make with so many pieces, unless they plainly cannot. It
    /// leaves out what can only be one piece.
    #[inline(always)]
    fn settled(
        &self,
        (mut cells, mut left): (Bits<N>, u64),
        seeds: Bits<N>,
        mut parts: u64,
        work: &mut u64,
    ) -> Option<(Bits<N>, u64)> {
        let (min, max) = (*self.sizes.start(), *self.sizes.end());
        let (mut rest, mut fewest, mut most) = (cells, 0, 0);
        while !rest.is_empty() {
            let part = self.part(rest, seeds & rest, work);
            let weight = match part == rest {
                true => left,
                false => part.members().map(|cell| self.weights[cell]).sum(),
            };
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
            (rest, left) = (rest - part, left - weight);
        }
        (fewest..=most).contains(&parts).then_some((cells, parts))
    }
}

impl<const N: usize, B: Beside<N>> Search<'_, N, B> {
    /// The piece so far has this weight, and leaves these cells. It may grow by any of `offered`, which are
    /// beside it, and later by those that are `unseen`.
    fn grow(
        &mut self,
        (left, images): (Bits<N>, &Images<N>),
        weight: u64,
        mut offered: Bits<N>,
        unseen: Bits<N>,
    ) {
        let carver = self.carver;
        while !offered.is_empty() && self.to.work < self.patience {
            let cell = offered.take_least();
            let (left, weight) = (left.without(cell), weight + carver.weights[cell]);
            self.to.work += 2;
            if weight > *carver.sizes.end() {
                continue;
            }
            // A light cell without a neighbour must still join this piece.
            let alone = (left & carver.light) - carver.beside.of(left);
            let new = carver.neighbours[cell] & unseen;
            let images = toggled(images, &carver.images[cell]);
            if alone.is_empty() && weight >= *carver.sizes.start() {
                self.take(left, self.weight - weight, images);
            }
            if (weight < *carver.sizes.end() || carver.has_weightless)
                && (offered | new).contains_all(&alone)
            {
                self.grow((left, &images), weight, offered | new, unseen - new);
            }
        }
    }

    #[inline(always)]
    fn take(&mut self, left: Bits<N>, weight: u64, mut images: Images<N>) {
        let carver = self.carver;
        let seeds = carver.beside.of(self.cells - left) | self.apart;
        let Some((cells, parts)) =
            carver.settled((left, weight), seeds, self.parts - 1, &mut self.to.work)
        else {
            return;
        };
        if cells.is_empty() {
            return *self.ended += 1;
        }
        (left - cells).members().for_each(|cell| images = toggled(&images, &carver.images[cell]));
        let least = images.into_iter().reduce(|a, b| if b.precedes(&a) { b } else { a });
        self.to.states.extend(least.expect("there are images").0);
        self.to.states.push(parts);
        self.to.origins.push([self.origin, 1]);
    }
}

impl<const N: usize, B: Beside<N>> Stepper for Carver<N, B> {
    fn stride(&self) -> usize {
        N + 1
    }

    fn start(&self) -> Vec<u64> {
        [&Bits::<N>::of(0..self.order.len()).0[..], &[self.parts]].concat()
    }

    fn step(&self, state: &[u64], origin: u32, _: usize, to: &mut Successors, ended: &mut Ended) {
        let (mut cells, mut weight, mut last, mut images) = (Bits::EMPTY, 0, 0, [Bits::EMPTY; 8]);
        for at in Bits::<N>(state[..N].try_into().expect("it is whole")).members() {
            last = self.order[at];
            (cells, weight) = (cells.with(last), weight + self.weights[last]);
            images = toggled(&images, &self.images[last]);
        }
        let (first, patience) = (Bits::of([last]), to.patience.unwrap_or(u64::MAX));
        let apart = cells - self.part_from(first, cells, cells, &mut to.work);
        let (parts, ended) = (state[N], &mut ended[0]);
        let mut search =
            Search { carver: self, cells, weight, apart, parts, origin, to, ended, patience };
        search.grow((cells, &images), 0, first, cells - first);
    }
}
