//! Random layouts, and random changes to one. Each keeps the request's shape and symmetry.

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};

use super::Target;
use crate::family::Layout;

pub struct Dice<'a> {
    request: &'a Target,
    random: ChaCha8Rng,
}

impl<'a> Dice<'a> {
    pub fn new(request: &'a Target, attempt: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&request.recipe.seed.to_le_bytes());
        key[8..16].copy_from_slice(&attempt.to_le_bytes());
        Self { request, random: ChaCha8Rng::from_seed(key) }
    }

    pub fn below(&mut self, bound: usize) -> usize {
        (self.random.next_u64() % bound as u64) as usize
    }

    pub fn one_in(&mut self, times: usize) -> bool {
        self.below(times) == 0
    }

    fn one_of(&mut self, cells: &[usize]) -> usize {
        cells[self.below(cells.len())]
    }

    /// Lays or takes a stone, and its image.
    fn toggle(&self, layout: &mut Layout, cell: usize) {
        layout.toggle(cell);
        if let Some(symmetry) =
            self.request.symmetry.as_ref().filter(|symmetry| !symmetry.fixes(cell))
        {
            layout.toggle(symmetry.apply(cell));
        }
    }

    fn lay(&self, layout: &Layout, cell: usize) -> Option<Layout> {
        let mut laid =
            (self.request.grid.has(cell) && !layout.has(cell)).then(|| layout.clone())?;
        self.toggle(&mut laid, cell);
        (laid.stones.len() <= self.request.recipe.stones).then_some(laid)
    }

    /// So many stones, anywhere. With a symmetry there may be one more.
    pub fn scattered(&mut self, stones: usize) -> Layout {
        let mut layout = Layout { stones: Vec::new(), ..self.request.grid };
        while layout.stones.len() < stones {
            let cell = self.one_of(&self.request.grid.stones);
            if !layout.has(cell) {
                self.toggle(&mut layout, cell);
            }
        }
        layout
    }

    /// Up to so many stones, laid at the stops of a walk, which is then an answer. The bare squares
    /// that it crosses stay bare. With a symmetry their images are added, which may spoil that.
    pub fn walked(&mut self, stones: usize) -> Layout {
        let grid = &self.request.grid;
        let (mut at, mut before) = (self.one_of(&grid.stones), None);
        let (mut layout, mut crossed) = (Layout { stones: vec![at], ..*grid }, vec![at]);
        while layout.stones.len() < stones {
            let cols = grid.cols;
            let stride = |to: usize| match (to / cols == at / cols, to % cols == at % cols) {
                (true, _) => Some((1, to > at)),
                (_, true) => Some((cols, to > at)),
                _ => None,
            };
            let is_open =
                |&to: &usize| stride(to).is_some_and(|way| Some(way) != before.and_then(stride));
            let in_line = grid.stones.iter().copied().filter(is_open);
            let stops: Vec<usize> = in_line.filter(|to| !crossed.contains(to)).collect();
            if stops.is_empty() {
                break;
            }
            let to = self.one_of(&stops);
            let (step, _) = stride(to).expect("a stop is in line");
            crossed.extend((at.min(to)..=at.max(to)).step_by(step));
            layout.toggle(to);
            (at, before) = (to, Some(at));
        }
        if let Some(symmetry) = &self.request.symmetry {
            let images: Vec<usize> =
                layout.stones.iter().map(|&cell| symmetry.apply(cell)).collect();
            layout.stones.extend(images);
            layout.stones.sort_unstable();
            layout.stones.dedup();
        }
        layout
    }

    pub fn with_one_more(&mut self, layout: &Layout) -> Option<Layout> {
        let cell = self.one_of(&self.request.grid.stones);
        self.lay(layout, cell)
    }

    pub fn with_one_fewer(&mut self, layout: &Layout) -> Option<Layout> {
        let (cell, mut fewer) = (self.one_of(&layout.stones), layout.clone());
        self.toggle(&mut fewer, cell);
        (!fewer.stones.is_empty()).then_some(fewer)
    }

    /// Mostly along its row or its column, which keeps half of its mates.
    pub fn with_one_moved(&mut self, layout: &Layout) -> Option<Layout> {
        let (from, cols, mut fewer) = (self.one_of(&layout.stones), layout.cols, layout.clone());
        let to = match self.below(5) {
            0 | 1 => from - from % cols + self.below(cols),
            2 | 3 => from % cols + cols * self.below(layout.rows),
            _ => self.one_of(&self.request.grid.stones),
        };
        self.toggle(&mut fewer, from);
        self.lay(&fewer, to).filter(|moved| moved != layout)
    }

    /// Exchanges two rows or two columns, mostly neighbours. Every stone keeps its mates.
    pub fn with_lines_exchanged(&mut self, layout: &Layout) -> Option<Layout> {
        let (stride, lines) =
            if self.one_in(2) { (layout.cols, layout.rows) } else { (1, layout.cols) };
        let one = self.below(lines);
        let other = if self.one_in(3) { self.below(lines) } else { (one + 1) % lines };
        let moved = |&cell: &usize| match cell / stride % lines {
            line if line == one || line == other => {
                cell - line * stride + (one + other - line) * stride
            }
            _ => cell,
        };
        let mut stones: Vec<usize> = layout.stones.iter().map(moved).collect();
        stones.sort_unstable();
        let fits =
            stones != layout.stones && stones.iter().all(|&cell| self.request.grid.has(cell));
        (fits && self.request.symmetry.is_none()).then_some(Layout { stones, ..*layout })
    }
}
