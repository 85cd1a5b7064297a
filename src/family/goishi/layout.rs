//! Where the stones lie, and how that is written: as a map, a puzz.link URL or a pzprv3 file.

use crate::model::{Board, Grid, Mark};

/// A board of stones.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    pub rows: usize,
    pub cols: usize,
    /// The cells that hold a stone, ascending.
    pub stones: Vec<usize>,
}

impl Layout {
    pub fn of(grid: &Grid) -> Self {
        Self { rows: grid.rows, cols: grid.cols, stones: grid.open_cells().collect() }
    }

    pub fn has(&self, cell: usize) -> bool {
        self.stones.binary_search(&cell).is_ok()
    }

    /// Lays a stone on an empty cell, or takes the one that is there.
    pub fn toggle(&mut self, cell: usize) {
        match self.stones.binary_search(&cell) {
            Ok(at) => drop(self.stones.remove(at)),
            Err(at) => self.stones.insert(at, cell),
        }
    }

    fn cells<T>(&self, stone: T, empty: T) -> Vec<T>
    where
        T: Clone,
    {
        let mut cells = vec![empty; self.rows * self.cols];
        self.stones.iter().for_each(|&cell| cells[cell] = stone.clone());
        cells
    }

    pub fn board(&self) -> Board {
        Board::marked([self.rows, self.cols], self.cells(Mark::Open, Mark::Blocked))
    }

    pub fn map(&self) -> Vec<String> {
        self.cells('o', '.').chunks(self.cols).map(String::from_iter).collect()
    }

    /// Five cells make a digit, the first its highest bit. A bit is set where there is no stone.
    pub fn url(&self) -> String {
        let digit = |five: &[u32]| {
            let value = (0..5).rev().zip(five).map(|(bit, is_empty)| is_empty << bit).sum();
            char::from_digit(value, 32).expect("five bits are a digit of base 32")
        };
        let body: String = self.cells(0, 1).chunks(5).map(digit).collect();
        format!("https://puzz.link/p?goishi/{}/{}/{body}", self.cols, self.rows)
    }

    pub fn pzprv3(&self) -> String {
        let rows: String =
            self.cells("0 ", ". ").chunks(self.cols).map(|row| row.concat() + "\n").collect();
        format!("pzprv3\ngoishi\n{}\n{}\n{rows}", self.rows, self.cols)
    }
}
